from games import catalog
from games.home.box import Box
from games.ledger.scoring_side import Scoring
from games.ledger.sheets.reading.importing import Importing
from games.tables.play import Play
from games.tables.replays.replay import Replay
from games.tables.screen.screen import Screen
from tests.high_card.rules import ROUNDS, HighCard


class HighCardScoring(Scoring):
    players = HighCard.players
    round_count = ROUNDS


class HighCardPlay(Play):
    rules = HighCard()

    def event(self, state, move):
        return super().event(state, move)._replace(card=getattr(move, "card", ""))


class HighCardScreen(Screen):
    buttons = {"show": "Show the %(card)s"}

    def face_up(self, view):
        return view.shown


class HighCardBox(Box):
    blurb = "Show your highest card."


TABLE = catalog.TableSide(HighCardPlay(), HighCardScreen(), Replay())
HIGH_CARD = catalog.GameType(HighCard.id, "High card", HighCardScoring(), Importing(), TABLE, HighCardBox())
