"""Stores imported rosters and results, and undoes them."""
