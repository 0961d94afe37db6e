from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.home.box import Box
from games.kort_og_lang.house_rules import contract_name
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.kort_og_lang.melds import Kind, Meld
from games.rules.kort_og_lang.options import Options


class KortOgLangBox(Box):
    blurb = _("Sets, runs and knocking on the table, in twelve rounds.")
    picture = "10S JK QH"
    emblem = "QH"
    rules_template = "kort_og_lang/rules.html"
    stylesheet = "kort_og_lang/pages.css"

    def examples(self) -> dict[str, object]:
        rounds = [
            (number, contract_name(number), contract.cards, ["set"] * contract.sets + ["run"] * contract.runs)
            for number, contract in CONTRACTS.items()
        ]
        return {"sets": SETS, "runs": RUNS, "rounds": rounds}


@dataclass(frozen=True)
class MeldExample:
    kind: Kind
    cards: str
    why: Promise

    @property
    def meld(self) -> Meld:
        return Meld(self.kind, tuple(self.cards.split()))

    @property
    def is_allowed(self) -> bool:
        return self.meld.fault(Options().wrap) is None


SETS = (
    MeldExample("set", "8S 8H 8C", _("Three eights")),
    MeldExample("set", "QD QD JK QS", _("Twins and jokers are welcome")),
    MeldExample("set", "JK JK JK", _("It needs one real card")),
)
RUNS = (
    MeldExample("run", "4H 5H JK 7H 8H", _("The joker is the six")),
    MeldExample("run", "QC KC AC 2C 3C", _("Round the corner")),
    MeldExample("run", "7S 8S 9D 10S JS", _("One card is of another suit")),
)
