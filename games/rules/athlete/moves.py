"""The moves of the medal game."""

from dataclasses import dataclass

from games.rules.athlete.cards import NEIGHBOURS
from games.rules.cards import Card
from games.rules.moves import Deal, Move, SeatMove, read_shuffle
from games.rules.reading import Json, Node


@dataclass(frozen=True, slots=True)
class Play(SeatMove):
    name = "play"
    reversible = True

    card: Card
    pile: int


@dataclass(frozen=True, slots=True)
class Shift(SeatMove):
    name = "shift"
    reversible = True

    source: int
    target: int

    def details(self) -> Json:
        return {"seat": self.seat, "from": self.source, "to": self.target}


@dataclass(frozen=True, slots=True)
class End(SeatMove):
    name = "end"
    counts_turn = True


def read_move(node: Node) -> Move:
    name = node.get("move").choice((Deal.name, Play.name, Shift.name, End.name))
    if name == Deal.name:
        return Deal(shuffle=read_shuffle(node, NEIGHBOURS))
    seat = node.get("seat").integer()
    match name:
        case Play.name:
            return Play(seat, node.get("card").card(NEIGHBOURS), node.get("pile").integer())
        case Shift.name:
            return Shift(seat, node.get("from").integer(), node.get("to").integer())
        case _:
            return End(seat, shuffle=read_shuffle(node, NEIGHBOURS))
