class Box:
    """A game on the shelf."""
