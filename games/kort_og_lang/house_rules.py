"""The contracts by name, and the form for choosing among them and the other house rules."""

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.ledger.house_rules import HouseRulesForm, number_choice
from games.rules.kort_og_lang.contracts import CONTRACTS


def contract_name(round_number: int) -> str:
    sets, runs = CONTRACTS[round_number]
    parts = [
        ngettext("%(count)d set", "%(count)d sets", sets) % {"count": sets} if sets else "",
        ngettext("%(count)d run", "%(count)d runs", runs) % {"count": runs} if runs else "",
    ]
    return " + ".join(filter(None, parts))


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
