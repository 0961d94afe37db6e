from games.ledger.sheets.reading.importing import Importing


class KortOgLangImporting(Importing):
    pass
