"""The house rules as people read them: contracts, wild cards, card values, and why some rules cannot be played."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.cards import Card
from games.rules.kort_og_lang import obstacles
from games.rules.kort_og_lang.cards import JOKER, RANKS, SUITS, card_of
from games.rules.kort_og_lang.contracts import MIN_RUN, MIN_SET, Terms
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.options import Options

STANDARD_RULES = Options()
CARD_KEYS = (*(rank + SUITS[index % len(SUITS)] for index, rank in enumerate(RANKS)), JOKER)  # one of each kind


class CardValue(NamedTuple):
    cards: list[Card]
    points: int | None  # None where each costs its own number

    @property
    def ranks(self) -> str:
        return " ".join(_("Joker") if card == JOKER else card[:-1] for card in self.cards)


def contract_name(round_number: int, rules: Options = STANDARD_RULES) -> str:
    """Such as `2 sets + 1 run of 7`. Runs go without their length only in a game where all are of five."""
    terms = rules.contract(round_number)
    all_five = all(size == MIN_RUN for each in rules.contracts for size in each.run_sizes)
    sets = (_sets(count, size) for size, count in Counter(terms.set_sizes).items())
    runs = (_runs(count, None if all_five else size) for size, count in Counter(terms.run_sizes).items())
    return " + ".join([*sets, *runs])


class ContractName(NamedTuple):
    """It gets its language only when it is drawn."""

    number: int
    rules: Options

    def __str__(self) -> str:
        return contract_name(self.number, self.rules)


def _sets(count: int, size: int) -> str:
    values = {"count": count, "size": size}
    if size == MIN_SET:
        return ngettext("%(count)d set", "%(count)d sets", count) % values
    return ngettext("%(count)d set of %(size)d", "%(count)d sets of %(size)d", count) % values


def _runs(count: int, size: int | None) -> str:
    values = {"count": count, "size": size}
    if size is None:
        return ngettext("%(count)d run", "%(count)d runs", count) % values
    return ngettext("%(count)d run of %(size)d", "%(count)d runs of %(size)d", count) % values


def sample_melds(terms: Terms) -> list[list[Card]]:
    """Cards that would meet the contract, for its picture."""
    sets = [
        [card_of(-1 - number, SUITS[place % len(SUITS)]) for place in range(size)]  # kings, then queens
        for number, size in enumerate(terms.set_sizes)
    ]
    runs = [
        [card_of(min(2, len(RANKS) - size) + place, SUITS[number % len(SUITS)]) for place in range(size)]  # from the 3
        for number, size in enumerate(terms.run_sizes)
    ]
    return sets + runs


def faces_worn(meld: Meld, wilds: frozenset[Card]) -> list[Card]:
    """For each place of a run that a wild card holds, the card that it stands for. The others are empty."""
    if meld.kind == "set":
        return [""] * len(meld.cards)
    return [face if card in wilds else "" for card, face in zip(meld.cards, meld.stands_for(wilds), strict=True)]


def kinds_of_card(rules: Options) -> list[Card]:
    return [card for card in CARD_KEYS if card != JOKER or rules.jokers]


def card_values(rules: Options) -> list[CardValue]:
    """The cards of this game, grouped by what they cost, the dearest first."""
    by_cost: dict[int, list[Card]] = defaultdict(list)
    for card in kinds_of_card(rules):
        by_cost[rules.cost(card)].append(card)
    plain = [alike[0] for cost, alike in by_cost.items() if [card[:-1] for card in alike] == [str(cost)]]
    values = [CardValue(by_cost[cost], cost) for cost in sorted(by_cost, reverse=True) if by_cost[cost][0] not in plain]
    return [*values, CardValue(plain, None)] if plain else values


def reason(obstacle: obstacles.Obstacle, rules: Options, players: int) -> str:
    terms = rules.contract(obstacle.round)
    values = {"round": obstacle.round, "players": players, "deal": terms.deal, "cards": terms.cards}
    match obstacle.kind:
        case obstacles.Kind.TOO_FEW_CARDS:
            short = _("%(decks)d decks are too few to deal %(deal)d cards to %(players)d players in round %(round)d.")
            advice = _("Use %(enough)d decks.") if obstacle.decks else _("Deal fewer cards, or seat fewer players.")
            return f"{short} {advice}" % (values | {"decks": rules.decks, "enough": obstacle.decks})
        case obstacles.Kind.NO_KNOCKS_FOR_TWO:
            text = _(
                "Round %(round)d takes %(cards)d cards but deals %(deal)d, and at a table of two nobody can knock for "
                "more. Add a player, deal more cards or leave the round out."
            )
        case obstacles.Kind.TOO_FEW_KNOCKS:
            text = _(
                "Round %(round)d takes %(cards)d cards but deals %(deal)d, and the knocks allowed cannot make that "
                "up. Allow more knocks, or deal more cards."
            )
        case obstacles.Kind.HAND_TOO_LARGE:
            text = _(
                "Round %(round)d is laid down all at once, but its sets and runs have no room for %(deal)d cards. "
                "Deal fewer."
            )
    return text % values
