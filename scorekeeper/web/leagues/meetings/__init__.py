"""A meeting's pages: signing in, seats, tables, totals, the clock and the board."""
