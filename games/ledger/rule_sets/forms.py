"""Choosing a rule set for a game, and what every game's editor of them has in common."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Family
from accounts.names import fold, tidy
from games import catalog
from games.ledger.house_rules import HouseRulesForm, Obstacle, house_rules_form, likely_minutes, table_sizes
from games.ledger.rule_sets.models import RuleSet
from games.ledger.rule_sets.queries import RuleSets
from games.rules.reading import Json

FIELD = "rule_set"


def choosing_form(
    family: Family | None, kind: str, options: Json, data: Any, query: Mapping[str, Any], prefix: str | None = None
) -> HouseRulesForm:
    """The house rules' form, headed by a choice of other rules than `options` to begin from.

    Choosing fetches the page again with the set in its `query`, for the element of the class `rules-<kind>`.
    """
    if not catalog.scoring(kind).rule_set_form:
        return house_rules_form(kind, options, data, prefix)
    choices = RuleSets(family, kind).choices(options)
    key = (query if data is None else data).get(f"{prefix}-{FIELD}" if prefix else FIELD)
    chosen = next((each for each in choices if each.key == key), choices[0])
    form = house_rules_form(kind, chosen.options, data, prefix)
    if data is not None and data.get(form.add_initial_prefix(FIELD), chosen.key) != chosen.key:
        for field in form.fields.values():  # sent before that answer came, so they still tell of another set
            field.disabled = True
    part = f".rules-{kind}"
    fetching = {"hx-get": "", "hx-include": "[name=family]", "hx-select": part, "hx-target": part}
    choice = forms.ChoiceField(
        label=_("Rule set"),
        choices=[(each.key, each.name) for each in choices],
        required=False,
        show_hidden_initial=True,
        error_messages={"invalid_choice": _("That rule set is gone. Choose another.")},
        widget=forms.Select(fetching | {"hx-swap": "outerHTML"}),
    )
    form.fields, form.initial[FIELD] = {FIELD: choice, **form.fields}, chosen.key
    return form


class RuleSetForm(forms.Form):
    """A game adds its fields, `options`, and a `page` that extends this one."""

    page = "rule_sets/edit.html"

    name = forms.CharField(label=_("Name"), max_length=40)
    players = forms.TypedChoiceField(label=_("How many usually play?"), coerce=int)

    def __init__(self, data: Any, rule_set: RuleSet) -> None:
        super().__init__(data, initial={"name": rule_set.name, "players": rule_set.players})
        self.rule_set, self.scoring = rule_set, catalog.scoring(rule_set.kind)
        self.fields["players"].choices = [(n, n) for n in self.scoring.players]  # type: ignore[attr-defined]

    def options(self) -> Json:
        """From the cleaned data."""
        raise NotImplementedError

    def clean_name(self) -> str:
        if not fold(self.cleaned_data["name"]):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return tidy(self.cleaned_data["name"])

    @property
    def mistakes(self) -> list[tuple[Any, Any]]:
        """Those in the rules, each with its field's label."""
        return [(self[name].label, errors[0]) for name, errors in self.errors.items() if name != "name"]

    @cached_property
    def draft(self) -> tuple[int, Json] | None:
        """The players and the rules as they stand in the form, named or not."""
        if not self.is_bound:
            return self.rule_set.players, self.rule_set.options
        return None if self.mistakes else (self.cleaned_data["players"], self.options())

    def obstacle(self) -> Obstacle | None:
        return self.scoring.obstacle(*self.draft) if self.draft else None

    def forecast(self) -> str:
        assert self.draft
        players, options = self.draft
        minutes = likely_minutes(self.rule_set.kind, options, players)
        return gettext("About %(minutes)d minutes for %(players)d players.") % {"minutes": minutes, "players": players}

    def table_sizes(self) -> list[int]:
        assert self.draft
        return table_sizes(self.rule_set.kind, self.draft[1])

    def edited(self) -> RuleSet:
        assert self.draft
        self.rule_set.name = self.cleaned_data["name"]
        self.rule_set.players, self.rule_set.options = self.draft
        return self.rule_set
