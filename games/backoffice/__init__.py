"""The admin site, and the pages and commands of whoever runs the server."""
