class Screen:
    """How a game's table is drawn."""
