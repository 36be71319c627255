"""A league's rules: its roster, its meetings and what may change in them, seating and standings."""
