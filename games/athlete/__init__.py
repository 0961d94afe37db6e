"""All that the site knows of the medal game. Its rules and computer players are plain Python, apart."""
