from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import NameField


class GuestForm(forms.Form):
    name = NameField(label=_("Your name"), widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}))
