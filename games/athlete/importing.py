from games.ledger.sheets.reading.importing import Importing


class AthleteImporting(Importing):
    pass
