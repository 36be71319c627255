"""The steps by which results_file.py gets from a worksheet to games: roles, then rows, then games."""
