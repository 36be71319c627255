"""Works out what a results file adds to a league, and what undoing an import removes."""
