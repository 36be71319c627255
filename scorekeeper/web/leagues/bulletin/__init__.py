"""A meeting's bulletin: its page, its PDF and picture, and the text of its email."""
