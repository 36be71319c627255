"""The game itself: rule sets, scoring, checks, melds and the guide."""
