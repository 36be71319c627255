"""One date's play, and the changes that an organiser may make to it."""
