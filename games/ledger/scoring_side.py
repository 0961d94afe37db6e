class Scoring:
    """How a game's scores are kept."""
