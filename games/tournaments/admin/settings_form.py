"""The form that sets a tournament up."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import chain
from typing import Any

from django import forms
from django.contrib.admin.utils import flatten_fieldsets
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Family
from accounts.queries import members
from games import catalog
from games.ledger.house_rules import HouseRulesForm
from games.ledger.rule_sets.forms import choosing_form
from games.rules.reading import Json
from games.tournaments.models import MIN_ENTRANTS, Format, Tournament
from games.tournaments.models.tournament import default_tie_breaks
from games.tournaments.presets import FAMILY_CUP, SetUp, set_ups
from games.tournaments.queries import Progress
from games.tournaments.seating import MAX_PLAYERS
from games.tournaments.services.lifecycle import fixed_settings
from games.tournaments.wording import TIE_BREAKS

TIE_BREAK_CHOICES = [("", "–"), *((tie_break.value, text.name) for tie_break, text in TIE_BREAKS.items())]


def rules_forms() -> dict[str, HouseRulesForm]:
    """Every game's house rules. They share one form, so a game whose names are taken gets a prefix."""
    found, taken = {}, {field.name for field in Tournament._meta.fields}
    for kind in catalog.GAME_TYPES:
        names = choosing_form(None, kind, {}, None, {}).fields.keys()
        found[kind] = choosing_form(None, kind, {}, None, {}, prefix=kind if names & taken else None)
        taken |= names
    return found


def fieldsets() -> list[Any]:
    """The page for a new tournament folds away all but the first."""
    shape = ["format", ("table_size", "round_count", "advance", "final_size"), ("time_limit", "starts_at")]
    rules = {kind: [field.html_name for field in form] for kind, form in rules_forms().items() if form.fields}
    return [
        (None, {"fields": ["family", ("name", "kind", "expected")], "classes": ["essentials"]}),
        (pgettext_lazy("tournament", "Format"), {"fields": shape}),
        *((_("House rules"), {"fields": rules[kind], "classes": ["game-rules", f"rules-{kind}"]}) for kind in rules),
        (_("At the tables"), {"fields": ["entry_open", "online", "hints", "stand_ins"]}),
        (_("Points and tie-breaks"), {"fields": ["scheme", "tie_breaks"]}),
    ]


class TieBreaksWidget(forms.MultiWidget):
    template_name = "admin/tournaments/tie_breaks_widget.html"

    def __init__(self) -> None:
        super().__init__([forms.Select(choices=TIE_BREAK_CHOICES) for _tie_break in TIE_BREAKS])

    def decompress(self, value: Any) -> list[str]:
        return []


class TieBreaksField(forms.MultiValueField):
    widget = TieBreaksWidget

    def __init__(self, **kwargs: Any) -> None:
        super().__init__([forms.ChoiceField(choices=TIE_BREAK_CHOICES) for _tie_break in TIE_BREAKS], **kwargs)

    def compress(self, data_list: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, data_list)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.compress(data) != list(initial or [])


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    query: Mapping[str, Any] = {}  # of the address, which may ask for a rule set

    expected = forms.IntegerField(
        label=_("Entrants expected"),
        help_text=_("You add them afterwards."),
        min_value=MIN_ENTRANTS,
        max_value=MAX_PLAYERS,
        required=False,
    )
    tie_breaks = TieBreaksField(label=_("Tie-breaks, in order"), required=False, initial=default_tie_breaks)

    class Meta:
        model = Tournament
        fields = ["name"]  # the admin takes the rest from `fieldsets`
        help_texts = {
            "format": _(
                "Fixed rounds mix the field as much as possible. Swiss seats players with those who stand near them. "
                "In a knockout the best of each table go on."
            ),
            "time_limit": _(
                "For each round. When it is up, a table finishes its deal or lap and is ranked as it stands."
            ),
            "online": _("You can switch each table between online and real cards before you publish its round."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.progress = Progress.of(self.instance) if self.instance.pk else None
        for name in {"family", *fixed_settings(self.progress)} if self.progress else ():
            self.fields[name].disabled = True
        families: Any = self.fields["family"]
        self.family = next((one for one in families.queryset if str(one.pk) == str(self["family"].value())), None)
        self.fields["kind"].show_hidden_initial = False  # its default is a function, but gives the same each time
        self.fields["kind"].choices = self._games(families.queryset)  # type: ignore[attr-defined]
        self.rules = {kind: self._rules_form(kind, form.prefix) for kind, form in rules_forms().items()}
        for field in chain.from_iterable(self.rules.values()):
            self.initial[field.html_name], self.fields[field.html_name] = field.initial, copy(field.field)
            self.fields[field.html_name].required = False

    def _rules_form(self, kind: str, prefix: str | None) -> HouseRulesForm:
        usual = self.family.house_rules.get(kind, {}) if self.family else {}
        options = self.instance.options if self.progress and kind == self.instance.kind else usual
        return choosing_form(self.family, kind, options, self.data if self.is_bound else None, self.query, prefix)

    def _games(self, families: Sequence[Family]) -> list[tuple[str, Any]]:
        """An organiser of several families is told whose each game is."""
        families = [self.instance.family] if self.progress else families
        return catalog.choices() + [
            (kind, f"{game.name} ({family})" if len(families) > 1 else game.name)
            for family in families
            for kind, game in catalog.of(family).items()
            if game.own and (not game.retired or kind == self.instance.kind)
        ]

    def clean_round_count(self) -> int:
        count: int = self.cleaned_data["round_count"]
        played = sum(not result.round.is_final for result in self.progress.published) if self.progress else 0
        if count < played and not self.instance.is_knockout:
            raise ValidationError(gettext("Round %(number)d has already been published.") % {"number": played})
        return count

    def clean(self) -> None:
        """Only the chosen game's house rules count."""
        for form in self.rules.values():
            for field in form:
                self.errors.pop(field.html_name, None)
        if kind := self.cleaned_data.get("kind"):
            rules = self.rules.get(kind) or self._rules_form(kind, None)
            if rules.is_valid():
                self.instance.options = rules.options()
                self._check_tables(kind, rules.options())
            self.errors.update({field.html_name: field.errors for field in rules if field.errors})
        expected, final_size = self.cleaned_data.get("expected"), self.cleaned_data.get("final_size")
        if self.cleaned_data.get("format") == Format.FINAL and expected and final_size and final_size > expected:
            self.add_error("final_size", gettext("More would go on to the final than there are entrants."))

    def _check_tables(self, kind: str, options: Json) -> None:
        """A table that falls short of its size is checked when its round is published."""
        scoring, has_final = catalog.scoring(kind), self.cleaned_data.get("format") == Format.FINAL
        for name in ("table_size", "final_size") if has_final else ("table_size",):
            size = self.cleaned_data.get(name, 0)
            if size in scoring.players and (obstacle := scoring.obstacle(size, options)):
                self.add_error(name, obstacle.reason)


class NewTournamentForm(SettingsForm):
    """Begins as the family cup. A preset only fills in the fields, so they alone say what is saved."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound:
            return
        asked_for = kwargs.get("initial", {})
        self.initial.setdefault("expected", self._family_size())
        for set_up, values in self.presets:
            if set_up.occasion is FAMILY_CUP:
                self.initial.update({name: value for name, value in values.items() if name not in asked_for})

    @cached_property
    def presets(self) -> list[tuple[SetUp, Json]]:
        """For the game, rule set and number that the form shows, each with the values that it gives the fields."""
        kind = self["kind"].value()
        if kind not in catalog.of(self.family):
            return []
        rules = self.rules.get(kind) or self._rules_form(kind, None)
        found = []
        for set_up in set_ups(kind, rules.base, self._likely_entrants()):
            length = set_up.game_length.options if set_up.game_length else {}
            found.append((set_up, set_up.settings | {rules.add_prefix(name): length[name] for name in length}))
        return found

    def has_folded_errors(self) -> bool:
        return bool(self.errors.keys() - set(flatten_fieldsets(fieldsets()[:1])))

    def _likely_entrants(self) -> int:
        try:
            return self.fields["expected"].clean(self["expected"].value()) or self._family_size()
        except ValidationError:
            return self._family_size()

    def _family_size(self) -> int:
        return min(max(members(self.family).count() if self.family else 0, MIN_ENTRANTS), MAX_PLAYERS)
