"""Whether a hand can go out this turn, by any mix of longer melds, lay-offs and joker swaps.

The search asks of one card after another where it is to go, and so arrives at a *layout*: how far each run reaches
and which ranks have a set. Every joker in a run on the table is counted as if it were in hand and its place empty,
which is what swapping comes to. Only the contract itself must do without those, and `finishing` sees to that.
"""

from collections.abc import Iterator

from games.bots.kort_og_lang.bags import FACE, OF_RANK, bag_of, cards_in, minus, rank_counts
from games.bots.kort_og_lang.distance import holds_contract
from games.bots.kort_og_lang.finishing import Layout, finish
from games.bots.kort_og_lang.laying_down import set_gaps
from games.bots.kort_og_lang.spans import Span, span_of, spans
from games.rules.cards import Card, replaced
from games.rules.kort_og_lang.cards import JOKER, RANK, SUIT
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS, MIN_RUN, Contract
from games.rules.kort_og_lang.state import View, is_down
from games.rules.moves import Move

BUDGET = 50_000  # layouts


def way_out(view: View, budget: int = BUDGET) -> list[Move] | None:
    """The moves that empty the hand of the seat in turn, which has drawn."""
    down = is_down(view, view.turn)
    contract = Contract(0, 0) if down else CONTRACTS[view.round]
    if not holds_contract(view.hand, contract, view.options.wrap):
        return None
    return _Search(view, contract, may_lay_off=down or view.round != ALL_AT_ONCE_ROUND, budget=budget).run()


class _Search:
    def __init__(self, view: View, contract: Contract, may_lay_off: bool, budget: int) -> None:
        self.view, self.contract, self.budget, self.wrap = view, contract, budget, view.options.wrap
        self.table = [meld for _, meld in view.melds] if may_lay_off else []
        self.table_runs = tuple(span_of(meld) for meld in self.table if meld.kind == "run")
        self.bag = bag_of(view.hand)
        self.seen: set[Layout] = set()
        self.taken_by_sets = 0
        for meld in self.table:
            if meld.kind == "set":
                self.taken_by_sets |= OF_RANK[next(RANK[card] for card in meld.cards if card != JOKER)]
        self.order = sorted(set(cards_in(self.bag)), key=lambda card: (self._company(card), card))

    def run(self) -> list[Move] | None:
        bag, jokers = self.bag, self.view.hand.count(JOKER)
        for run in (meld for meld in self.table if meld.kind == "run"):
            swaps = bag & span_of(run).faces & ~bag_of(run.cards)
            bag, jokers = minus(bag, swaps), jokers + swaps.bit_count()
        return self._place(Layout(self.table_runs), bag, jokers)

    def _company(self, card: Card) -> int:
        """Roughly how easy the card is to place. Starting with the hardest shows a dead end soonest."""
        near = [run for run in spans(MIN_RUN, self.wrap) if run.faces & FACE[card]]
        in_runs = max((run.faces & self.bag).bit_count() for run in near) if self.contract.runs else 0
        in_sets = (self.bag & OF_RANK[RANK[card]]).bit_count() if self.contract.sets else 0
        return in_runs + in_sets + MIN_RUN * sum(run.suit == SUIT[card] for run in self.table_runs)

    def _place(self, layout: Layout, bag: int, jokers: int) -> list[Move] | None:
        """`bag` and `jokers` are what the layout's runs have left over."""
        if jokers < 0 or layout in self.seen or len(self.seen) >= self.budget:
            return None
        self.seen.add(layout)
        if layout.sets and set_gaps(rank_counts(bag), layout.sets) > jokers:
            return None
        homeless = bag & ~self.taken_by_sets
        for rank in layout.sets:
            homeless &= ~OF_RANK[rank]
        if homeless:
            steps = self._homes(layout, next(card for card in self.order if FACE[card] & homeless))
        elif len(layout.new_runs) < self.contract.runs:
            steps = self._new_runs(layout, self.bag)
        elif len(layout.sets) < self.contract.sets:
            steps = (_with_set(layout, rank) for rank, count in enumerate(rank_counts(self.bag)) if count)
        else:
            return finish(self.view, self.table, layout)
        for following, faces in steps:
            if moves := self._place(following, minus(bag, faces), jokers - (faces & ~bag).bit_count()):
                return moves
        return None

    def _homes(self, layout: Layout, card: Card) -> Iterator[tuple[Layout, int]]:
        """Each layout that finds the card a home, with the faces that this takes from the hand."""
        for runs, faces in self._lengthened(layout.table_runs, card):
            yield layout._replace(table_runs=runs), faces
        for runs, faces in self._lengthened(layout.new_runs, card):
            yield layout._replace(new_runs=tuple(sorted(runs))), faces
        if len(layout.sets) < self.contract.sets:
            yield _with_set(layout, RANK[card])
        if len(layout.new_runs) < self.contract.runs:
            yield from self._new_runs(layout, FACE[card])
        if layout.discard is None:
            yield layout._replace(discard=card), FACE[card]

    def _lengthened(self, runs: tuple[Span, ...], card: Card) -> Iterator[tuple[tuple[Span, ...], int]]:
        for index, run in enumerate(runs):
            for longer in run.reaching(card, self.wrap):
                yield replaced(runs, index, longer), longer.faces & ~run.faces

    def _new_runs(self, layout: Layout, through: int) -> Iterator[tuple[Layout, int]]:
        runs = [run for run in spans(MIN_RUN, self.wrap) if run.faces & through]
        for run in sorted(runs, key=lambda run: (run.faces & ~self.bag).bit_count()):
            yield layout._replace(new_runs=tuple(sorted((*layout.new_runs, run)))), run.faces


def _with_set(layout: Layout, rank: int) -> tuple[Layout, int]:
    return layout._replace(sets=tuple(sorted((*layout.sets, rank)))), 0
