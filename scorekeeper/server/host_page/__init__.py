"""The host's own page: what whoever started the server would otherwise need a terminal for."""
