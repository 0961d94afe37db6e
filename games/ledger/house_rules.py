"""Forms for the house rules, shared by live tables, the score pad and tournaments."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.ledger.kinds import Kind, contract_name
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.reading import Json
from games.rules.registry import GAMES


def _number_choice(label: Any, numbers: range) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, choices=[(n, n) for n in numbers], widget=forms.RadioSelect)


class HouseRulesForm(forms.Form):
    def options(self) -> Json:
        """The chosen rules, as `games.rules` takes them."""
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


class AthleteRulesForm(HouseRulesForm):
    medals = _number_choice(_("Medals to win"), range(1, 6))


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
    jokers = _number_choice(_("Jokers for each deck"), range(2, 5))
    wrap = forms.BooleanField(label=_("Runs go round the corner (Q K A 2 3)"), required=False)
    knock_limit = forms.IntegerField(
        label=_("Knocks for each player in a round"),
        help_text=_("Leave it empty for no limit."),
        min_value=0,
        max_value=99,
        required=False,
    )
    knock_penalty = _number_choice(_("Penalty cards for a knock"), range(3))
    joker_points = forms.IntegerField(label=_("What a joker in hand costs"), min_value=0, max_value=100)

    def clean_rounds(self) -> list[int]:
        return sorted(set(self.cleaned_data["rounds"]))


def house_rules_form(kind: str, options: Json, data: Any = None, prefix: str | None = None) -> HouseRulesForm:
    """The game's form, showing `options` over the defaults."""
    form = AthleteRulesForm if kind == Kind.ATHLETE else KortOgLangRulesForm
    defaults = GAMES[kind].house_rules(2, {}) | {"decks": ""}
    return form(data, initial=defaults | options, prefix=prefix)


def describe_ruleset(ruleset: str, kind: str) -> str:
    """A game's `ruleset` in the user's language."""
    fields = house_rules_form(kind, {}).fields
    rules = (rule.split("=") for rule in ruleset.split())
    words = {"True": _("yes"), "False": _("no")}
    described = [f"{fields[name].label}: {words.get(value, value.replace(',', ', '))}" for name, value in rules]
    return " · ".join(described) or str(_("Standard rules"))
