class Replay:
    """How a finished game is shown again."""
