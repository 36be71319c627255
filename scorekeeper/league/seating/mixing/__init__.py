"""Seats players so that they get new partners and opponents.

mix.py is the entry point, and docs/seating.md says what is guaranteed.
"""
