from games.ledger.models.amendment import Action, Amendment, Mention
from games.ledger.models.game import Game, GameRecord, Participant, Revision, Source, Status
from games.ledger.models.score import Entry, Round, Score

__all__ = [
    "Action",
    "Amendment",
    "Entry",
    "Game",
    "GameRecord",
    "Mention",
    "Participant",
    "Revision",
    "Round",
    "Score",
    "Source",
    "Status",
]
