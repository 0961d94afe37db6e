"""The solvers' questions, answered by trying everything that the rules allow. Only for small positions."""

from itertools import combinations, product

from games.rules.athlete import ATHLETE
from games.rules.athlete.moves import End
from games.rules.errors import IllegalMove
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.cards import JOKER, RANK, SUIT, card_of
from games.rules.kort_og_lang.contracts import CONTRACTS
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


def melds_of(group, kind, wrap):
    """Every meld of exactly these cards."""
    real = [card for card in group if card != JOKER]
    if not real:
        return []
    orders = [group]
    if kind == "run":
        lows = range(RANK[real[0]] - len(group) + 1, RANK[real[0]] + 1)
        runs = ([card_of(low + place, SUIT[real[0]]) for place in range(len(group))] for low in lows)
        orders = [tuple(card if card in real else JOKER for card in run) for run in runs]
    melds = (Meld(kind, order) for order in orders if sorted(order) == sorted(group))
    return [meld for meld in melds if not meld.fault(wrap)]


def kinds_of(contract):
    return ["run"] * contract.runs + ["set"] * contract.sets


def lay_downs(hand, kinds, wrap):
    if not kinds:
        yield ()
        return
    for group in groups(hand, range(3, len(hand) + 1)):
        if melds := melds_of(group, kinds[0], wrap):
            for meld, rest in product(melds, lay_downs(less(hand, group), kinds[1:], wrap)):
                yield meld, *rest


def cards_lacking(hand, kinds, wrap):
    """Each meld gets any group that more cards could complete; one with only jokers must leave room for a real card."""
    if not kinds:
        return 0
    size = 5 if kinds[0] == "run" else 3
    return min(
        size - len(group) + cards_lacking(less(hand, group), kinds[1:], wrap)
        for group in groups(hand, range(size + 1))
        if melds_of(group + (JOKER,) * (size - len(group)), kinds[0], wrap)
        or (set(group) <= {JOKER} and len(group) < size)
    )


def can_go_out(state):
    seen, waiting = set(), [state]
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
            kinds = kinds_of(CONTRACTS[state.round])
            moves = [LayDown(0, melds) for melds in lay_downs(hand, kinds, state.options.wrap)]
        for move in moves:
            try:
                waiting.append(KORT_OG_LANG.apply(state, move))
            except IllegalMove:
                assert state.round == 12
    return False


def _canonical(meld):
    return meld.cards if meld.kind == "run" else tuple(sorted(meld.cards))
