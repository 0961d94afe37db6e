"""The laying down that sheds the most points."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, combinations_with_replacement, product
from operator import mul
from typing import NamedTuple

from games.bots.kort_og_lang.bags import FACE, OF_RANK, bag_of, cards_in, minus, rank_counts
from games.bots.kort_og_lang.costs import costs_under
from games.bots.kort_og_lang.distance import Sizes, covers, holds_contract, limit_may_bite, majority
from games.bots.kort_og_lang.sharing import run_shape, set_shape, share_out
from games.bots.kort_og_lang.spans import Span, spans
from games.bots.kort_og_lang.turn import Turn, share_real_cards
from games.rules.cards import Card, Cards
from games.rules.kort_og_lang.cards import JOKER, PACK, POINTS, RANK, RANKS
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_SET, AnyContract, Terms
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.options import Options


class Choice(NamedTuple):
    points: int  # of its real cards: jokers are shed whatever is chosen, at once or by laying off
    runs: tuple[Span, ...] = ()
    sets: tuple[int, ...] = ()  # ranks, in the order of the contract's sizes


def best_lay_down(
    hand: Cards, contract: AnyContract, wrap: bool, joker_limit: bool = False, costs: Mapping[Card, int] = POINTS
) -> tuple[Meld, ...] | None:
    """The contract's melds with as many of the hand's points in them as can be, or None if it is not there."""
    if not holds_contract(hand, contract, wrap, joker_limit):
        return None
    jokers = hand.count(JOKER)
    search = _Search(hand, contract, wrap, joker_limit and limit_may_bite(hand), costs)
    search.add_runs(search.bag, jokers, Choice(0), first=0)
    turn = Turn(0, hand, search.best_melds(), wrap)
    turn.hand = [JOKER] * (jokers - sum(meld.cards.count(JOKER) for meld in turn.melds))
    turn.lay_off_jokers(mostly_real=joker_limit)
    return tuple(turn.melds)


def best_extra_meld(hand: Cards, options: Options) -> tuple[Meld, ...] | None:
    """One further meld for a player who is down: the dearest of those that take the fewest jokers."""
    real, costs = tuple(card for card in hand if card != JOKER), costs_under(options).points
    kinds = Terms(set_sizes=(MIN_SET,)), Terms(run_sizes=(options.shortest_run,))
    for jokers in range(hand.count(JOKER) + 1):
        cards = real + (JOKER,) * jokers
        laid = (best_lay_down(cards, kind, options.wrap, options.joker_limit, costs) for kind in kinds)
        if found := [melds for melds in laid if melds]:
            return max(found, key=lambda melds: options.hand_points(melds[0].cards))
    return None


class _Search:
    """Branch and bound: the runs, dearest first, and then the best sets from what they leave."""

    def __init__(self, hand: Cards, contract: AnyContract, wrap: bool, limit: bool, costs: Mapping[Card, int]) -> None:
        self.bag, self.wrap, self.limit = bag_of(hand), wrap, limit
        self.set_sizes, self.run_sizes = contract.set_sizes, contract.run_sizes
        # In hundredths, so that a card that costs nothing is still better shed than kept.
        self.costs = [100 * costs[card] or 1 for card in PACK[: len(RANKS)]]
        self.best = Choice(-1)
        self.runs = {size: self._dearest_runs(size, hand.count(JOKER)) for size in set(self.run_sizes)}

    def add_runs(self, bag: int, jokers: int, chosen: Choice, first: int) -> None:
        rest = Terms(self.set_sizes, self.run_sizes[len(chosen.runs) :])
        if not covers(bag, rest, self.wrap, rest.cards - jokers):
            return
        if not rest.runs:
            self._add_sets(bag, jokers, chosen)
            return
        size = rest.run_sizes[0]
        alike, runs = rest.run_sizes.count(size), self.runs[size]
        elsewhere = sum(sorted(self._rank_points(bag), reverse=True)[: rest.sets])
        elsewhere += sum(self.runs[shorter][0][0] for shorter in rest.run_sizes[alike:])
        for index in range(first, len(runs)):
            most, run = runs[index]
            if chosen.points + min(most * alike + elsewhere, self._points(bag)) <= self.best.points:
                break
            if (gaps := (run.faces & ~bag).bit_count()) <= jokers:
                longer = Choice(chosen.points + self._points(bag & run.faces), (*chosen.runs, run))
                self.add_runs(minus(bag, run.faces), jokers - gaps, longer, index if alike > 1 else 0)

    def best_melds(self) -> list[Meld]:
        if not self.limit:
            return share_real_cards(list(self._runs_first(self.best)), self.wrap) or []
        melds = self._mostly_real(self.best) or []
        left = Counter(cards_in(self.bag)) - Counter(card for meld in melds for card in meld.cards)
        for index, rank in enumerate(self.best.sets, start=len(self.best.runs)):
            more = [card for card in left.elements() if RANK[card] == rank]
            melds[index] = Meld("set", (*melds[index].cards, *more))
            left -= Counter(more)
        return melds

    def _add_sets(self, bag: int, jokers: int, chosen: Choice) -> None:
        counts, worth = rank_counts(bag), self._rank_points(bag)
        if chosen.points + sum(sorted(worth, reverse=True)[: len(self.set_sizes)]) <= self.best.points:
            return
        groups = (
            combinations_with_replacement(self._set_ranks(counts, size - jokers, size), alike)
            for size, alike in Counter(self.set_sizes).items()
        )
        for grouped in product(*groups):
            sets = tuple(chain(*grouped))
            points = chosen.points + sum(worth[rank] for rank in set(sets))
            if points > self.best.points and set_gaps(counts, sets, self.set_sizes) <= jokers:
                choice = Choice(points, chosen.runs, sets)
                if not self.limit or self._mostly_real(choice) is not None:
                    self.best = choice

    def _set_ranks(self, counts: list[int], fewest: int, size: int) -> list[int]:
        """Under the limit on jokers a set may take its real cards back from the runs."""
        if self.limit:
            held = rank_counts(self.bag)
            return [rank for rank, count in enumerate(counts) if count >= fewest and held[rank] >= majority(size)]
        return [rank for rank, count in enumerate(counts) if count and count >= fewest] or [0]

    def _dearest_runs(self, size: int, jokers: int) -> list[tuple[int, Span]]:
        """The runs within reach. One that is longer than it must be gains nothing by ending in a joker."""
        bag, runs = self.bag, []
        for length in range(size, MAX_RUN + 1):
            fewest = max(length - jokers, majority(length) if self.limit else 1)
            for run in spans(length, self.wrap):
                if (bag & run.faces).bit_count() >= fewest and (
                    length == size or (bag & FACE[run.cards[0]] and bag & FACE[run.cards[-1]])
                ):
                    runs.append((self._points(bag & run.faces), run))
        return sorted(runs, key=lambda each: -each[0])

    def _rank_points(self, bag: int) -> list[int]:
        return list(map(mul, rank_counts(bag), self.costs))

    def _points(self, bag: int) -> int:
        return sum(self._rank_points(bag))

    def _mostly_real(self, choice: Choice) -> list[Meld] | None:
        shapes = [*map(run_shape, choice.runs), *map(set_shape, choice.sets, self.set_sizes)]
        return share_out(list(cards_in(self.bag)), shapes, (majority(shape.size) for shape in shapes))

    def _runs_first(self, choice: Choice) -> Iterator[Meld]:
        bag = self.bag
        for run in choice.runs:
            yield Meld("run", tuple(card if bag & FACE[card] else JOKER for card in run.cards))
            bag = minus(bag, run.faces)
        left = {rank: tuple(cards_in(bag & OF_RANK[rank])) for rank in choice.sets}
        for index, (rank, size) in enumerate(zip(choice.sets, self.set_sizes, strict=True)):
            taken = left[rank][:size] if rank in choice.sets[index + 1 :] else left[rank]
            yield Meld("set", taken + (JOKER,) * (size - len(taken)))
            left[rank] = left[rank][size:]


def set_gaps(counts: list[int], sets: tuple[int, ...], sizes: Sizes = ()) -> int:
    """The jokers that sets of these ranks and sizes need, given how many real cards there are of each rank."""
    places = dict.fromkeys(sets, 0)
    for rank, size in zip(sets, sizes or (MIN_SET,) * len(sets), strict=True):
        places[rank] += size
    return sum(max(0, needed - counts[rank]) for rank, needed in places.items())
