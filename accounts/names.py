"""Names as people type them: in any letter case, Unicode form and spacing."""

import unicodedata


def tidy(name: str) -> str:
    """The name as it is stored and shown."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def fold(name: str) -> str:
    """What two spellings of one name have in common. Å stays apart from A, as the Nordic alphabets have it."""
    return tidy(unicodedata.normalize("NFKC", name).casefold())
