"""The medal game behind the interface that all games share."""

from typing import Any

from games.rules.athlete import moves, play
from games.rules.athlete.cards import DECK, NEIGHBOURS, fits
from games.rules.athlete.state import PILES, Options, State, View
from games.rules.base import Rules
from games.rules.cards import require_from_deck
from games.rules.moves import Move
from games.rules.reading import Json, Node


class Athlete(Rules[State, View]):
    id = "athlete"
    players = range(2, 6)
    lowest_wins = False

    def house_rules(self, players: int, options: Json) -> Json:
        node = Node(options, "options")
        node.only(Options._fields)
        return {"medals": node.get("medals", Options().medals).integer(1, 5)}

    def begin(self, players: int, options: Json, start: Node | None = None) -> State:
        rules = Options(**self.house_rules(players, options))
        state = State(rules, "deal", 0, ((),) * players, ((),) * PILES, (), (0,) * players, ())
        if start is None:
            return state
        medals = start.get("medals", state.medals).items(players)
        state = state._replace(
            phase="play",
            turn=start.get("turn").integer(0, players - 1),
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
            if not pile or fits(card, pile[-1])
        )
        shifts = (
            moves.Shift(view.turn, source, target) for source, card in tops for target, top in tops if fits(card, top)
        )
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
        options, phase, turn, hands, piles, stock, medals, scores = stored
        return State(
            options=Options(*options),
            phase=phase,
            turn=turn,
            hands=tuple(map(tuple, hands)),
            piles=tuple(map(tuple, piles)),
            stock=tuple(stock),
            medals=tuple(medals),
            scores=tuple(map(tuple, scores)),
        )
