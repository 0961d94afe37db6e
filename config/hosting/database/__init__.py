"""The database as a whole: migrating, locking and copying it."""
