"""Makes games of a grid and the organiser's choices. Start at read.py."""
