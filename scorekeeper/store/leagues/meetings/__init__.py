"""Reads and saves a league's meetings, and keeps each table's game in step."""
