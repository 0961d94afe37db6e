"""What the server does at a table without being asked."""
