class LedgerError(Exception):
    """A change that the ledger refuses. The message is a sentence in the user's language."""
