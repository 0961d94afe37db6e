"""Forms that ask for the code from an authenticator app."""

import re
from base64 import b32encode
from textwrap import wrap
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_otp.oath import TOTP
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.forms.credentials import DIGITS, ConfirmPasswordForm, NewPasswordForm
from accounts.models import User
from accounts.services import two_factor
from config.runtime.refusal import Refused

KEY = re.compile(r"[0-9a-f]{40}")


class AppCodeField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"\A[0-9]{6}\Z",
            label=_("Code from your authenticator app"),
            error_messages={"invalid": _("The code is six digits.")},
            widget=forms.TextInput({**DIGITS, "autocomplete": "one-time-code"}),
        )

    def to_python(self, value: Any) -> str:
        """The apps show a space in the middle."""
        return "".join((super().to_python(value) or "").split())


class SecondFactorForm(forms.Form):
    """Asks for a code, last of all, if the user has turned that on."""

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if two_factor.is_on(user):
            self.fields["code"] = AppCodeField()
            self.fields["code"].widget.attrs["autofocus"] = len(self.fields) == 1

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not self.errors:  # a try uses the code up or lengthens the wait, so the rest must be right first
            try:
                two_factor.check(self.user, code)
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return code


class BothFactorsForm(SecondFactorForm, ConfirmPasswordForm):
    pass


class ResetForm(SecondFactorForm, NewPasswordForm):
    """A mailbox alone does not get past the second factor."""


class NewAuthenticatorForm(ConfirmPasswordForm):
    """The key travels in the form, so none is stored until a code has shown that the app has it."""

    key = forms.RegexField(KEY, widget=forms.HiddenInput)
    code = AppCodeField()

    field_order = ["code", "password"]

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.authenticator = TOTPDevice(user=user)
        if KEY.fullmatch(key := self.data.get("key", "")):
            self.authenticator.key = key
        self.initial = {"key": self.authenticator.key}

    @property
    def key_to_type(self) -> str:
        return " ".join(wrap(b32encode(self.authenticator.bin_key).decode(), 4))

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        codes = TOTP(self.authenticator.bin_key)
        if not codes.verify(int(code), self.authenticator.tolerance):
            raise forms.ValidationError(
                _("That code is wrong. Check that the phone's and the server's clocks are right.")
            )
        self.authenticator.last_t = codes.t()
        return code
