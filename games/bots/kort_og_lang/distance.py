"""How many cards a hand lacks for the contract.

The contract has a fixed number of places. The hand's *cover* is how many of them its real cards can fill at once,
and jokers fill any of the others. A run may always take every card that it can use: the card fills one place there,
and would fill no more elsewhere.

None of that holds once the limit on jokers bites. Then a run may have to spare a card for another meld, or be longer
than asked, and two things are counted: its *gaps*, and those of them that are *short* of a real card.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from games.bots.kort_og_lang.bags import ONE_SUIT, SUIT_BITS, SUIT_SHIFTS, bag_of, minus, rank_counts
from games.bots.kort_og_lang.spans import spans
from games.rules.cards import Cards, replaced
from games.rules.kort_og_lang.cards import JOKER, SUITS
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_SET, AnyContract

Sizes = tuple[int, ...]  # longest first
SPADES, HEARTS, DIAMONDS, CLUBS = (ONE_SUIT << shift for shift in SUIT_SHIFTS)


def lacking(hand: Cards, contract: AnyContract, wrap: bool, joker_limit: bool = False) -> int:
    """The fewest cards that the hand must gain to hold the contract."""
    bag, jokers, sets, runs = bag_of(hand), hand.count(JOKER), contract.set_sizes, contract.run_sizes
    empty_places = sum(sets + runs) - cover(bag, contract, wrap) - jokers
    melds_without_a_real_card = len(sets + runs) - (len(hand) - jokers)
    lacks = max(empty_places, melds_without_a_real_card, 0)
    while joker_limit and limit_may_bite(hand) and not _within(bag, sets, runs, wrap, jokers + lacks, lacks):
        lacks += 1
    return lacks


def holds_contract(hand: Cards, contract: AnyContract, wrap: bool, joker_limit: bool = False) -> bool:
    return lacking(hand, contract, wrap, joker_limit) == 0


def limit_may_bite(hand: Cards) -> bool:
    """Every meld has room for one joker."""
    return hand.count(JOKER) > 1


def majority(size: int) -> int:
    """The real cards that a meld needs under the limit on jokers."""
    return size // 2 + 1


@lru_cache(maxsize=256)  # a turn asks about the same few hands several times, and the next turn does too
def cover(bag: int, contract: AnyContract, wrap: bool) -> int:
    return _cover(bag, contract.set_sizes, contract.run_sizes, wrap, MAX_RUN, 0, contract.cards)


def covers(bag: int, contract: AnyContract, wrap: bool, places: int) -> bool:
    """Whether the cover is at least `places`, which is quicker to tell than what it is."""
    return _cover(bag, contract.set_sizes, contract.run_sizes, wrap, MAX_RUN, places - 1, places) >= places


def set_cover(bag: int, sets: Sizes | int) -> int:
    """A number stands for so many sets of the standard size."""
    sizes = (MIN_SET,) * sets if isinstance(sets, int) else sets
    return _set_cover(bag, sizes) if sizes else 0


@lru_cache(maxsize=256)
def _set_cover(bag: int, sets: Sizes) -> int:
    if len(sets) == 1:
        return min(max(rank_counts(bag)), sets[0])
    return _in_sets(_fullest_ranks(bag, len(sets)), sets)


def _fullest_ranks(bag: int, ranks: int) -> tuple[int, ...]:
    return tuple(sorted(rank_counts(bag))[-ranks:])


@lru_cache(maxsize=4096)
def _in_sets(counts: tuple[int, ...], sets: Sizes) -> int:
    if not sets:
        return 0
    takes = ((at, min(count, sets[0])) for at, count in enumerate(counts))
    return max(taken + _in_sets(replaced(counts, at, counts[at] - taken), sets[1:]) for at, taken in takes)


def _cover(bag: int, sets: Sizes, runs: Sizes, wrap: bool, fullest: int, best: int, enough: int) -> int:
    """The cover if it beats `best`, though no further than `enough`. Runs of one length are tried fullest first."""
    in_sets = _set_cover(bag, sets) if sets else 0
    if in_sets > best:
        best = in_sets
    if not runs:
        return best
    length, rest = runs[0], runs[1:]
    alike = runs.count(length)
    elsewhere = in_sets if alike == len(runs) else in_sets + sum(runs[alike:])
    of = _run_pieces(length, wrap)
    pieces = of[bag & SPADES] + of[bag & HEARTS] + of[bag & DIAMONDS] + of[bag & CLUBS]
    pieces.sort(reverse=True)
    for size, faces in pieces:
        if best >= enough or size * alike + elsewhere <= best:
            break
        if size <= fullest:
            if rest:
                next_fullest = size if alike > 1 else MAX_RUN
                best = size + _cover(minus(bag, faces), sets, rest, wrap, next_fullest, best - size, enough - size)
            else:
                best = max(best, size + (_set_cover(minus(bag, faces), sets) if sets else 0))
    return best


class _RunPieces(dict[int, list[tuple[int, int]]]):
    """For the faces held of one suit: the size and faces of each group that can go into one run, but no larger group.

    It fills itself, and is the innermost lookup of every search.
    """

    def __init__(self, length: int, wrap: bool) -> None:
        self.runs = _windows(length, wrap)

    def __missing__(self, held: int) -> list[tuple[int, int]]:
        if held > SPADES:
            self[held] = [(size, group << SUIT_BITS) for size, group in self[held >> SUIT_BITS]]
            return self[held]
        largest: list[int] = []
        for group in sorted({held & faces for faces in self.runs} - {0}, reverse=True):
            if group not in [group & other for other in largest]:
                largest.append(group)
        self[held] = [(group.bit_count(), group) for group in largest]
        return self[held]


_run_pieces = lru_cache(maxsize=8)(_RunPieces)  # each holds at most one entry for each subset of a suit


@cache
def _windows(length: int, wrap: bool) -> tuple[int, ...]:
    """The ranks of each run of this length."""
    return tuple(each.faces for each in spans(length, wrap) if each.suit == SUITS[0])


@lru_cache(maxsize=4096)
def _within(bag: int, sets: Sizes, runs: Sizes, wrap: bool, gaps: int, short: int) -> bool:
    """Whether the melds can be made with at most so many gaps, and so many of them short of a real card."""
    places = sum(sets + runs) - gaps
    if min(gaps, short) < 0 or _cover(bag, sets, runs, wrap, MAX_RUN, places - 1, places) < places:
        return False
    if not runs:
        return _sets_within(_fullest_ranks(bag, len(sets)), sets, gaps, short)
    return any(
        _within(minus(bag, ranks << shift), sets, runs[1:], wrap, gaps - own_gaps, short - own_short)
        for shift in SUIT_SHIFTS
        for own_gaps, own_short, ranks in _run_choices(bag >> shift & ONE_SUIT, runs[0], wrap)
        if own_gaps <= gaps and own_short <= short
    )


@lru_cache(maxsize=4096)
def _sets_within(counts: tuple[int, ...], sets: Sizes, gaps: int, short: int) -> bool:
    if min(gaps, short) < 0 or not sets:
        return min(gaps, short) >= 0
    size, real = sets[0], majority(sets[0])
    return any(
        _sets_within(replaced(counts, at, count - taken), sets[1:], gaps - size + taken, short - max(real - taken, 0))
        for at, count in enumerate(counts)
        for taken in range(min(count, real), min(count, size) + 1)
    )


@lru_cache(maxsize=4096)
def _run_choices(held: int, size: int, wrap: bool) -> tuple[tuple[int, int, int], ...]:
    """Gaps, short and ranks of each group of one suit that is worth trying as a run."""
    singles = [1 << rank for rank in range(SUIT_BITS) if held >> rank & 1]
    choices = []
    for ranks in _subsets(held):
        gaps, short = _run_cost(ranks, size, wrap)
        # With one card more the run must gain less than another meld may lose by it, and with one less it must lose.
        others = ((*_run_cost(ranks ^ one, size, wrap), not ranks & one) for one in singles)
        if not any(its_gaps + more <= gaps and its_short + more <= short for its_gaps, its_short, more in others):
            choices.append((gaps, short, ranks))
    return tuple(sorted(choices))


@lru_cache(maxsize=16_384)
def _run_cost(ranks: int, size: int, wrap: bool) -> tuple[int, int]:
    """Gaps and short of the shortest run that holds these ranks."""
    length = next(n for n in range(size, MAX_RUN + 1) if any(not ranks & ~faces for faces in _windows(n, wrap)))
    return length - ranks.bit_count(), max(majority(length) - ranks.bit_count(), 0)


def _subsets(bits: int) -> Iterator[int]:
    subset = bits
    while subset:
        yield subset
        subset = subset - 1 & bits
    yield 0
