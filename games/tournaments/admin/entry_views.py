"""The desk's actions on the field."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import NameField
from accounts.models import Player
from accounts.names import fold
from accounts.services.guests import return_code
from games.ledger.questions import AskingForm
from games.tournaments.admin.base import DeskAction
from games.tournaments.admin.log import mention
from games.tournaments.queries import Progress
from games.tournaments.seating import MAX_PLAYERS
from games.tournaments.services import entries, lifecycle, matches
from games.tournaments.wording import listed


class NamingForm(AskingForm):
    """A typed name is never taken for an existing player without a word."""

    def __init__(self, progress: Progress, data: Any) -> None:
        super().__init__(data)
        self.everybody = progress.tournament.family.players.filter(left_at=None).order_by("name")
        self.entered = {one.player_id for one in progress.entrants.values() if not progress.may_enter(one.player_id)}

    def check_names(self, names: Iterable[str]) -> None:
        typed = set(map(fold, names))
        known = [player for player in self.everybody if fold(player.name) in typed]
        if entered := [player for player in known if player.pk in self.entered]:
            taken = gettext("Already entered: %(names)s. If you mean somebody else, add a surname.")
            raise ValidationError(taken % {"names": listed(entered)})
        if namesakes := _repeated([player.name for player in known]):
            unclear = gettext("The family has several players called %(names)s. Choose from the list instead.")
            raise ValidationError(unclear % {"names": listed(namesakes)})
        if known:
            question = ngettext(
                "The family already knows %(names)s. Send again if it is the same person, or else add a surname.",
                "The family already knows %(names)s. Send again if they are the same people, or else add surnames.",
                len(known),
            )
            self.ask([question % {"names": listed(known)}], about=[player.pk for player in known])


def _repeated(names: list[str]) -> list[str]:
    counts = Counter(map(fold, names))
    return list({fold(name): name for name in reversed(names) if counts[fold(name)] > 1}.values())


class EntrantsForm(NamingForm):
    players = forms.TypedMultipleChoiceField(  # the model field would hand any number to the database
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
        names = [name for name in self.cleaned_data["names"].replace("\ufeff", "").splitlines() if name.strip()]
        if len(names) > MAX_PLAYERS:
            raise ValidationError(gettext("A tournament has room for %(most)d entrants.") % {"most": MAX_PLAYERS})
        for number, name in enumerate(names):
            try:
                names[number] = NameField().clean(name)
            except ValidationError as error:
                raise ValidationError(f"{name[:50]}: {error.messages[0]}") from None
        return names

    def clean(self) -> None:
        if self.errors:
            return
        ticked, names = self.cleaned_data["players"], self.cleaned_data["names"]
        if not (ticked or names):
            raise ValidationError(gettext("Tick a player or write a name."))
        if twice := _repeated([*names, *{fold(player.name): player.name for player in ticked}.values()]):
            text = gettext("On the list more than once: %(names)s. Tell them apart with a surname, or take one out.")
            raise ValidationError(text % {"names": listed(twice)})
        self.check_names(names)


class AddEntrants(DeskAction):
    template_name = "admin/tournaments/entrants.html"

    def make_form(self, data: Any) -> forms.Form:
        form: Any = EntrantsForm(self.progress, data)
        # Somebody who entered by link while this page was open may have been ticked too.
        hidden = [pk for pk in form.entered if not (data and str(pk) in data.getlist("players"))]
        offered = {str(player.pk): player for player in form.everybody.exclude(pk__in=hidden)}
        form.fields["players"].choices = [(pk, player.name) for pk, player in offered.items()]
        form.fields["players"].coerce = offered.get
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


class EntrantAction(DeskAction):
    def at_stake(self) -> object:
        """A substitute may have taken the entry over."""
        return self.entrant.player_id


class Withdraw(EntrantAction):
    template_name = "admin/tournaments/withdraw.html"

    def at_stake(self) -> object:
        table = self.progress.open_table_of(self.entrant)
        return super().at_stake(), table and (table.match.game_id, table.is_touched)

    def make_form(self, data: Any) -> forms.Form:
        form = forms.Form(data)
        if table := self.progress.open_table_of(self.entrant):
            form.fields["leaves_table"] = forms.BooleanField(
                label=gettext("%(table)s starts again without them") % {"table": table.match},
                help_text=gettext("Leave this empty if they are going to finish the game, or if it is well under way."),
                required=False,
            )
        return form

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> str:
        entries.withdraw(self.entrant)
        if data.get("leaves_table") and (table := self.progress.open_table_of(self.entrant)):
            matches.restart_without(table, self.entrant, by=self.organiser)
        return gettext("%(name)s has withdrawn.") % {"name": mention(self.entrant)}


class Rejoin(EntrantAction):
    def perform(self, data: dict[str, Any]) -> str:
        entries.rejoin(self.entrant)
        return gettext("%(name)s is back in the tournament.") % {"name": mention(self.entrant)}


class StrikeOff(EntrantAction):
    def perform(self, data: dict[str, Any]) -> str:
        entries.strike_off(self.entrant)
        return gettext("%(name)s is taken off the list.") % {"name": mention(self.entrant)}


class ShowCode(EntrantAction):
    """For a guest who has signed out, has changed browser or was typed in at the desk."""

    def confirmed(self, form: forms.Form) -> HttpResponse:
        code = return_code(self.entrant.player, by=self.organiser, next_path=self.tournament.occasion_url)
        done = gettext("A sign-in code was shown for %(name)s.") % {"name": mention(self.entrant)}
        self.admin.log_change(self.request, self.tournament, done)
        return TemplateResponse(self.request, "admin/tournaments/code.html", self.get_context_data(code=code))


class SubstituteForm(NamingForm):
    player = forms.ModelChoiceField(
        Player.objects.none(), label=_("From the family and its guests"), required=False, empty_label="–"
    )
    name = NameField(label=_("Or a new name"), required=False)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["player"]) == bool(self.cleaned_data["name"]):
            raise ValidationError(gettext("Either choose a player or write a name."))
        self.check_names([self.cleaned_data.get("name", "")])


class Substitute(EntrantAction):
    template_name = "admin/tournaments/substitute.html"

    def make_form(self, data: Any) -> forms.Form:
        form = SubstituteForm(self.progress, data)
        others = form.everybody.exclude(pk__in={*form.entered, self.entrant.player_id})
        form.fields["player"].queryset = others  # type: ignore[attr-defined]
        return form

    @transaction.atomic
    def perform(self, data: dict[str, Any]) -> str:
        player = data["player"] or entries.players_named(self.tournament.family, [data["name"]])[0]
        entries.substitute(self.entrant, player, by=self.organiser)
        return gettext("%(new)s has taken over from %(old)s.") % {"new": mention(player), "old": mention(self.entrant)}
