"""The editor for house rules, and their sharing."""
