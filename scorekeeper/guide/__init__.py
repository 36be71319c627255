"""The rules in words: rulings written from a rule set, and a search over them."""
