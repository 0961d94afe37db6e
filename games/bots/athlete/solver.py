"""The turn that plays the most cards, using shifts, holes and free plays."""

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
STEPS_WORTH_A_FREE_PLAY = 12  # more than a card, which it can still get rid of when all else is done
FROM_HAND = -1


class Node(NamedTuple):
    """A position in the turn, with the step that led to it."""

    hand: int
    piles: list[int]
    steps: int = 0
    parent: "Node | None" = None
    source: int = FROM_HAND
    target: int = 0
    free_plays: int = 0  # those left


class Solution(NamedTuple):
    moves: list[Move]  # the whole turn, with its end
    cards_left: int
    proven: bool  # false if the budget ran out while a better turn might still exist


class Search:
    """Visits the positions that a turn can reach, those with few cards left and a short way there first."""

    def __init__(self, view: View, most_shifts: int = sys.maxsize) -> None:
        self.seat = view.turn
        self._cards, self._most_shifts = len(view.hand), most_shifts
        self.nodes = 0
        self._seen: set[tuple[int, ...]] = set()
        self._queue: list[tuple[int, int, Node]] = []
        self._add(card_set(view.hand), [pile_of(pile) for pile in view.piles], 0, None, FROM_HAND, 0, view.free_plays)

    @property
    def exhausted(self) -> bool:
        return not self._queue

    def endings(self, budget: int) -> Iterator[Node]:
        """The positions in which a computer player may end the turn: no card in hand can be played."""
        while self._queue and self.nodes < budget:
            node = heappop(self._queue)[2]
            self._add_shifts(node)
            playable = self._add_plays(node)
            if node.free_plays:
                self._add_free_plays(node)
            if not playable:
                yield _with_free_plays_spent(node) if node.free_plays else node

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
                    self._add(hand ^ 1 << card, after, steps + 1, node, FROM_HAND, target, node.free_plays)
        return playable

    def _add_free_plays(self, node: Node) -> None:
        """Only those that another card can follow at once. Any other can as well wait."""
        hand, piles, steps = node[:3]
        tops = sum(1 << (pile & TOP) for pile in piles if pile)
        for target, pile in enumerate(piles):
            followers = hand | tops & ~(1 << (pile & TOP))
            for card in members(hand & ~FITTING[pile & TOP] if pile else 0):
                if FITTING[card] & followers:
                    after = piles.copy()
                    after[target] = pile << CARD_BITS | card
                    self._add(hand ^ 1 << card, after, steps + 1, node, FROM_HAND, target, node.free_plays - 1)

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
        left = self._most_shifts - node.steps + self._cards - node.hand.bit_count()
        while FITTING[rest & TOP] >> (onto & TOP) & 1 and shifted < left:
            rest, onto, shifted = rest >> CARD_BITS, onto << CARD_BITS | rest & TOP, shifted + 1
            if shifted == 1 or rest == HOLE:
                after = node.piles.copy()
                after[source], after[target] = rest, onto
                self._add(node.hand, after, node.steps + shifted, node, source, target, node.free_plays)

    def _add(
        self, hand: int, piles: list[int], steps: int, parent: Node | None, source: int, target: int, free: int
    ) -> None:
        position = (hand, free, *sorted(piles))
        if position not in self._seen:
            self._seen.add(position)
            self.nodes += 1
            priority = (hand.bit_count() - piles.count(HOLE)) * STEPS_WORTH_A_CARD + steps
            if free:
                priority -= free * STEPS_WORTH_A_FREE_PLAY
            heappush(self._queue, (priority, -self.nodes, Node(hand, piles, steps, parent, source, target, free)))


def _with_free_plays_spent(node: Node) -> Node:
    """The loneliest cards go, if possible on a pile that the next player could otherwise shift away."""
    while node.hand:
        hand, tops = node.hand, [pile & TOP for pile in node.piles]
        fitting = [(card, at) for at, top in enumerate(tops) for card in members(hand & FITTING[top])]
        if fitting:
            card, target = fitting[0]
        elif node.free_plays:
            card = min(members(hand), key=lambda card: (FITTING[card] & hand).bit_count())
            target = max(range(len(tops)), key=lambda at: sum(FITTING[tops[at]] >> top & 1 for top in tops))
        else:
            break
        piles = node.piles.copy()
        piles[target] = piles[target] << CARD_BITS | card
        node = Node(hand ^ 1 << card, piles, node.steps + 1, node, FROM_HAND, target, node.free_plays - (not fitting))
    return node


def most_cards(view: View, budget: int = BUDGET, most_shifts: int = sys.maxsize) -> Solution:
    search = Search(view, most_shifts)
    best, others = search.first_ending(), search.endings(budget)
    while best.hand and (ending := next(others, None)):
        if ending.hand.bit_count() < best.hand.bit_count():
            best = ending
    return Solution(search.moves(best), best.hand.bit_count(), proven=not best.hand or search.exhausted)
