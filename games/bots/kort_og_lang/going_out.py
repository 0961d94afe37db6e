"""Whether a hand can go out this turn, by any mix of longer melds, further melds, lay-offs and joker swaps.

The search asks of one card after another where it is to go, and so arrives at a *layout*: how far each run reaches
and which ranks have a set. Every joker that a card can free is counted as if it were in hand and its place empty,
which is what swapping comes to. Only the contract itself must do without those, and `finishing` sees to that.
"""

from collections import Counter
from collections.abc import Iterator

from games.bots.kort_og_lang.bags import FACE, OF_RANK, bag_of, cards_in, minus, rank_counts
from games.bots.kort_og_lang.distance import Sizes, holds_contract, majority
from games.bots.kort_og_lang.finishing import Layout, finish, still_asked
from games.bots.kort_og_lang.laying_down import set_gaps
from games.bots.kort_og_lang.spans import Span, span_of, spans
from games.bots.kort_og_lang.twos import with_twos, without_twos
from games.rules.cards import Card, replaced
from games.rules.kort_og_lang.cards import JOKER, RANK, SUIT
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_RUN, MIN_SET
from games.rules.kort_og_lang.state import View
from games.rules.moves import Move

BUDGET = 50_000  # layouts
FINISHING_COSTS = 25  # layouts, when it fails

Steps = Iterator[tuple[Layout, int]]  # following layouts, each with the faces that it takes from the hand


def way_out(view: View, budget: int = BUDGET) -> list[Move] | None:
    """The moves that empty the hand of the seat in turn, which has drawn."""
    plain, options = without_twos(view), view.options
    if not holds_contract(plain.hand, still_asked(view), options.wrap, options.joker_limit):
        return None
    moves = _Search(plain, budget).run()
    return moves and with_twos(view, moves)


class _Search:
    def __init__(self, view: View, budget: int) -> None:
        self.view, self.options, self.budget, self.wrap = view, view.options, budget, view.options.wrap
        self.contract = still_asked(view)
        self.extras = self.options.extra_melds and not self.contract.all_at_once
        self.table = [] if self.contract.all_at_once else [meld for _, meld in view.melds]
        self.table_runs = tuple(span_of(meld) for meld in self.table if meld.kind == "run")
        self.bag = bag_of(view.hand)
        self.seen: set[Layout] = set()
        self.unfinished: list[tuple[Layout, int, int]] = []
        self.taken_by_sets = 0
        self.jokers_in_sets = Counter[int]()  # those that may be swapped, by rank
        for meld in self.table:
            if meld.kind == "set":
                rank = next(RANK[card] for card in meld.cards if card != JOKER)
                self.taken_by_sets |= OF_RANK[rank]
                if self.options.swap == "any":
                    self.jokers_in_sets[rank] += meld.cards.count(JOKER)
        self.order = sorted(set(cards_in(self.bag)), key=lambda card: (self._company(card), card))

    def run(self) -> list[Move] | None:
        bag, jokers = self.bag, self.view.hand.count(JOKER)
        for run in (meld for meld in self.table if meld.kind == "run" and self.options.swap != "none"):
            swaps = bag & span_of(run).faces & ~bag_of(run.cards)
            bag, jokers = minus(bag, swaps), jokers + swaps.bit_count()
        moves = self._place(Layout(self.table_runs), bag, jokers)
        while not moves and self.unfinished and self.budget > 0:
            layout, bag, jokers = self.unfinished.pop()
            moves = self._follow(self._second_thoughts(layout, jokers), bag, jokers)
        return moves

    def _company(self, card: Card) -> int:
        """Roughly how easy the card is to place. Starting with the hardest shows a dead end soonest."""
        in_runs = in_sets = 0
        if self.contract.runs or self.extras:
            near = spans(min(self.contract.run_sizes or (self.options.shortest_run,)), self.wrap)
            in_runs = max((run.faces & self.bag).bit_count() for run in near if run.faces & FACE[card])
        if self.contract.sets or self.extras:
            in_sets = (self.bag & OF_RANK[RANK[card]]).bit_count()
        return in_runs + in_sets + MIN_RUN * sum(run.suit == SUIT[card] for run in self.table_runs)

    def _place(self, layout: Layout, bag: int, jokers: int) -> list[Move] | None:
        """`bag` and `jokers` are what the layout's runs have left over."""
        if (jokers < 0 and not self.jokers_in_sets) or layout in self.seen or self.budget <= 0:
            return None
        self.seen.add(layout)
        self.budget -= 1
        if (layout.sets or self.jokers_in_sets) and self._jokers_for_sets(layout, bag) > jokers:
            return None
        homeless = bag & ~self.taken_by_sets
        for rank in layout.sets:
            homeless &= ~OF_RANK[rank]
        if homeless:
            steps = self._homes(layout, next(card for card in self.order if FACE[card] & homeless))
        elif sizes := _remaining(self.contract.run_sizes, layout.run_sizes):
            steps = self._new_runs(layout, self.bag, sizes[:1])
        elif sizes := _remaining(self.contract.set_sizes, layout.set_sizes):
            steps = self._any_new_set(layout, sizes[0])
        elif moves := finish(self.view, self.table, layout):
            return moves
        else:
            self.budget -= FINISHING_COSTS
            self.unfinished.append((layout, bag, jokers))
            return None
        return self._follow(steps, bag, jokers)

    def _follow(self, steps: Steps, bag: int, jokers: int) -> list[Move] | None:
        for following, faces in steps:
            if moves := self._place(following, minus(bag, faces), jokers - (faces & ~bag).bit_count()):
                return moves
        return None

    def _jokers_for_sets(self, layout: Layout, bag: int) -> int:
        """Those that the new sets need, less those that the cards left over can free from sets on the table."""
        counts = rank_counts(bag)
        needed = set_gaps(counts, layout.sets, layout.set_sizes)
        for rank, size in zip(layout.sets, layout.set_sizes, strict=True):
            counts[rank] -= size
        return needed - sum(min(jokers, max(counts[rank], 0)) for rank, jokers in self.jokers_in_sets.items())

    def _homes(self, layout: Layout, card: Card) -> Steps:
        for runs, faces in self._lengthened(layout.table_runs, card):
            yield layout._replace(table_runs=runs), faces
        yield from self._longer_new_runs(layout, card)
        for size in self._open_sizes(self.contract.set_sizes, layout.set_sizes, MIN_SET):
            yield from self._new_set(layout, RANK[card], size)
        if sizes := self._open_sizes(self.contract.run_sizes, layout.run_sizes, self.options.shortest_run):
            yield from self._new_runs(layout, FACE[card], sizes)
        if layout.discard is None:
            yield layout._replace(discard=card), FACE[card]

    def _second_thoughts(self, layout: Layout, jokers: int) -> Steps:
        """Every card has a home, but a new run may need one of them to be laid, or the jokers one more meld."""
        for card in self.order:
            yield from self._longer_new_runs(layout, card)
        room = sum(MAX_RUN - run.length for run in (*layout.table_runs, *layout.new_runs))
        if self.extras and jokers > room and not (layout.sets or self.taken_by_sets):
            yield from self._any_new_set(layout, MIN_SET)
            yield from self._new_runs(layout, self.bag, (self.options.shortest_run,))

    def _open_sizes(self, asked: Sizes, begun: Sizes, of_an_extra: int) -> Sizes:
        """The sizes with which one more meld may begin."""
        return tuple(dict.fromkeys(_remaining(asked, begun) + (of_an_extra,) * self.extras))

    def _lengthened(self, runs: tuple[Span, ...], card: Card) -> Iterator[tuple[tuple[Span, ...], int]]:
        for index, run in enumerate(runs):
            for longer in run.reaching(card, self.wrap):
                yield replaced(runs, index, longer), longer.faces & ~run.faces

    def _longer_new_runs(self, layout: Layout, card: Card) -> Steps:
        for runs, faces in self._lengthened(layout.new_runs, card):
            yield layout._replace(new_runs=tuple(sorted(runs))), faces

    def _new_runs(self, layout: Layout, through: int, sizes: Sizes) -> Steps:
        runs = [run for size in sizes for run in spans(size, self.wrap) if run.faces & through]
        for run in sorted(runs, key=lambda run: (run.faces & ~self.bag).bit_count()):
            new_runs, begun = sorted((*layout.new_runs, run)), sorted((*layout.run_sizes, run.length))
            yield layout._replace(new_runs=tuple(new_runs), run_sizes=tuple(begun)), run.faces

    def _new_set(self, layout: Layout, rank: int, size: int) -> Steps:
        if (self.bag & OF_RANK[rank]).bit_count() >= (majority(size) if self.options.joker_limit else 1):
            sets, sizes = zip(*sorted([*zip(layout.sets, layout.set_sizes, strict=True), (rank, size)]), strict=True)
            yield layout._replace(sets=sets, set_sizes=sizes), 0

    def _any_new_set(self, layout: Layout, size: int) -> Steps:
        for rank in range(len(OF_RANK)):
            yield from self._new_set(layout, rank, size)


def _remaining(asked: Sizes, begun: Sizes) -> Sizes:
    left = list(asked)
    for size in begun:
        if size in left:
            left.remove(size)
    return tuple(left)
