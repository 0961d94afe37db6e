"""The house rules as people choose and read them, shared by live tables, the score pad and tournaments."""

from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from games import catalog
from games.rules.reading import Json


class Preset(NamedTuple):
    """House rules that set the length of a game."""

    name: object
    options: Json


def number_choice(label: Any, numbers: range) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, choices=[(n, n) for n in numbers], widget=forms.RadioSelect)


class HouseRulesForm(forms.Form):
    def options(self) -> Json:
        """The chosen rules, as `Scoring.house_rules` takes them."""
        return {name: value for name, value in self.cleaned_data.items() if value is not None}


def house_rules_form(kind: str, options: Json, data: Any = None, prefix: str | None = None) -> HouseRulesForm:
    """The game's form, showing `options` over the defaults."""
    scoring = catalog.scoring(kind)
    return scoring.rules_form(data, initial=scoring.form_defaults() | options, prefix=prefix)


def describe_ruleset(ruleset: str, kind: str) -> str:
    """A game's `ruleset` in the user's language."""
    fields = house_rules_form(kind, {}).fields
    rules = (rule.split("=") for rule in ruleset.split())
    words = {"True": _("yes"), "False": _("no")}
    described = [
        catalog.scoring(kind).describe_rule(name, value)
        or f"{fields[name].label}: {words.get(value, value.replace(',', ', '))}"
        for name, value in rules
    ]
    return " · ".join(described) or str(_("Standard rules"))


def likely_minutes(kind: str, options: Json, players: int) -> int:
    """To the nearest five minutes."""
    scoring, players = catalog.scoring(kind), max(players, 2)
    return max(5, 5 * round(scoring.likely_seconds(scoring.house_rules(players, options), players) / 300))
