"""What people say at a table, and the link to their call."""
