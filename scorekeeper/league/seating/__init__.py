"""Decides who sits where. seat_games.py is the entry point, and lists the seating methods."""
