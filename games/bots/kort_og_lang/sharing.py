"""Sharing out a hand's real cards among melds that compete for them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.bots.kort_og_lang.spans import Span
from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import JOKER, SUITS, card_of
from games.rules.kort_og_lang.melds import Kind, Meld


class Shape(NamedTuple):
    """A meld before it is known which of its places get real cards."""

    kind: Kind
    faces: Cards  # a run takes one of each, and a set any
    size: int


def run_shape(run: Span) -> Shape:
    return Shape("run", run.cards, run.length)


def set_shape(rank: int, size: int) -> Shape:
    return Shape("set", tuple(card_of(rank, suit) for suit in SUITS), size)


def share_out(cards: Sequence[Card], shapes: Sequence[Shape], fewest: Iterable[int]) -> list[Meld] | None:
    """Each shape gets its `fewest` real cards, or the answer is None. Then each in turn gets as many as it can.

    Sets help themselves from the front of `cards`, and runs from the back. Jokers fill what is left.
    """
    sharing = _Sharing(cards, shapes)
    if not all(sharing.fill(index, count) for index, count in enumerate(fewest)):
        return None
    for index, shape in enumerate(shapes):
        sharing.fill(index, shape.size)
    return [sharing.meld(index) for index in range(len(shapes))]


class _Sharing:
    """A matching by augmenting paths: a meld may take a card from another that can get a new one."""

    def __init__(self, cards: Sequence[Card], shapes: Sequence[Shape]) -> None:
        self.cards, self.shapes = cards, shapes
        self.holders: dict[int, int] = {}  # from a place among the cards to a shape

    def fill(self, index: int, count: int) -> bool:
        return all(self._grow(index, set()) for _ in range(count - len(self._held(index))))

    def meld(self, index: int) -> Meld:
        shape, held = self.shapes[index], self._held(index)
        if shape.kind == "run":
            return Meld("run", tuple(card if card in held else JOKER for card in shape.faces))
        return Meld("set", (*held, *[JOKER] * (shape.size - len(held))))

    def _held(self, index: int) -> list[Card]:
        return [self.cards[at] for at in sorted(self.holders) if self.holders[at] == index]

    def _grow(self, index: int, tried: set[int]) -> bool:
        kind, faces, _ = self.shapes[index]
        wanted = set(faces).difference(self._held(index)) if kind == "run" else faces
        places = [at for at, card in enumerate(self.cards) if card in wanted and self.holders.get(at) != index]
        places = places[::-1] if kind == "run" else places
        free = next((at for at in places if at not in self.holders), None)
        if free is not None:
            self.holders[free] = index
            return True
        tried.add(index)
        for at in places:
            # The holder lets go first, so that a run may take a twin of the card instead.
            if (holder := self.holders[at]) not in tried:
                self.holders[at] = index
                if self._grow(holder, tried):
                    return True
                self.holders[at] = holder
        return False
