"""Scorekeeper for Hand and Foot."""
