"""Today's puzzle: one for each game and day, the same for the whole family."""
