"""The solvers' questions, answered by trying everything that the rules allow. Only for small positions."""

from itertools import combinations, product

from games.rules.athlete import ATHLETE
from games.rules.athlete.moves import End
from games.rules.errors import IllegalMove
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, RANK, SUIT, card_of
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, LayDown
from games.rules.kort_og_lang.state import is_down


def fewest_cards_left(state):
    seen, waiting = {state}, [state]
    while waiting:
        state = waiting.pop()
        if not state.hands[state.turn]:
            return 0
        for move in ATHLETE.offers(ATHLETE.view(state, state.turn)):
            if not isinstance(move, End) and (after := ATHLETE.apply(state, move)) not in seen:
                seen.add(after)
                waiting.append(after)
    return min(len(state.hands[state.turn]) for state in seen)


def less(hand, cards):
    hand = list(hand)
    for card in cards:
        hand.remove(card)
    return tuple(hand)


def groups(hand, sizes):
    return sorted({group for size in sizes for group in combinations(sorted(hand), size)})


def melds_of(group, kind, options):
    """Every meld of exactly these cards that may be laid down."""
    real, wild = [card for card in group if card not in options.wilds], [c for c in group if c in options.wilds]
    if not real or (options.joker_limit and len(real) <= len(wild)):
        return []
    orders = {group}
    if kind == "run":
        lows = range(RANK[real[0]] - len(group) + 1, RANK[real[0]] + 1)
        runs = ([card_of(low + place, SUIT[real[0]]) for place in range(len(group))] for low in lows)
        fitting = (run for run in runs if len(set(real)) == len(real) and set(real) <= set(run))
        orders = {
            tuple(card if card in real else next(wilds) for card in run) for run in fitting for wilds in [iter(wild)]
        }
    melds = (Meld(kind, order) for order in sorted(orders))
    return [meld for meld in melds if not meld.fault(options.wrap, options.wilds, len(group))]


def asked_by(contract):
    return [*(("run", size) for size in contract.run_sizes), *(("set", size) for size in contract.set_sizes)]


def lay_downs(hand, asked, options):
    if not asked:
        yield ()
        return
    (kind, size), *others = asked
    for group in groups(hand, range(size, len(hand) - sum(size for _, size in others) + 1)):
        if melds := melds_of(group, kind, options):
            for meld, rest in product(melds, lay_downs(less(hand, group), others, options)):
                yield meld, *rest


def cards_lacking(hand, asked, options):
    """Each meld gets any group of the hand, and as few new cards as will complete it."""
    if not asked:
        return 0
    (kind, size), *others = asked
    needs = ((_to_complete(group, kind, size, options), group) for group in groups(hand, range(len(hand) + 1)))
    return min(need + cards_lacking(less(hand, group), others, options) for need, group in needs if need is not None)


def _to_complete(group, kind, size, options):
    real = [card for card in group if card != JOKER]
    jokers = len(group) - len(real)
    if len({RANK[card] if kind == "set" else SUIT[card] for card in real}) > 1:
        return None
    for length in range(max(size, len(group)), 14):
        enough_real = length > (2 * jokers if options.joker_limit else jokers)
        padded = (*real, *[JOKER] * (length - len(real)))
        if enough_real and (not real or melds_of(padded, kind, options._replace(joker_limit=False))):
            return length - len(group)
    return None


def can_go_out(state):
    seen, waiting, options = set(), [state], state.options
    while waiting:
        state = waiting.pop()
        hand = state.hands[0]
        position = tuple(sorted(hand)), tuple(sorted((meld.kind, _canonical(meld)) for _, meld in state.melds))
        if len(hand) <= 1:
            return True
        if position in seen:
            continue
        seen.add(position)
        moves = [move for move in KORT_OG_LANG.offers(KORT_OG_LANG.view(state, 0)) if not isinstance(move, Discard)]
        if not is_down(state, 0):
            moves = [LayDown(0, melds) for melds in lay_downs(hand, asked_by(state.contract), options)]
        elif options.extra_melds:
            for kind in "set", "run":
                moves += [LayDown(0, melds) for melds in lay_downs(hand, [(kind, options.shortest(kind))], options)]
        for move in moves:
            try:
                waiting.append(KORT_OG_LANG.apply(state, move))
            except IllegalMove:
                assert state.contract.all_at_once
    return False


def _canonical(meld):
    return meld.cards if meld.kind == "run" else tuple(sorted(meld.cards))
