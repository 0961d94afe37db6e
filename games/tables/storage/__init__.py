"""A table as it is stored, read back and checked."""
