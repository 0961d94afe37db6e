"""From a layout that has room for the whole hand to the moves that put it there."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, permutations, product
from typing import NamedTuple

from games.bots.kort_og_lang.bags import bag_of
from games.bots.kort_og_lang.distance import Sizes, majority
from games.bots.kort_og_lang.sharing import Shape, run_shape, set_shape, share_out
from games.bots.kort_og_lang.spans import Span
from games.bots.kort_og_lang.turn import Turn, share_real_cards
from games.rules.cards import Card
from games.rules.kort_og_lang.cards import JOKER
from games.rules.kort_og_lang.contracts import MAX_RUN, MIN_SET, Terms
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, LayDown, LayOff, Swap
from games.rules.kort_og_lang.state import View, is_down
from games.rules.moves import Move

MOST_PLANS = 1_000  # for one layout; the standard game has at most 729
EXTRA = 0  # in place of a size: the meld is no part of the contract


class Layout(NamedTuple):
    table_runs: tuple[Span, ...]  # as long as they will be
    new_runs: tuple[Span, ...] = ()
    sets: tuple[int, ...] = ()  # the ranks of the new ones
    discard: Card | None = None
    set_sizes: Sizes = ()  # one for each of `sets`
    run_sizes: Sizes = ()  # those that the new runs began with, in no order of theirs


class _Plan(NamedTuple):
    """How the layout's new melds are first laid, runs before sets."""

    contract: list[Shape]
    extras: list[Shape]
    goals: list[Span]  # what the runs among them grow into


def still_asked(view: View) -> Terms:
    """What the seat in turn has yet to lay down."""
    return Terms() if is_down(view, view.turn) else view.contract


def finish(view: View, table: list[Meld], layout: Layout) -> list[Move] | None:
    """The moves, unless the new melds cannot be laid before the swaps, or a joker has nowhere to go."""
    options, hand = view.options, sorted(view.hand)
    if layout.discard:
        hand.remove(layout.discard)
    # Sets should leave alone the cards that runs have places for.
    wanted = Counter(card for run in (*layout.table_runs, *layout.new_runs) for card in run.cards)
    wanted -= Counter(card for meld in table if meld.kind == "run" for card in _settled(meld, options.swap))
    held = Counter(hand)
    spare_first = [*(held - wanted).elements(), *(held & wanted).elements()]
    for plan in islice(_plans(view, layout), MOST_PLANS):
        melds = _melds(view, plan, spare_first)
        if melds is None:
            continue
        turn = Turn(view.turn, hand, table, options.wrap, options.swap)
        _lay(turn, melds[: len(plan.contract)], melds[len(plan.contract) :], [*layout.table_runs, *plan.goals], wanted)
        turn.lay_off_jokers(mostly_real=options.joker_limit and still_asked(view).all_at_once)
        last = [*turn.hand, layout.discard] if layout.discard else turn.hand
        if len(last) <= 1:
            return [*_simplified(turn, len(table), options.joker_limit), *(Discard(turn.seat, card) for card in last)]
        if options.joker_limit:
            break  # there are many plans, and they all leave the same jokers over
    return None


def _settled(run: Meld, swap: str) -> tuple[Card, ...]:
    """The places of a run on the table that have no use for a card."""
    return run.stands_for() if swap == "none" else run.cards


def _plans(view: View, layout: Layout) -> Iterator[_Plan]:
    contract, runs = still_asked(view), layout.new_runs
    set_sizes = layout.set_sizes or (MIN_SET,) * len(layout.sets)
    sets = list(map(set_shape, layout.sets, set_sizes))
    set_roles = [
        roles
        for roles in _roles(contract.set_sizes, len(sets))
        if all((role or MIN_SET) == size for role, size in zip(roles, set_sizes, strict=True))
    ]
    for run_roles in _roles(contract.run_sizes, len(runs)):
        ordered = sorted(zip(runs, run_roles, strict=True), key=lambda each: each[1] == EXTRA)
        cores = [_cores(view, run, role or view.options.shortest_run) for run, role in ordered]
        for chosen, roles in product(islice(product(*cores), MOST_PLANS), set_roles):
            asked = [shape for shape, role in zip(sets, roles, strict=True) if role]
            extra = [shape for shape, role in zip(sets, roles, strict=True) if not role]
            goals = [run for run, _ in ordered]
            yield _Plan([*chosen[: contract.runs], *asked], [*chosen[contract.runs :], *extra], goals)


def _roles(asked: Sizes, melds: int) -> list[Sizes]:
    """Each way to give the contract's sizes to some of so many melds."""
    if melds == len(asked) and len(set(asked)) <= 1:
        return [asked]
    ways = (dict(zip(places, asked, strict=True)) for places in permutations(range(melds), len(asked)))
    return sorted({tuple(way.get(place, EXTRA) for place in range(melds)) for way in ways}, reverse=True)


def _cores(view: View, run: Span, size: int) -> list[Shape]:
    """The parts of a run that may be laid first. Under the limit on jokers a longer one may do where no short does."""
    if not view.options.joker_limit:
        return list(map(run_shape, run.cores(size)))
    bag = bag_of(view.hand)
    shortest = max(size, run.length) if still_asked(view).all_at_once else size
    cores = (core for length in range(shortest, MAX_RUN + 1) for core in run.cores(length))
    possible = (core for core in cores if (core.faces & bag).bit_count() >= majority(core.length))
    return list(map(run_shape, sorted(possible, key=lambda core: (core.faces & ~bag).bit_count())))


def _melds(view: View, plan: _Plan, cards: list[Card]) -> list[Meld] | None:
    """The contract has first pick of the real cards, since it must do with the jokers in hand."""
    shapes, limit = plan.contract + plan.extras, view.options.joker_limit
    melds = share_out(cards, shapes, (majority(shape.size) if limit else bool(plan.extras) for shape in shapes))
    if melds is None or sum(meld.cards.count(JOKER) for meld in melds[: len(plan.contract)]) > cards.count(JOKER):
        return None
    # A run of nothing but jokers becomes whichever run its borrowed card makes it, so it cannot grow as planned.
    runs = (meld for meld in melds if meld.kind == "run")
    if any(
        set(run.cards) == {JOKER} and len(run.cards) < goal.length for run, goal in zip(runs, plan.goals, strict=True)
    ):
        return None
    return share_real_cards(melds, view.options.wrap)


def _lay(turn: Turn, contract: list[Meld], extras: list[Meld], goals: list[Span], wanted: Counter[Card]) -> None:
    """Everything but the spare jokers."""
    if contract:
        turn.lay_down(contract)
    for_extras = Counter(card for meld in extras for card in meld.cards)
    turn.swap_in("run", keep=for_extras)
    laid = Counter(move.card for move in turn.moves if isinstance(move, Swap))
    laid.update(card for meld in contract + extras if meld.kind == "run" for card in meld.cards)
    turn.swap_in("set", keep=for_extras + (wanted - laid))
    if extras:
        turn.lay_down(extras)
    runs = [index for index, meld in enumerate(turn.melds) if meld.kind == "run"]
    for index, goal in zip(runs, goals, strict=True):
        if len(turn.melds[index].cards) < goal.length:
            turn.lengthen(index, goal)
    turn.lay_off_real_cards()


def _simplified(turn: Turn, first_own: int, joker_limit: bool) -> list[Move]:
    """Lay the melds down as they end up, as an all-at-once round demands, unless the way there is needed."""
    own = turn.melds[first_own:]
    swapped = any(isinstance(move, Swap) and move.meld < first_own for move in turn.moves)
    if not own or swapped or (joker_limit and not all(meld.is_mostly_real() for meld in own)):
        return turn.moves
    final = iter(own)
    laid = [
        LayDown(turn.seat, tuple(islice(final, len(move.melds)))) for move in turn.moves if isinstance(move, LayDown)
    ]
    return [*laid, *(move for move in turn.moves if isinstance(move, LayOff) and move.meld < first_own)]
