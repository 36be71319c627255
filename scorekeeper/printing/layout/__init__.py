"""Lays scores out to fit a printed page."""
