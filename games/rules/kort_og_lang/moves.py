"""The moves of kort og lang."""

from dataclasses import dataclass

from games.rules.cards import Card
from games.rules.kort_og_lang.cards import FACES
from games.rules.kort_og_lang.melds import Meld, RunEnd, read_meld
from games.rules.moves import Deal, Move, SeatMove, read_shuffle
from games.rules.reading import Json, Node


@dataclass(frozen=True, slots=True)
class Draw(SeatMove):
    name = "draw"
    counts_turn = True


@dataclass(frozen=True, slots=True)
class Take(SeatMove):
    name = "take"
    counts_turn = True


@dataclass(frozen=True, slots=True)
class LayDown(SeatMove):
    name = "meld"
    reversible = True

    melds: tuple[Meld, ...]

    def details(self) -> Json:
        return {"seat": self.seat, "melds": [meld.to_json() for meld in self.melds]}


@dataclass(frozen=True, slots=True)
class LayOff(SeatMove):
    name = "layoff"
    reversible = True

    card: Card
    meld: int
    end: RunEnd | None = None


@dataclass(frozen=True, slots=True)
class Swap(SeatMove):
    name = "swap"
    reversible = True

    card: Card
    meld: int


@dataclass(frozen=True, slots=True)
class Discard(SeatMove):
    name = "discard"

    card: Card


@dataclass(frozen=True, slots=True)
class Knock(SeatMove):
    name = "knock"


@dataclass(frozen=True, slots=True)
class Allow(SeatMove):
    name = "allow"

    to: int


@dataclass(frozen=True, slots=True)
class Refuse(SeatMove):
    name = "refuse"


_NAMES = tuple(kind.name for kind in (Deal, Draw, Take, LayDown, LayOff, Swap, Discard, Knock, Allow, Refuse))


def read_move(node: Node) -> Move:
    name = node.get("move").choice(_NAMES)
    if name == Deal.name:
        return Deal(shuffle=read_shuffle(node, FACES))
    seat = node.get("seat").integer()
    match name:
        case Draw.name:
            return Draw(seat, shuffle=read_shuffle(node, FACES))
        case Take.name:
            return Take(seat)
        case LayDown.name:
            return LayDown(seat, tuple(map(read_meld, node.get("melds").items())))
        case LayOff.name:
            return LayOff(seat, node.get("card").card(FACES), node.get("meld").integer(), _read_end(node))
        case Swap.name:
            return Swap(seat, node.get("card").card(FACES), node.get("meld").integer())
        case Discard.name:
            return Discard(seat, node.get("card").card(FACES))
        case Knock.name:
            return Knock(seat)
        case Allow.name:
            return Allow(seat, node.get("to").integer(), shuffle=read_shuffle(node, FACES))
        case _:
            return Refuse(seat)


def _read_end(node: Node) -> RunEnd | None:
    end = node.optional("end")
    if end is None:
        return None
    return "low" if end.choice(("low", "high")) == "low" else "high"
