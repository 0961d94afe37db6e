"""The medal game behind the interface that all games share."""

from typing import Any

from games.rules.athlete import moves, play
from games.rules.athlete.cards import DECK, NEIGHBOURS, any_fits, fits, is_free
from games.rules.athlete.state import MAX_FREE_PLAYS, PILES, Options, State, View
from games.rules.base import Rules
from games.rules.cards import require_from_deck
from games.rules.handicaps import read_handicaps
from games.rules.moves import Move
from games.rules.reading import Json, Node


class Athlete(Rules[State, View]):
    id = "athlete"
    players = range(2, 6)
    lowest_wins = False

    def house_rules(self, players: int, options: Json) -> Json:
        rules = _read_options(players, options)
        rarer = {"must_play": rules.must_play, "handicaps": list(rules.handicaps)}
        return {"medals": rules.medals} | {name: value for name, value in rarer.items() if value}

    def begin(self, players: int, options: Json, start: Node | None = None) -> State:
        rules = _read_options(players, options)
        state = State(rules, "deal", 0, ((),) * players, ((),) * PILES, (), (0,) * players, ())
        if start is None:
            return state
        medals = start.get("medals", state.medals).items(players)
        state = play.begin_turn(state, start.get("turn").integer(0, players - 1))._replace(
            hands=tuple(hand.cards(NEIGHBOURS, empty=False) for hand in start.get("hands").items(players)),
            piles=tuple(pile.cards(NEIGHBOURS, empty=False) for pile in start.get("piles").items(PILES)),
            stock=start.get("stock").cards(NEIGHBOURS),
            medals=tuple(count.integer(0, rules.medals - 1) for count in medals),
        )
        require_from_deck((*state.hands, *state.piles, state.stock), DECK)
        return state

    def read_move(self, node: Node) -> Move:
        return moves.read_move(node)

    def apply(self, state: State, move: Move) -> State:
        return play.apply(state, move)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            options=state.options,
            phase=state.phase,
            turn=state.turn,
            seat=seat,
            hand=() if seat is None else state.hands[seat],
            hand_sizes=tuple(map(len, state.hands)),
            piles=state.piles,
            stock_size=len(state.stock),
            scores=state.scores,
            totals=state.totals,
            winners=state.winners,
            free_plays=state.free_plays,
        )

    def offers(self, view: View) -> list[Move]:
        if view.phase != "play" or view.seat != view.turn:
            return []
        piles = list(enumerate(view.piles))
        tops = [(index, pile[-1]) for index, pile in piles if pile]
        plays = (
            moves.Play(view.turn, card, index)
            for card in view.hand
            for index, pile in piles
            if view.free_plays or not is_free(card, pile)
        )
        shifts = (
            moves.Shift(view.turn, source, target) for source, card in tops for target, top in tops if fits(card, top)
        )
        if view.options.must_play and any_fits(view.hand, view.piles):
            return [*plays, *shifts]
        return [*plays, *shifts, moves.End(view.turn)]

    def position(self, state: State) -> Json:
        return {
            "turn": state.turn,
            "hands": [list(hand) for hand in state.hands],
            "piles": [list(pile) for pile in state.piles],
            "stock": list(state.stock),
            "medals": list(state.medals),
            "winners": list(state.winners),
        }

    def load(self, stored: list[Any]) -> State:
        listed: Any = State(*stored)  # every tuple in it is still a list
        options = Options(*listed.options)
        return State(*stored)._replace(
            options=options._replace(handicaps=tuple(options.handicaps)),
            hands=tuple(map(tuple, listed.hands)),
            piles=tuple(map(tuple, listed.piles)),
            stock=tuple(listed.stock),
            medals=tuple(listed.medals),
            scores=tuple(map(tuple, listed.scores)),
        )


def _read_options(players: int, options: Json) -> Options:
    node, default = Node(options, "options"), Options()
    node.only(Options._fields)
    return Options(
        medals=node.get("medals", default.medals).integer(1, 5),
        must_play=node.get("must_play", default.must_play).boolean(),
        handicaps=read_handicaps(node, players, MAX_FREE_PLAYS),
    )
