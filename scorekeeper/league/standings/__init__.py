"""Ranks the players and sums up their results."""
