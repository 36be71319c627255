"""Finds the rulings that answer a typed question."""
