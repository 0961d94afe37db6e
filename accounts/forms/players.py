from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import queries
from accounts.forms.credentials import NewSignInForm
from accounts.forms.families import role_field
from accounts.forms.fields import NameField
from accounts.models import Avatar, Colour, Family, Player, Role


class BirthDateField(forms.DateField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Birth date (optional)"),
            help_text=_("Only used to let the youngest begin."),
            required=False,
            widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        )

    def validate(self, value: date | None) -> None:
        if value and not date(1900, 1, 1) <= value <= timezone.localdate():
            raise ValidationError(_("Check the year: nobody at the table was born then."))


class FaceSelect(forms.RadioSelect):
    template_name = "accounts/widgets/faces.html"


def _unused(name: str, family: Family, but: Player | None = None) -> str:
    if queries.name_is_taken(family, name, but=but):
        raise ValidationError(_("The family already has a player called %(name)s. Add an initial.") % {"name": name})
    return name


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label=_("Name"))
    avatar = forms.ChoiceField(label=_("Animal"), choices=Avatar.choices, widget=FaceSelect)
    colour = forms.ChoiceField(label=_("Colour"), choices=Colour.choices, widget=FaceSelect)
    birth_date = BirthDateField()

    class Meta:
        model = Player
        fields = ["name", "avatar", "colour", "birth_date"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name if name == self.instance.name else _unused(name, self.instance.family, but=self.instance)


class NewPlayerForm(NewSignInForm):
    """A name is enough. A user name and a password come together or not at all."""

    name = NameField(label=_("Name"), widget=forms.TextInput({"autocomplete": "off"}))
    role = role_field(_("Child or adult?"), Role.CHILD)
    birth_date = BirthDateField()

    def __init__(self, *args: Any, family: Family, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.family = family
        self.wants_sign_in = bool(self.data.get("username") or self.data.get("password"))
        self.fields["username"].required = self.fields["password"].required = self.wants_sign_in
        self.fields["username"].widget.attrs["autocomplete"] = "off"
        self.use_required_attribute = not self.wants_sign_in
        del self.fields["email"]

    def clean_name(self) -> str:
        return _unused(self.cleaned_data["name"], self.family)
