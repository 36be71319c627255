"""Backups: making them, and putting one back."""
