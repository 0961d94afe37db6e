"""Running the site on a machine: the server, backups, addresses and logs. It imports no app."""
