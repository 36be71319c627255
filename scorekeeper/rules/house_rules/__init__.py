"""A table's own rules: reading, comparing, merging and describing rule sets."""
