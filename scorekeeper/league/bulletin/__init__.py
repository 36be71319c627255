"""What a meeting's bulletin adds to its results: the organiser's details, the kitty and who has moved."""
