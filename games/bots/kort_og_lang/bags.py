"""Cards as integers, which a search can copy and compare quickly. Jokers are counted apart.

A set of *faces* has one bit for each of the 52 cards of a pack. A *bag* may hold twins: it is four such sets end
to end, of the faces held at least once, twice, three times and four times.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import JOKER, PACK, RANK, RANKS, SUITS

SUIT_BITS = len(RANKS)
PACK_BITS = len(PACK)
ONE_SUIT = (1 << SUIT_BITS) - 1
ALL_FACES = (1 << PACK_BITS) - 1
EVERY_COPY = sum(1 << PACK_BITS * copy for copy in range(4))

FACE = {card: 1 << place for place, card in enumerate(PACK)} | {JOKER: 0}
SUIT_SHIFTS = tuple(SUIT_BITS * suit for suit in range(len(SUITS)))
OF_RANK = tuple(sum(FACE[card] for card in PACK if RANK[card] == rank) * EVERY_COPY for rank in range(len(RANKS)))
# One suit's ranks with a byte for each bit, so that adding suits counts all the ranks at once.
_TALLY = [int("0".join(f"{ranks:b}"), 16) for ranks in range(ONE_SUIT + 1)]


def bag_of(cards: Iterable[Card]) -> int:
    return _bag_of(tuple(cards))


@lru_cache(maxsize=64)  # a hand is looked at several times before it changes
def _bag_of(cards: Cards) -> int:
    bag = 0
    for card in cards:
        face = FACE[card]
        while bag & face:
            face <<= PACK_BITS
        bag |= face
    return bag


def plus(bag: int, faces: int) -> int:
    """The bag with one more copy of each face."""
    return bag | faces | (bag << PACK_BITS) & faces * EVERY_COPY


def minus(bag: int, faces: int) -> int:
    """The bag with one copy less of each face that it holds."""
    copies = faces * EVERY_COPY
    return bag & ~copies | (bag >> PACK_BITS) & copies


def cards_in(bag: int) -> Iterator[Card]:
    while bag:
        place = bag.bit_length() - 1
        yield PACK[place % PACK_BITS]
        bag ^= 1 << place


def rank_counts(bag: int) -> list[int]:
    tally = 0
    while bag:
        tally += (
            _TALLY[bag & ONE_SUIT]
            + _TALLY[bag >> SUIT_BITS & ONE_SUIT]
            + _TALLY[bag >> 2 * SUIT_BITS & ONE_SUIT]
            + _TALLY[bag >> 3 * SUIT_BITS & ONE_SUIT]
        )
        bag >>= PACK_BITS
    return list(tally.to_bytes(SUIT_BITS, "little"))
