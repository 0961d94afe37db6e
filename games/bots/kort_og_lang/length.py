"""How long a game is likely to be, by a fit to rounds between `normal` computer players under random rules."""

from games.rules.kort_og_lang.cards import SUITS
from games.rules.kort_og_lang.contracts import Terms
from games.rules.kort_og_lang.options import Options

TURNS_A_CARD = 1.0, 0.35  # of a standard contract: for the table, and more for each player

# Powers of the ratio between the deal and the contract. The cards beyond the contract must be got rid of too.
LARGE_DEAL = 0.8
LARGE_DEAL_WITH_RUNS = 0.45
LARGE_DEAL_ALL_AT_ONCE = 0.65
LARGE_DEAL_WITH_EXTRA_MELDS = -0.55
SHORT_DEAL = -0.4

WILD_CARDS = -0.85  # a power of their number in a deck, plus two
NO_WRAP = 1.2
JOKER_LIMIT = 1.07


def likely_turns(options: Options, players: int) -> float:
    base, more = TURNS_A_CARD
    wilds = options.jokers + len(SUITS) * options.wild_twos
    pace: float = ((wilds + 2) / (Options().jokers + 2)) ** WILD_CARDS * (JOKER_LIMIT if options.joker_limit else 1)
    return (base + more * players) * pace * sum(_work(options, options.contract(number)) for number in options.rounds)


def _work(options: Options, terms: Terms) -> float:
    """As so many cards of a standard contract."""
    power = SHORT_DEAL
    if terms.deal > terms.cards:
        power = LARGE_DEAL + LARGE_DEAL_WITH_RUNS * bool(terms.runs)
        power += LARGE_DEAL_ALL_AT_ONCE * terms.all_at_once + LARGE_DEAL_WITH_EXTRA_MELDS * options.extra_melds
    work: float = terms.cards * (terms.deal / terms.cards) ** power
    return work * NO_WRAP if terms.runs and not options.wrap else work
