"""Processes that do slow work apart from the server, within limits on time and memory."""
