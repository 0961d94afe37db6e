class Refused(Exception):
    """The table will not do this. The argument is a sentence for the player, translated when it is shown."""


class Stale(Exception):
    """The request was made from a table that has since moved on. It changes nothing."""
