"""The lesson for a beginner: its steps, their example cards, and one round counted."""
