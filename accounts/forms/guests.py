from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import queries
from accounts.forms.fields import NameField
from accounts.models import Family, Player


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
