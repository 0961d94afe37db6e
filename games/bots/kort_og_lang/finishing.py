"""From a layout that has room for the whole hand to the moves that put it there."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from games.bots.kort_og_lang.spans import Span
from games.bots.kort_og_lang.turn import Turn, share_real_cards
from games.rules.cards import Card
from games.rules.kort_og_lang.cards import JOKER, RANK
from games.rules.kort_og_lang.contracts import MIN_SET
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, LayDown, LayOff, Swap
from games.rules.kort_og_lang.state import View
from games.rules.moves import Move


class Layout(NamedTuple):
    table_runs: tuple[Span, ...]  # as long as they will be
    new_runs: tuple[Span, ...] = ()
    sets: tuple[int, ...] = ()  # the ranks of the new ones
    discard: Card | None = None


def finish(view: View, table: list[Meld], layout: Layout) -> list[Move] | None:
    """The moves, unless the contract would need a joker that only a swap can free, or a joker has nowhere to go."""
    for cores in product(*(run.cores() for run in layout.new_runs)):
        turn = Turn(view.turn, view.hand, table, view.options.wrap)
        if layout.discard:
            turn.hand.remove(layout.discard)
        contract = _contract(turn, layout, cores)
        if contract is None:
            continue
        if contract:
            turn.lay_down(contract)
        _lay_off_the_rest(turn, layout)
        last = [*turn.hand, layout.discard] if layout.discard else turn.hand
        if len(last) <= 1:
            return [*_simplified(turn, len(table)), *(Discard(turn.seat, card) for card in last)]
    return None


def _contract(turn: Turn, layout: Layout, cores: tuple[Span, ...]) -> list[Meld] | None:
    """The shortest melds to lay down. They have first pick of the real cards."""
    hand = Counter(turn.hand)
    melds = []
    for core, run in zip(cores, layout.new_runs, strict=True):
        melds.append(Meld("run", tuple(card if hand[card] else JOKER for card in core.cards)))
        hand -= Counter(core.cards)
        if core != run and set(melds[-1].cards) == {JOKER}:
            return None
    for_runs = Counter(card for run in (*layout.table_runs, *layout.new_runs) for card in run.cards)
    for_runs -= Counter(card for core in cores for card in core.cards)
    for_runs -= Counter(card for meld in turn.melds if meld.kind == "run" for card in meld.cards)
    for rank in layout.sets:
        spare_first = (*(hand - for_runs).elements(), *(hand & for_runs).elements())
        cards = [card for card in spare_first if RANK.get(card) == rank][:MIN_SET]
        melds.append(Meld("set", (*cards, *[JOKER] * (MIN_SET - len(cards)))))
        hand -= Counter(cards)
    if sum(meld.cards.count(JOKER) for meld in melds) > turn.hand.count(JOKER):
        return None
    return share_real_cards(melds, turn.wrap)


def _lay_off_the_rest(turn: Turn, layout: Layout) -> None:
    turn.swap_jokers()
    runs = [index for index, meld in enumerate(turn.melds) if meld.kind == "run"]
    for index, goal in zip(runs, (*layout.table_runs, *layout.new_runs), strict=True):
        if len(turn.melds[index].cards) < goal.length:
            turn.lengthen(index, goal)
    turn.lay_off_real_cards()
    turn.lay_off_jokers()


def _simplified(turn: Turn, first_own: int) -> list[Move]:
    """Lay the melds down at once as they end up, as the last round demands, unless they may need another's joker."""
    if first_own == len(turn.melds) or any(isinstance(move, Swap) and move.meld < first_own for move in turn.moves):
        return turn.moves
    on_others = [move for move in turn.moves if isinstance(move, LayOff) and move.meld < first_own]
    return [LayDown(turn.seat, tuple(turn.melds[first_own:])), *on_others]
