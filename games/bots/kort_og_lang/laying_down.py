"""The laying down that sheds the most points."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from games.bots.kort_og_lang.bags import FACE, OF_RANK, bag_of, cards_in, minus, rank_counts
from games.bots.kort_og_lang.distance import covers, holds_contract
from games.bots.kort_og_lang.spans import Span, spans
from games.bots.kort_og_lang.turn import Turn, share_real_cards
from games.rules.cards import Cards
from games.rules.kort_og_lang.cards import JOKER, POINTS, RANKS, SUITS, card_of
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_RUN, MIN_SET, Contract
from games.rules.kort_og_lang.melds import Meld

RANK_POINTS = tuple(POINTS[card_of(rank, SUITS[0])] for rank in range(len(RANKS)))


class Choice(NamedTuple):
    points: int  # of its real cards: jokers are shed whatever is chosen, as long as the melds have room
    runs: tuple[Span, ...] = ()
    sets: tuple[int, ...] = ()


def best_lay_down(hand: Cards, contract: Contract, wrap: bool) -> tuple[Meld, ...] | None:
    """The contract's melds with as many of the hand's points in them as can be, or None if it is not there."""
    if not holds_contract(hand, contract, wrap):
        return None
    bag, jokers = bag_of(hand), hand.count(JOKER)
    search = _Search(bag, jokers, contract, wrap)
    search.add_runs(bag, jokers, Choice(0), first=0)
    turn = Turn(0, hand, share_real_cards(list(_melds(bag, search.best)), wrap) or (), wrap)
    turn.hand = [JOKER] * (jokers - sum(meld.cards.count(JOKER) for meld in turn.melds))
    turn.lay_off_jokers()
    return tuple(turn.melds)


class _Search:
    """Branch and bound: the runs, dearest first, and then the best sets from what they leave."""

    def __init__(self, bag: int, jokers: int, contract: Contract, wrap: bool) -> None:
        self.contract, self.wrap = contract, wrap
        self.best = Choice(-1)
        runs = _worthwhile_runs(bag, jokers, wrap) if contract.runs else ()
        self.runs = sorted(((_points(bag & run.faces), run) for run in runs), key=lambda each: -each[0])

    def add_runs(self, bag: int, jokers: int, chosen: Choice, first: int) -> None:
        rest = Contract(self.contract.sets, self.contract.runs - len(chosen.runs))
        if not covers(bag, rest, self.wrap, rest.cards - jokers):
            return
        if not rest.runs:
            self._add_sets(bag, jokers, chosen)
            return
        most_in_sets = sum(sorted(_rank_points(bag), reverse=True)[: rest.sets])
        for index in range(first, len(self.runs)):
            most, run = self.runs[index]
            if chosen.points + min(most * rest.runs + most_in_sets, _points(bag)) <= self.best.points:
                break
            if (gaps := (run.faces & ~bag).bit_count()) <= jokers:
                longer = Choice(chosen.points + _points(bag & run.faces), (*chosen.runs, run))
                self.add_runs(minus(bag, run.faces), jokers - gaps, longer, index)

    def _add_sets(self, bag: int, jokers: int, chosen: Choice) -> None:
        counts, worth = rank_counts(bag), _rank_points(bag)
        if chosen.points + sum(sorted(worth, reverse=True)[: self.contract.sets]) <= self.best.points:
            return
        ranks = [rank for rank, count in enumerate(counts) if count and count + jokers >= MIN_SET] or [0]
        for sets in combinations_with_replacement(ranks, self.contract.sets):
            points = chosen.points + sum(worth[rank] for rank in set(sets))
            if points > self.best.points and set_gaps(counts, sets) <= jokers:
                self.best = Choice(points, chosen.runs, sets)


def set_gaps(counts: list[int], sets: tuple[int, ...]) -> int:
    """The jokers that sets of these ranks need, given how many real cards there are of each rank."""
    return sum(max(0, MIN_SET * sets.count(rank) - counts[rank]) for rank in set(sets))


def _worthwhile_runs(bag: int, jokers: int, wrap: bool) -> Iterator[Span]:
    """The runs within reach. One that is longer than it must be gains nothing by ending in a joker."""
    for length in range(MIN_RUN, MAX_RUN + 1):
        for run in spans(length, wrap):
            real_ends = bag & FACE[run.cards[0]] and bag & FACE[run.cards[-1]]
            if (length == MIN_RUN or real_ends) and bag & run.faces and (run.faces & ~bag).bit_count() <= jokers:
                yield run


def _rank_points(bag: int) -> list[int]:
    return [(bag & rank).bit_count() * points for rank, points in zip(OF_RANK, RANK_POINTS, strict=True)]


def _points(bag: int) -> int:
    return sum(_rank_points(bag))


def _melds(bag: int, choice: Choice) -> Iterator[Meld]:
    for run in choice.runs:
        yield Meld("run", tuple(card if bag & FACE[card] else JOKER for card in run.cards))
        bag = minus(bag, run.faces)
    for rank in dict.fromkeys(choice.sets):
        cards = tuple(cards_in(bag & OF_RANK[rank]))
        for later in reversed(range(choice.sets.count(rank))):
            taken = cards[:MIN_SET] if later else cards
            yield Meld("set", taken + (JOKER,) * (MIN_SET - len(taken)))
            cards = cards[MIN_SET:]
