"""Kort og lang behind the interface that all games share."""

from typing import Any

from games.rules.base import Rules
from games.rules.kort_og_lang import moves, play, positions, rounds
from games.rules.kort_og_lang.melds import Meld, TableMeld
from games.rules.kort_og_lang.options import load_options, read_options
from games.rules.kort_og_lang.state import State, View
from games.rules.moves import Move
from games.rules.reading import Json, Node


class KortOgLang(Rules[State, View]):
    id = "kort-og-lang"
    players = range(2, 9)
    lowest_wins = True

    def house_rules(self, players: int, options: Json) -> Json:
        return read_options(players, options).to_json()

    def begin(self, players: int, options: Json, start: Node | None = None) -> State:
        rules = read_options(players, options)
        if start is None:
            return rounds.before_deal(rules, rules.rounds[0], players)
        return positions.read_start(start, rules, players)

    def read_move(self, node: Node) -> Move:
        return moves.read_move(node)

    def apply(self, state: State, move: Move) -> State:
        return play.apply(state, move)

    def view(self, state: State, seat: int | None) -> View:
        return View(
            options=state.options,
            phase=state.phase,
            round=state.round,
            turn=state.turn,
            seat=seat,
            hand=() if seat is None else state.hands[seat],
            hand_sizes=tuple(map(len, state.hands)),
            known=state.known,
            granted=state.granted,
            stock_size=len(state.stock),
            discards=state.discards,
            melds=state.melds,
            knocks=state.knocks,
            knocking=state.knocking,
            turns=state.turns,
            rebuilds=state.rebuilds,
            scores=state.scores,
            totals=state.totals,
            winners=state.winners,
        )

    def offers(self, view: View) -> list[Move]:
        return list(play.offers(view))

    def position(self, state: State) -> Json:
        return positions.position(state)

    def load(self, stored: list[Any]) -> State:
        listed: Any = State(*stored)  # every tuple in it is still a list
        return State(*stored)._replace(
            options=load_options(listed.options),
            hands=tuple(map(tuple, listed.hands)),
            known=tuple(map(tuple, listed.known)),
            granted=tuple(listed.granted),
            stock=tuple(listed.stock),
            discards=tuple(listed.discards),
            melds=tuple(TableMeld(owner, Meld(kind, tuple(cards))) for owner, (kind, cards) in listed.melds),
            knocks=tuple(listed.knocks),
            scores=tuple(map(tuple, listed.scores)),
        )
