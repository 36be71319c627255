"""The pages that import and export a league's spreadsheets."""
