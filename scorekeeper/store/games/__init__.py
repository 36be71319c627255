"""Stores games: their rounds, other changes, history and rematches."""
