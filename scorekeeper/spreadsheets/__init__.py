"""Reads rosters and results from CSV and XLSX files, as the organiser describes them, and writes exports."""
