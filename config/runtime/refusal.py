class Refused(Exception):
    """A service will not do what was asked. The message is a sentence for the user, translated when it is shown."""
