"""How good it is to end a turn in a position: what it keeps, and what it leaves the next player."""

from games.bots.athlete.board import FITTING, HOLE, TOP, card_set, members
from games.bots.athlete.solver import Node
from games.rules.athlete.cards import DECK
from games.rules.athlete.state import View

# In medals: one's own chance next turn less the next player's, by a least-squares fit to self-play.
CARD_KEPT = -0.08
KEPT_PAIR_FITS = 0.06
UNSEEN_FITS_KEPT = 0.4
TOPS_FIT = -0.75  # a whole pile can follow its top card, so this is a hole for the taking
HOLE_LEFT = -0.2  # the stock fills it with who knows what
UNSEEN_FITS_A_TOP = -0.3
UNSEEN_FITS_TWO_TOPS = -1.2  # such a card makes a hole


def unseen_cards(view: View) -> int:
    """The cards in other hands and in the stock."""
    return card_set(DECK) & ~card_set(view.hand) & ~card_set(card for pile in view.piles for card in pile)


def outlook(ending: Node, unseen: int) -> float:
    def share(cards: int) -> float:
        return (cards & unseen).bit_count() / (unseen.bit_count() or 1)

    tops = [pile & TOP for pile in ending.piles if pile != HOLE]
    fit_one = fit_two = 0
    for top in tops:
        fit_two |= fit_one & FITTING[top]
        fit_one |= FITTING[top]
    tops_fit = any(fit_one >> top & 1 for top in tops)
    left = (
        HOLE_LEFT * ending.piles.count(HOLE)
        + UNSEEN_FITS_A_TOP * share(fit_one)
        + (TOPS_FIT if tops_fit else UNSEEN_FITS_TWO_TOPS * share(fit_two))
    )
    kept = sum(
        CARD_KEPT
        + KEPT_PAIR_FITS * (FITTING[card] & ending.hand).bit_count() / 2
        + UNSEEN_FITS_KEPT * share(FITTING[card])
        for card in members(ending.hand)
    )
    return left + kept
