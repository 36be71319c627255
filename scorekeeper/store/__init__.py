"""The database: a function for each thing a user does. Nothing else commits."""
