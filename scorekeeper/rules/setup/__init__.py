"""“Set up our rules”: the questions, the rules that their answers give, and a summary of those rules."""
