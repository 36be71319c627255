"""Runs the app: the HTTP server, and the host's own page."""
