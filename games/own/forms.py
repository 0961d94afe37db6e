from typing import Any

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.names import tidy
from games.definition import HIGHEST_TARGET, MOST_ROUNDS, NAME_LENGTH, Definition, Icon, Wins, is_a_name
from games.ledger.questions import AskingForm


class Length(models.TextChoices):
    """Each but the first is also the name of the field that it needs."""

    OPEN = "open", _("As many rounds as you like")
    ROUNDS = "rounds", _("A fixed number")
    NAMES = "round_names", _("A list of names")
    TARGET = "target", _("Until someone reaches a total")


DETAILS = Length.values[1:]


class GameForm(AskingForm):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    icon = forms.ChoiceField(label=_("Icon"), choices=Icon.choices, widget=forms.RadioSelect)
    wins = forms.ChoiceField(label=_("How is it won?"), choices=Wins.choices, widget=forms.RadioSelect)
    length = forms.ChoiceField(label=_("How long does it go on?"), choices=Length.choices, widget=forms.RadioSelect)
    # With no limits for the browser to check, a field that is hidden cannot hold the form back.
    rounds = forms.IntegerField(label=_("How many rounds?"), required=False)
    round_names = forms.CharField(
        label=_("The rounds' names, one on each line"), required=False, widget=forms.Textarea({"rows": 6})
    )
    target = forms.IntegerField(label=_("The total that ends the game"), required=False)
    counts_for_year = forms.BooleanField(
        label=_("It counts for athlete of the year"),
        help_text=_("Either way it has a table of its own."),
        required=False,
    )
    retired = forms.BooleanField(
        label=_("We no longer play it"), help_text=_("It keeps all its results, but is not offered."), required=False
    )

    def __init__(self, data: Any, definition: Definition | None = None) -> None:
        shown = definition or Definition("")
        details = {"round_names": "\n".join(shown.round_names), "rounds": shown.rounds, "target": shown.target}
        details = {name: value or None for name, value in details.items()}
        length = next((name for name, value in details.items() if value), Length.OPEN)
        super().__init__(data, initial=shown.to_json() | details | {"length": length})
        if definition is None:
            del self.fields["retired"]

    def clean_rounds(self) -> int:
        return self._up_to("rounds", MOST_ROUNDS)

    def clean_target(self) -> int:
        return self._up_to("target", HIGHEST_TARGET)

    def _up_to(self, name: str, most: int) -> int:
        number: int = self.cleaned_data[name] or 0
        if not 1 <= number <= most:
            raise forms.ValidationError(_("Enter a number from 1 to %(most)d."), params={"most": most})
        return number

    def clean_round_names(self) -> tuple[str, ...]:
        names = tuple(filter(None, map(tidy, self.cleaned_data["round_names"].splitlines())))
        if not (1 <= len(names) <= MOST_ROUNDS and all(map(is_a_name, names))):
            problem = _("Write 1 to %(most)d names, each on a line of at most %(length)d letters.")
            raise forms.ValidationError(problem, params={"most": MOST_ROUNDS, "length": NAME_LENGTH})
        return names

    def clean(self) -> None:
        """Only the chosen kind of rounds counts, and none does in a game without totals."""
        has_totals = Definition("", self.cleaned_data.get("wins", "")).has_totals
        for name in DETAILS:
            if not has_totals or name != self.cleaned_data.get("length"):
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)

    @property
    def definition(self) -> Definition:
        given = self.cleaned_data
        names = given.get("round_names", ())
        return Definition(
            name=tidy(given["name"]),
            wins=given["wins"],
            icon=given["icon"],
            rounds=given.get("rounds", len(names)),
            round_names=names,
            target=given.get("target", 0),
            counts_for_year=given["counts_for_year"],
            retired=given.get("retired", False),
        )
