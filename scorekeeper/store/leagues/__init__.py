"""Stores leagues: their rosters, meetings and tables. Each table's game is an ordinary game."""
