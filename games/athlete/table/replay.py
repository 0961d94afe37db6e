from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.ui.card_names import card_name
from games.rules.athlete.cards import DECK, is_free
from games.rules.athlete.moves import Play, Shift
from games.rules.athlete.state import State
from games.rules.cards import Cards
from games.rules.moves import SeatMove
from games.tables.replays.frames import Frame
from games.tables.replays.replay import Replay


class AthleteReplay(Replay):
    template = "athlete/replay.html"
    stylesheet = "athlete/pages.css"
    card_order = DECK
    chances_heading = gettext_lazy("Missed medals")

    def narrate(self, frame: Frame, move: SeatMove) -> str:
        piles = frame.before.piles
        match move:
            case Play() if is_free(move.card, piles[move.pile]):
                card, top, words = move.card, piles[move.pile][-1], _("uses a free play ★ to put %(card)s on %(top)s")
            case Play() if piles[move.pile]:
                card, top, words = move.card, piles[move.pile][-1], _("plays %(card)s on %(top)s")
            case Play():
                return _("plays %(card)s in a hole") % {"card": card_name(move.card)}
            case Shift():
                card, top, words = piles[move.source][-1], piles[move.target][-1], _("shifts %(card)s to %(top)s")
                if len(piles[move.source]) == 1:
                    words = _("shifts %(card)s to %(top)s and makes a hole")
            case _:
                return _("ends the turn and draws") if frame.before.hands[move.seat] else _("wins a medal!")
        return words % {"card": card_name(card), "top": card_name(top)}

    def place(self, round: int, turn: int) -> str:
        return _("Turn %(turn)s") % {"turn": turn}

    def piles(self, state: State) -> tuple[Cards, ...]:
        return state.piles
