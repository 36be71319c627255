"""A league's spreadsheets: importing and exporting."""
