"""Handles the database itself: connections, transactions, errors and format versions."""
