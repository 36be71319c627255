"""Finds a tab's headings, and suggests what its rows and columns are."""
