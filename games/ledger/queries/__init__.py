from games.ledger.queries.games import finished_games, revision, sheet_of, sheets_of

__all__ = ["finished_games", "revision", "sheet_of", "sheets_of"]
