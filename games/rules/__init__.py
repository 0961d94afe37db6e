"""The games and their record format: pure, immutable, and of the standard library alone."""
