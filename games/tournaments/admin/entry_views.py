"""The desk's actions on the field."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import NameField
from accounts.models import Player
from games.tournaments.admin.base import DeskAction
from games.tournaments.admin.log import mention
from games.tournaments.models import Tournament
from games.tournaments.queries.results import TableResult
from games.tournaments.seating import MAX_PLAYERS
from games.tournaments.services import entries, lifecycle, matches


def _not_entered(tournament: Tournament) -> Any:
    return tournament.family.players.filter(left_at=None).exclude(entries__tournament=tournament).order_by("name")


class EntrantsForm(forms.Form):
    players = forms.ModelMultipleChoiceField(
        Player.objects.none(),
        label=_("From the family and its guests"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    names = forms.CharField(
        label=_("Other names"),
        help_text=_("One on each line. A new name becomes a guest who plays with real cards."),
        max_length=100 * MAX_PLAYERS,
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean_names(self) -> list[str]:
        names = [name for name in re.split(r"[\n\r,;\ufeff]", self.cleaned_data["names"]) if name.strip()]
        if len(names) > MAX_PLAYERS:
            raise ValidationError(gettext("A tournament has room for %(most)d entrants.") % {"most": MAX_PLAYERS})
        for number, name in enumerate(names):
            try:
                names[number] = NameField().clean(name)
            except ValidationError as error:
                raise ValidationError(f"{name[:50]}: {error.messages[0]}") from None
        return names

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["players"] or self.cleaned_data["names"]):
            raise ValidationError(gettext("Tick a player or write a name."))


class AddEntrants(DeskAction):
    template_name = "admin/tournaments/entrants.html"

    def make_form(self, data: Any) -> forms.Form:
        form: Any = EntrantsForm(data)
        # Somebody who entered by link while this page was open may have been ticked too.
        everybody = self.tournament.family.players.filter(left_at=None).order_by("name")
        form.fields["players"].queryset = everybody if data else _not_entered(self.tournament)
        return form  # type: ignore[no-any-return]

    def perform(self, data: dict[str, Any]) -> str:
        added = entries.enter_with_names(self.tournament, data["players"], data["names"])
        if not added:
            return gettext("They had all entered already.")
        return gettext("Entered: %(names)s.") % {"names": mention(*added)}


class ChangeLink(DeskAction):
    def perform(self, data: dict[str, Any]) -> str:
        change = self.request.POST.get("change")
        if change == "renew":
            lifecycle.renew_entry_link(self.tournament)
            return gettext("There is a new entry link. The old one no longer works.")
        lifecycle.set_entry_open(self.tournament, change == "open")
        return gettext("Entry is open.") if change == "open" else gettext("Entry is closed.")


class Withdraw(DeskAction):
    template_name = "admin/tournaments/withdraw.html"

    def open_table(self) -> TableResult | None:
        table = self.progress.table_of(self.entrant)
        return table if table and table.is_playing and self.entrant.player in table.players else None

    def make_form(self, data: Any) -> forms.Form:
        form = forms.Form(data)
        if table := self.open_table():
            form.fields["leaves_table"] = forms.BooleanField(
                label=gettext("%(table)s starts again without them") % {"table": table.match},
                help_text=gettext("Leave this empty if they are going to finish the game, or if it is well under way."),
                required=False,
            )
        return form

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> str:
        entries.withdraw(self.entrant)
        if data.get("leaves_table") and (table := self.open_table()):
            absent = {self.entrant.pk, *(seat.entrant.pk for seat in table.seats if seat.chair.no_show)}
            matches.restart(table.match, online=table.match.online, absent=absent, by=self.organiser)
        return gettext("%(name)s has withdrawn.") % {"name": mention(self.entrant)}


class Rejoin(DeskAction):
    def perform(self, data: dict[str, Any]) -> str:
        entries.rejoin(self.entrant)
        return gettext("%(name)s is back in the tournament.") % {"name": mention(self.entrant)}


class SubstituteForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.none(), label=_("From the family and its guests"), required=False, empty_label="–"
    )
    name = NameField(label=_("Or a new name"), required=False)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["player"]) == bool(self.cleaned_data["name"]):
            raise ValidationError(gettext("Either choose a player or write a name."))


class Substitute(DeskAction):
    template_name = "admin/tournaments/substitute.html"

    def make_form(self, data: Any) -> forms.Form:
        form = SubstituteForm(data)
        form.fields["player"].queryset = _not_entered(self.tournament)  # type: ignore[attr-defined]
        return form

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> str:
        player = data["player"] or entries.players_named(self.tournament.family, [data["name"]])[0]
        entries.substitute(self.entrant, player, by=self.organiser)
        return gettext("%(new)s has taken over from %(old)s.") % {"new": mention(player), "old": mention(self.entrant)}
