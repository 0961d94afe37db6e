from games.ledger.models.game import Game, GameRecord, Participant, Source, Status
from games.ledger.models.revision import Revision
from games.ledger.models.score import Entry, Round, Score

__all__ = ["Entry", "Game", "GameRecord", "Participant", "Revision", "Round", "Score", "Source", "Status"]
