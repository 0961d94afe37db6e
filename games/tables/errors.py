class Stale(Exception):
    """The request was made from a table that has since moved on. It changes nothing."""
