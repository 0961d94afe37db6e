class Play:
    """How a game runs at a table."""
