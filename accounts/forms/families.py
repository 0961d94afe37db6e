from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.credentials import NewSignInForm
from accounts.forms.fields import NameField
from accounts.models import Family, Role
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
    note = NameField(label=_("Who is it for?"), help_text=_("So that you can tell your invitations apart."))
    role = role_field(_("They join as"), Role.ADULT)


class ClaimForm(forms.Form):
    role = role_field(_("They join as"), Role.ADULT)


class JoinForm(NewSignInForm):
    name = own_name_field()

    field_order = ["name", "username", "password", "email"]

    def __init__(self, *args: Any, needs_name: bool, needs_sign_in: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {
            name: field for name, field in self.fields.items() if (needs_name if name == "name" else needs_sign_in)
        }
