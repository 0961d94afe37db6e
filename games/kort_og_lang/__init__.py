"""All that the site knows of kort og lang. Its rules and computer players are plain Python, apart."""
