"""Computer players for the medal game."""
