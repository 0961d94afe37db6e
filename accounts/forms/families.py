from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import queries
from accounts.forms.credentials import NewSignInForm
from accounts.forms.fields import NameField
from accounts.models import Family, Invitation, Player, Role
from accounts.services.families import DEFAULT_TIME_ZONE


@cache
def time_zones() -> dict[str, str]:
    return {zone: zone.replace("_", " ") for zone in sorted(available_timezones() - {"localtime", "Factory"})}


def role_field(label: Any, initial: str) -> forms.ChoiceField:
    choices = [(role.value, role.label) for role in (Role.CHILD, Role.ADULT)]
    return forms.ChoiceField(label=label, choices=choices, initial=initial, widget=forms.RadioSelect)


def own_name_field() -> NameField:
    return NameField(
        label=_("Your name"),
        help_text=_("What the others call you at the table."),
        widget=forms.TextInput({"autocomplete": "given-name", "data-suggests-username": True}),
    )


def name_in_use(player: Player) -> ValidationError:
    complaint = _("%(family)s already has a player called %(name)s. If this is someone else, add an initial.")
    return ValidationError(complaint % {"family": player.family.name, "name": player.name})


class NewFamilyForm(forms.Form):
    family = NameField(label=_("The family's name"), max_length=60)
    name = own_name_field()
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else DEFAULT_TIME_ZONE


class FounderForm(NewFamilyForm, NewSignInForm):
    field_order = ["family", "name", "username", "password", "email"]


class FamilyForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("The family's name"), max_length=60)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), help_text=_("It decides which day and year a game belongs to."), choices=time_zones
    )

    class Meta:
        model = Family
        fields = ["name", "time_zone"]


class InviteForm(forms.Form):
    """For someone new. If the family has a player by that name, `namesake` is the one to offer instead."""

    note = NameField(label=_("Who is it for?"), help_text=_("So that you can tell your invitations apart."))
    role = role_field(_("They join as"), Role.ADULT)

    def __init__(self, *args: Any, family: Family | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.family = family
        self.namesake: Player | None = None

    def clean_note(self) -> str:
        name: str = self.cleaned_data["note"]
        self.namesake = queries.player_called(self.family, name) if self.family else None
        if self.namesake:
            raise name_in_use(self.namesake)
        return name


class ClaimForm(forms.Form):
    role = role_field(_("They join as"), Role.ADULT)

    def __init__(self, *args: Any, player: Player | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if player and not player.is_guest:
            self.initial = {"role": player.role, **self.initial}
        if player and player.role == Role.ADULT:
            self.fields["role"] = forms.CharField(disabled=True, widget=forms.HiddenInput)


class JoinForm(NewSignInForm):
    """Given the invitation, a name that the family already has is either `claimed` or refused."""

    name = own_name_field()

    field_order = ["name", "username", "password", "email"]

    def __init__(
        self, *args: Any, needs_name: bool, needs_sign_in: bool, invitation: Invitation | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.invitation = invitation
        self.claimed: Player | None = None
        self.fields = {
            name: field for name, field in self.fields.items() if (needs_name if name == "name" else needs_sign_in)
        }

    def clean(self) -> dict[str, Any] | None:
        invitation, name = self.invitation, self.cleaned_data.get("name")
        if invitation and name and (namesake := queries.player_called(invitation.family, name)):
            # An adult could merge the two a minute later, so taking the player over gives them nothing more.
            if invitation.role == Role.ADULT and queries.may_be_claimed(namesake) and self._says_they_are(namesake):
                self.claimed = namesake
            else:
                self.add_error("name", name_in_use(namesake))
        return super().clean()

    def _says_they_are(self, player: Player) -> bool:
        """Adds the box to tick. It is named for the player, so that a tick cannot pass on to another name."""
        box = f"is_player_{player.pk}"
        label = _("I am that %(name)s, and their games are mine") % {"name": player.name}
        self.fields[box] = forms.BooleanField(label=label, required=False)
        self.order_fields(["name", box])
        return bool(self[box].data)


class GuestForm(forms.Form):
    """A visitor's name. Given the family, it shows someone who already plays there the way in as themselves."""

    name = NameField(label=_("Your name"), widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}))

    template_name = "accounts/guest_form.html"

    def __init__(
        self, *args: Any, request: HttpRequest | None = None, family: Family | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.family = request, family
        self.namesake: Player | None = None

    def clean(self) -> dict[str, Any] | None:
        name = self.cleaned_data.get("name")
        known = queries.player_called(self.family, name) if self.family and name else None
        if known and known.left_at is None:
            self.namesake = known
            taken = _("%(name)s already plays with %(family)s. If you are someone else, add your surname.")
            self.add_error("name", taken % {"name": known.name, "family": known.family.name})
        return super().clean()
