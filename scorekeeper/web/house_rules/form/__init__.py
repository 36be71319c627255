"""The editor's form, in parts by subject."""
