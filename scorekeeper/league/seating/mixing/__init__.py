"""Seating by mixing: new partners and opponents for everyone. docs/seating.md says what is guaranteed."""
