"""What the moves of every game have in common."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from typing import ClassVar

from games.rules.cards import Card, Cards
from games.rules.reading import Json, Node


@dataclass(frozen=True, slots=True)
class Move:
    name: ClassVar[str]
    reversible: ClassVar[bool] = False  # it uncovers nothing, so a table may let the player take it back
    counts_turn: ClassVar[bool] = False  # every turn has exactly one such move

    # Left out of repr, so that no log or traceback shows the order of the stock.
    shuffle: Cards | None = field(default=None, kw_only=True, repr=False)

    def to_json(self) -> Json:
        data = {"move": self.name, **self.details()}
        return data if self.shuffle is None else {**data, "shuffle": list(self.shuffle)}

    def details(self) -> Json:
        """The move's own fields, as the record names them. Everyone at the table may see them."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name != "shuffle")
        return {name: value for name, value in values if value is not None}


@dataclass(frozen=True, slots=True)
class Deal(Move):
    name = "deal"


@dataclass(frozen=True, slots=True)
class SeatMove(Move):
    seat: int


def read_shuffle(node: Node, faces: Collection[Card]) -> Cards | None:
    shuffle = node.optional("shuffle")
    return shuffle.cards(faces) if shuffle else None
