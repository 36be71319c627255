"""Reads and writes the database, with a function for each thing a user does. Nothing else commits.

`find_x(key)` and `list_x(…)` open their own connection. `read_x(connection, …)` works inside the caller's,
as does any function that takes a connection. `lock_x` also locks its rows until the transaction ends.
"""
