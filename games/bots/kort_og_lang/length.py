"""How long a game is likely to be."""

from games.rules.kort_og_lang.options import Options

TURNS_A_CARD = 1.0, 0.35  # for the table, and more for each player


def likely_turns(options: Options, players: int) -> float:
    base, more = TURNS_A_CARD
    return sum(options.contract(number).cards for number in options.rounds) * (base + more * players)
