"""A family's own game in old score sheets."""

from games.definition import Definition
from games.ledger.sheets.reading.importing import Importing
from games.ledger.sheets.reading.text import bare_words


class OwnImporting(Importing):
    def __init__(self, definition: Definition) -> None:
        self.definition = definition

    def round_named(self, text: str) -> int | None:
        names = [bare_words(name) for name in self.definition.round_names]
        return names.index(words) + 1 if (words := bare_words(text)) and words in names else None
