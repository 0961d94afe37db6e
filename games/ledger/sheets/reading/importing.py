class Importing:
    """How a game is known in a file."""
