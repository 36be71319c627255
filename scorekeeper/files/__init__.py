"""Spreadsheets in and out, and PDFs."""
