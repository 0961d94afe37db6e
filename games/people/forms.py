from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.forms.credentials import ConfirmPasswordForm
from accounts.names import fold


class DeleteForm(ConfirmPasswordForm):
    """Something that cannot be undone takes its name, typed, and the user's password."""

    name = forms.CharField(widget=forms.TextInput({"autocomplete": "off"}))

    field_order = ["name", "password"]

    def __init__(self, *args: Any, expected: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.expected = expected
        self.fields["name"].label = _("Type “%(name)s” to confirm") % {"name": expected}

    def clean_name(self) -> str:
        if fold(self.cleaned_data["name"]) != fold(self.expected):
            raise ValidationError(_("That is not the same name."))
        return self.expected
