"""Turns a file's bytes into a grid of text, and rows back into bytes. It knows nothing of the game."""
