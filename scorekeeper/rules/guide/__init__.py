"""The rules in words: topics written from a rule set, and a search over them."""
