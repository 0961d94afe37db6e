"""High card: everyone is dealt two cards and shows one, which scores its number. Two rounds; the highest total wins."""

from dataclasses import dataclass
from typing import NamedTuple

from games.rules.base import Rules
from games.rules.cards import deal_hands, replaced, shuffled, without
from games.rules.errors import IllegalMove, Reason
from games.rules.moves import Deal, SeatMove, read_shuffle

DECK = tuple(f"{number}H" for number in range(2, 11))
ROUNDS = 2


@dataclass(frozen=True, slots=True)
class Show(SeatMove):
    name = "show"
    card: str


class State(NamedTuple):
    """Also a seat's view, in which `seat` is set and the other hands are empty."""

    phase: str
    turn: int
    hands: tuple
    shown: tuple = ()
    scores: tuple = ()
    seat: int | None = None

    @property
    def hand(self):
        return () if self.seat is None else self.hands[self.seat]

    @property
    def hand_sizes(self):
        return tuple(1 if seat < len(self.shown) else 2 for seat in range(len(self.hands)))

    @property
    def totals(self):
        return tuple(sum(row[seat] for row in self.scores) for seat in range(len(self.hands)))

    @property
    def winners(self):
        best = max(self.totals) if self.phase == "over" else None
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)


class HighCard(Rules):
    id = "high-card"
    players = range(2, 5)
    lowest_wins = False

    def house_rules(self, players, options):
        return {}

    def begin(self, players, options, start=None):
        return State("deal", 0, ((),) * players)

    def read_move(self, node):
        if node.get("move").choice(("deal", "show")) == "deal":
            return Deal(shuffle=read_shuffle(node, DECK))
        return Show(node.get("seat").integer(), node.get("card").choice(DECK))

    def apply(self, state, move):
        if isinstance(move, Deal):
            if state.phase != "deal":
                raise IllegalMove(Reason.ALREADY_DEALT)
            hands, _ = deal_hands(shuffled(DECK, move.shuffle), len(state.hands), 2)
            return state._replace(phase="play", turn=0, hands=hands, shown=())
        if state.phase != "play" or move.seat != state.turn:
            raise IllegalMove(Reason.NOT_YOUR_TURN)
        hands = replaced(state.hands, move.seat, without(state.hands[move.seat], move.card))
        state = state._replace(hands=hands, shown=(*state.shown, move.card))
        if len(state.shown) < len(hands):
            return state._replace(turn=state.turn + 1)
        scores = (*state.scores, tuple(int(card[:-1]) for card in state.shown))
        return state._replace(phase="over" if len(scores) == ROUNDS else "deal", scores=scores)

    def view(self, state, seat):
        return state._replace(seat=seat, hands=tuple(hand * (n == seat) for n, hand in enumerate(state.hands)))

    def offers(self, view):
        return [Show(view.seat, card) for card in view.hand if view.phase == "play" and view.seat == view.turn]

    def position(self, state):
        return {"turn": state.turn, "hands": [list(hand) for hand in state.hands]}

    def load(self, stored):
        phase, turn, hands, shown, scores, _ = stored
        return State(phase, turn, tuple(map(tuple, hands)), tuple(shown), tuple(map(tuple, scores)))
