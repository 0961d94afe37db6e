"""How many cards a hand lacks for the contract.

The contract has a fixed number of places. The hand's *cover* is how many of them its real cards can fill at once,
and jokers fill any of the others. A run may always take every card that it can use: the card fills one place there,
and would fill no more elsewhere.
"""

from functools import cache, lru_cache

from games.bots.kort_og_lang.bags import OF_RANK, ONE_SUIT, SUIT_SHIFTS, bag_of, minus
from games.bots.kort_og_lang.spans import spans
from games.rules.cards import Cards
from games.rules.kort_og_lang.cards import JOKER, SUITS
from games.rules.kort_og_lang.contracts import MIN_RUN, MIN_SET, Contract


def lacking(hand: Cards, contract: Contract, wrap: bool) -> int:
    """The fewest cards that the hand must gain to hold the contract."""
    jokers = hand.count(JOKER)
    empty_places = contract.cards - cover(bag_of(hand), contract, wrap) - jokers
    melds_without_a_real_card = contract.sets + contract.runs - (len(hand) - jokers)
    return max(empty_places, melds_without_a_real_card, 0)


def holds_contract(hand: Cards, contract: Contract, wrap: bool) -> bool:
    return lacking(hand, contract, wrap) == 0


@lru_cache(maxsize=64)  # a turn asks about the same few hands several times
def cover(bag: int, contract: Contract, wrap: bool) -> int:
    return _cover(bag, contract.sets, contract.runs, wrap, MIN_RUN, 0, contract.cards)


def covers(bag: int, contract: Contract, wrap: bool, places: int) -> bool:
    """Whether the cover is at least `places`, which is quicker to tell than what it is."""
    return _cover(bag, contract.sets, contract.runs, wrap, MIN_RUN, places - 1, places) >= places


def set_cover(bag: int, sets: int) -> int:
    if not sets:
        return 0
    counts = sorted([(bag & rank).bit_count() for rank in OF_RANK])
    if counts[-1] > MIN_SET:
        counts = sorted([min(MIN_SET, count - used) for count in counts[-sets:] for used in range(0, count, MIN_SET)])
    return sum(counts[-sets:])


def _cover(bag: int, sets: int, runs: int, wrap: bool, longest: int, best: int, enough: int) -> int:
    """The cover if it beats `best`, though no further than `enough`. Runs are tried fullest first."""
    in_sets = set_cover(bag, sets)
    best = max(best, in_sets)
    if not runs:
        return best
    pieces: list[tuple[int, int]] = []
    for shift in SUIT_SHIFTS:
        pieces += _run_pieces(bag >> shift & ONE_SUIT, shift, wrap)
    pieces.sort(reverse=True)
    for size, faces in pieces:
        if best >= enough or size * runs + in_sets <= best:
            break
        if size <= longest:
            best = size + _cover(minus(bag, faces), sets, runs - 1, wrap, size, best - size, enough - size)
    return best


@cache  # at most one entry for each subset of a suit
def _run_pieces(ranks: int, shift: int, wrap: bool) -> tuple[tuple[int, int], ...]:
    """The size and faces of each group that one suit can give to a shortest run, unless a larger group holds it."""
    groups = {ranks & each.faces for each in spans(MIN_RUN, wrap) if each.suit == SUITS[0]} - {0}
    largest = (group for group in groups if not any(group != other and group & other == group for other in groups))
    return tuple((group.bit_count(), group << shift) for group in largest)
