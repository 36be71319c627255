"""Reads a question into the cards that it names, and the cues that say what is asked about them."""
