"""Where a run lies, whatever mix of real cards and jokers fills it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from games.bots.kort_og_lang.bags import FACE
from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import RANK, RANKS, SUIT, SUITS, card_of
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_RUN
from games.rules.kort_og_lang.melds import Meld


class Span(NamedTuple):
    suit: str
    low: int
    length: int
    cards: Cards
    faces: int

    def is_legal(self, wrap: bool) -> bool:
        return self.length <= MAX_RUN and (wrap or self.low + self.length <= len(RANKS) + 1)

    def reaching(self, card: Card, wrap: bool) -> Iterator["Span"]:
        """This span lengthened as far as the card, at either end."""
        if SUIT[card] == self.suit and not FACE[card] & self.faces:
            below, above = (self.low - RANK[card]) % len(RANKS), (RANK[card] - self.low) % len(RANKS)
            both = span(self.suit, RANK[card], self.length + below), span(self.suit, self.low, above + 1)
            yield from (longer for longer in both if longer.is_legal(wrap))

    def cores(self, length: int = MIN_RUN) -> list["Span"]:
        """The runs of this length within this one."""
        lows = range(self.low, self.low + self.length - length + 1)
        return [span(self.suit, low % len(RANKS), length) for low in lows]


@cache
def span(suit: str, low: int, length: int) -> Span:
    cards = tuple(card_of(low + place, suit) for place in range(length))
    return Span(suit, low, length, cards, sum(FACE[card] for card in set(cards)))


def span_of(run: Meld) -> Span:
    lowest = run.stands_for()[0]
    return span(SUIT[lowest], RANK[lowest], len(run.cards))


@cache
def spans(length: int, wrap: bool) -> tuple[Span, ...]:
    every = (span(suit, low, length) for suit in SUITS for low in range(len(RANKS)))
    return tuple(each for each in every if each.is_legal(wrap))
