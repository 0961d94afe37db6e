"""Why a set of house rules cannot be played at a table of some size. The pages put it into words."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.kort_og_lang.cards import SUITS, deck
from games.rules.kort_og_lang.contracts import MAX_RUN, Terms
from games.rules.kort_og_lang.options import DECKS, FEWEST_LEFT_BY_A_DEAL, Options, read_any_table
from games.rules.reading import Json


class Kind(StrEnum):
    TOO_FEW_CARDS = "too_few_cards"
    NO_KNOCKS_FOR_TWO = "no_knocks_for_two"  # the hand must grow, but one has discarded and the other is in turn
    TOO_FEW_KNOCKS = "too_few_knocks"  # the hand must grow by more than the limit on knocks allows
    HAND_TOO_LARGE = "hand_too_large"  # the melds must take the whole hand, and have no room for it


class Obstacle(NamedTuple):
    kind: Kind
    round: int  # the first that it spoils
    decks: int | None = None  # the fewest that are enough for every deal, where more decks help


def obstacle(players: int, options: Json) -> Obstacle | None:
    """Raises `Malformed` for options that are no house rules at all."""
    rules = read_any_table(options, players)
    if number := _first_short_deal(rules, players):
        enough = (decks for decks in DECKS if not _first_short_deal(rules._replace(decks=decks), players))
        return Obstacle(Kind.TOO_FEW_CARDS, number, next(enough, None))
    for number in rules.rounds:
        if kind := _out_of_reach(rules, rules.contract(number), players):
            return Obstacle(kind, number)
    return None


def _first_short_deal(rules: Options, players: int) -> int | None:
    short = (number for number in rules.rounds if rules.cards_left_by_deal(number, players) < FEWEST_LEFT_BY_A_DEAL)
    return next(short, None)


def _out_of_reach(rules: Options, terms: Terms, players: int) -> Kind | None:
    missing = terms.cards - terms.deal - 1  # the card just drawn may be melded too
    if missing > 0 and players == 2:
        return Kind.NO_KNOCKS_FOR_TWO
    if rules.knock_limit is not None and missing > rules.knock_limit * (1 + rules.knock_penalty):
        return Kind.TOO_FEW_KNOCKS
    if terms.all_at_once and terms.deal > _room(rules, terms):
        return Kind.HAND_TOO_LARGE
    return None


def _room(rules: Options, terms: Terms) -> int:
    """The most cards that the contract's melds can hold."""
    real = terms.sets * rules.decks * len(SUITS)
    wilds = sum(card in rules.wilds for card in deck(rules.decks, rules.jokers)) if terms.sets else 0
    return terms.runs * MAX_RUN + real + (min(wilds, real - terms.sets) if rules.joker_limit else wilds)
