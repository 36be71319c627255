"""Decides who sits where. seat_games.py is the entry point, and lists the seating methods.

Each method also chooses who sits out: see `sit_out_order` in mixing/mix.py and in earlier_games.py.
"""
