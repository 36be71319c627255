"""Judges the cards or books that a question names, by the rules in play."""
