"""Kort og lang in the ledger. Each round has a contract, and costs each player the cards left in their hand."""

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.ledger.house_rules import HouseRulesForm, Preset, number_choice
from games.ledger.kinds import contract_name
from games.ledger.scoring_side import Scoring
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.reading import Json

# The turns are averages of games between `normal` computer players. The seconds guess at a family's pace.
TURNS_A_CARD_DEALT = 1.0, 0.35  # for the table, and more for each player
SECONDS_A_RUMMY_TURN = 15


class KortOgLangRulesForm(HouseRulesForm):
    rounds = forms.TypedMultipleChoiceField(
        label=_("Rounds"),
        coerce=int,
        choices=[(n, format_lazy("{}. {}", n, lazy(contract_name, str)(n))) for n in CONTRACTS],
        widget=forms.CheckboxSelectMultiple,
    )
    decks = forms.TypedChoiceField(
        label=_("Decks"),
        coerce=int,
        empty_value=None,
        required=False,
        choices=[("", _("3, or 4 from six players")), (3, 3), (4, 4)],
        widget=forms.RadioSelect,
    )
    jokers = number_choice(_("Jokers for each deck"), range(2, 5))
    wrap = forms.BooleanField(label=_("Runs go round the corner (Q K A 2 3)"), required=False)
    knock_limit = forms.IntegerField(
        label=_("Knocks for each player in a round"),
        help_text=_("Leave it empty for no limit."),
        min_value=0,
        max_value=99,
        required=False,
    )
    knock_penalty = number_choice(_("Penalty cards for a knock"), range(3))
    joker_points = forms.IntegerField(label=_("What a joker in hand costs"), min_value=0, max_value=100)

    def clean_rounds(self) -> list[int]:
        return sorted(set(self.cleaned_data["rounds"]))


class KortOgLangScoring(Scoring):
    players = KORT_OG_LANG.players
    lowest_wins = KORT_OG_LANG.lowest_wins
    out_score = 0  # a hand that costs nothing is empty
    comes_first = True
    award = _("Best at kort og lang")
    paper_sheet = "kort_og_lang/paper_sheet.html"
    rules_form = KortOgLangRulesForm
    presets = (
        Preset(_("Two rounds"), {"rounds": [1, 4]}),
        Preset(_("Four rounds"), {"rounds": [1, 4, 7, 12]}),
        Preset(_("Full game"), {"rounds": list(CONTRACTS)}),
    )

    def house_rules(self, players: int, options: Json) -> Json:
        return KORT_OG_LANG.house_rules(players, options)

    def form_defaults(self) -> Json:
        return super().form_defaults() | {"decks": ""}

    def rounds(self, options: Json) -> list[int]:
        return list(options.get("rounds", []))

    def round_name(self, number: int) -> str:
        return contract_name(number)

    def cards_dealt(self, number: int) -> int:
        return CONTRACTS[number].cards

    def likely_seconds(self, options: Json, players: int) -> float:
        base, more = TURNS_A_CARD_DEALT
        return sum(map(self.cards_dealt, self.rounds(options))) * (base + more * players) * SECONDS_A_RUMMY_TURN
