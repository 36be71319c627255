"""Leagues: their rosters, meetings and tables. Each table is an ordinary game."""
