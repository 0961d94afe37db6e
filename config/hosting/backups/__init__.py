"""Backups: one file that holds the database and the secret key, and is the same for SQLite and PostgreSQL."""
