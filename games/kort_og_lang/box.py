from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.home.box import Box
from games.kort_og_lang.house_rules import rules_of
from games.rules.kort_og_lang.cards import JOKER, card_of
from games.rules.kort_og_lang.melds import Kind, Meld
from games.rules.kort_og_lang.options import Options
from games.rules.reading import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_EXAMPLE = 7  # more cards do not fit a phone


class KortOgLangBox(Box):
    blurb = _("Sets, runs and knocking on the table.")
    picture = "10S JK QH"
    emblem = "QH"
    rules_template = "kort_og_lang/rules.html"
    stylesheet = "kort_og_lang/pages.css"

    def examples(self, options: Json) -> dict[str, object]:
        rules = rules_of(options)
        rounds = [(number, rules.contract(number)) for number in rules.rounds]
        return {
            "rules": rules,
            "decks_follow_players": "decks" not in options,
            "sets": set_examples(rules),
            "runs": run_examples(rules),
            "rounds": rounds,
            "has_swaps": rules.swap != "none" and bool(_wild(rules)),
            "deals_contract": all(terms.deal == terms.cards for _number, terms in rounds),
            "deals_too_few": any(terms.deal + 1 < terms.cards for _number, terms in rounds),
            "all_at_once": [number for number, terms in rounds if terms.all_at_once],
        }


class MeldExample(NamedTuple):
    meld: Meld
    why: "StrOrPromise"
    is_allowed: bool


def set_examples(rules: Options) -> list[MeldExample]:
    examples = {"8S 8H 8C": _("Three eights")}
    if wild := _wild(rules):
        examples[f"QD QD {wild} QS"] = _("Twins and jokers are welcome")
        if rules.joker_limit:
            examples[f"5S {wild} {wild}"] = _("It needs more real cards than jokers")
        else:
            examples[f"{wild} {wild} {wild}"] = _("It needs one real card")
    return [_judged(rules, "set", cards.split(), why) for cards, why in examples.items()]


def run_examples(rules: Options) -> list[MeldExample]:
    def run(low: int, suit: str, third: str = "") -> list[str]:
        cards = [card_of(low + step, suit) for step in range(min(max(rules.shortest_run, 4), LONGEST_EXAMPLE))]
        return [*cards[:2], third or cards[2], *cards[3:]]

    wild = _wild(rules)
    return [
        _judged(rules, "run", run(3, "H", wild), _("The joker is the six") if wild else _("All in a row")),
        _judged(rules, "run", run(11, "C"), _("Round the corner")),
        _judged(rules, "run", run(6, "S", "9D"), _("One card is of another suit")),
    ]


def _wild(rules: Options) -> str:
    return "2S" if rules.wild_twos else JOKER if rules.jokers else ""


def _judged(rules: Options, kind: Kind, cards: list[str], why: "StrOrPromise") -> MeldExample:
    meld = Meld(kind, tuple(cards))
    has_few_jokers = not rules.joker_limit or meld.is_mostly_real(rules.wilds)
    return MeldExample(meld, why, has_few_jokers and meld.fault(rules.wrap, rules.wilds, len(cards)) is None)


SETS, RUNS = set_examples(Options()), run_examples(Options())  # those of the standard game
