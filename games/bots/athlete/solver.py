"""The turn that plays the most cards, using shifts and holes."""

import sys
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from games.bots.athlete.board import CARD, CARD_BITS, FITTING, HOLE, TOP, card_set, members, pile_of
from games.rules.athlete.moves import End, Play, Shift
from games.rules.athlete.state import View
from games.rules.moves import Move

BUDGET = 30_000  # positions
STEPS_WORTH_A_CARD = 8  # how much longer a way may be, for each card it gets rid of, and still be tried first
FROM_HAND = -1


class Node(NamedTuple):
    """A position in the turn, with the step that led to it."""

    hand: int
    piles: list[int]
    steps: int = 0
    parent: "Node | None" = None
    source: int = FROM_HAND
    target: int = 0


class Solution(NamedTuple):
    moves: list[Move]  # the whole turn, with its end
    cards_left: int
    proven: bool  # false if the budget ran out while a better turn might still exist


class Search:
    """Visits the positions that a turn can reach, those with few cards left and a short way there first."""

    def __init__(self, view: View) -> None:
        self.seat = view.turn
        self.nodes = 0
        self._seen: set[tuple[int, ...]] = set()
        self._queue: list[tuple[int, int, Node]] = []
        self._add(card_set(view.hand), [pile_of(pile) for pile in view.piles], 0, None, FROM_HAND, 0)

    @property
    def exhausted(self) -> bool:
        return not self._queue

    def endings(self, budget: int) -> Iterator[Node]:
        """The positions in which a computer player may end the turn: no card in hand can be played."""
        while self._queue and self.nodes < budget:
            node = heappop(self._queue)[2]
            self._add_shifts(node)
            if not self._add_plays(node):
                yield node

    def first_ending(self) -> Node:
        """This needs no budget: the search heads straight for an ending."""
        return next(self.endings(budget=sys.maxsize))

    def moves(self, node: Node) -> list[Move]:
        """The turn that ends at the node."""
        moves: list[Move] = [End(self.seat)]
        while parent := node.parent:
            if node.source == FROM_HAND:
                moves.append(Play(self.seat, CARD[node.piles[node.target] & TOP], node.target))
            else:
                moves += [Shift(self.seat, node.source, node.target)] * (node.steps - parent.steps)
            node = parent
        return moves[::-1]

    def _add_plays(self, node: Node) -> bool:
        hand, piles, steps = node[:3]
        playable = False
        for target, pile in enumerate(piles):
            if cards := hand & FITTING[pile & TOP] if pile else hand:
                playable = True
                for card in members(cards):
                    after = piles.copy()
                    after[target] = pile << CARD_BITS | card
                    self._add(hand ^ 1 << card, after, steps + 1, node, FROM_HAND, target)
        return playable

    def _add_shifts(self, node: Node) -> None:
        piles = node.piles
        tops = [pile & TOP for pile in piles]
        for source, card in enumerate(tops):
            fitting = FITTING[card]
            for target, top in enumerate(tops):
                if fitting >> top & 1:
                    self._add_unstacking(node, source, target)

    def _add_unstacking(self, node: Node, source: int, target: int) -> None:
        """Shift one card, and also the whole pile: each card fits the one it lay on, so the rest can follow."""
        rest, onto, shifted = node.piles[source], node.piles[target], 0
        while FITTING[rest & TOP] >> (onto & TOP) & 1:
            rest, onto, shifted = rest >> CARD_BITS, onto << CARD_BITS | rest & TOP, shifted + 1
            if shifted == 1 or rest == HOLE:
                after = node.piles.copy()
                after[source], after[target] = rest, onto
                self._add(node.hand, after, node.steps + shifted, node, source, target)

    def _add(self, hand: int, piles: list[int], steps: int, parent: Node | None, source: int, target: int) -> None:
        position = (hand, *sorted(piles))
        if position not in self._seen:
            self._seen.add(position)
            self.nodes += 1
            priority = (hand.bit_count() - piles.count(HOLE)) * STEPS_WORTH_A_CARD + steps
            heappush(self._queue, (priority, -self.nodes, Node(hand, piles, steps, parent, source, target)))


def most_cards(view: View, budget: int = BUDGET) -> Solution:
    search = Search(view)
    best, others = search.first_ending(), search.endings(budget)
    while best.hand and (ending := next(others, None)):
        if ending.hand.bit_count() < best.hand.bit_count():
            best = ending
    return Solution(search.moves(best), best.hand.bit_count(), proven=not best.hand or search.exhausted)
