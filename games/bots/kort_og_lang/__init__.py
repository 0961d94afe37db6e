"""Computer players for kort og lang."""
