"""Makes, checks, prunes and restores backups."""
