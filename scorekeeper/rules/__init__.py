"""The game itself: rule sets, scoring, checks and melds."""
