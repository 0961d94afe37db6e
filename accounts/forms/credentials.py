"""Forms that ask for a user name, a password, a PIN or a code."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.hashers import check_password
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import throttle, tokens
from accounts.models import Key, Player, TvCode, User
from accounts.names import INVISIBLE
from accounts.services import keys, tvs, users

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
DIGITS = {"inputmode": "numeric", "autocomplete": "off", "class": "input--code"}


class PasswordInput(forms.PasswordInput):
    """With a button that shows what was typed, in place of typing it twice."""

    template_name = "accounts/widgets/password.html"

    def __init__(self, autocomplete: str) -> None:
        super().__init__({"autocomplete": autocomplete, **AS_TYPED}, render_value=autocomplete == "new-password")


def current_password_field(label: Any) -> forms.CharField:
    return forms.CharField(label=label, strip=False, max_length=1000, widget=PasswordInput("current-password"))


def new_password_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters. A few words in a row are easy to remember."),
        strip=False,
        max_length=1000,
        validators=[password_validation.validate_password],
        widget=PasswordInput("new-password"),
    )


class LoginForm(auth_forms.AuthenticationForm):
    username = forms.CharField(
        label=_("User name or e-mail address"),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True, **AS_TYPED}),
    )
    password = current_password_field(_("Password"))

    def get_invalid_login_error(self) -> ValidationError:
        return ValidationError(throttle.complaint(self.request, _("That name and password do not go together.")))


class SignInDetailsForm(forms.Form):
    """A user name, and perhaps an e-mail address, for a new account or for `user`."""

    username = auth_forms.UsernameField(
        label=_("User name"),
        max_length=150,
        validators=[User.username_validator, RegexValidator(INVISIBLE, inverse_match=True)],
        error_messages={"invalid": _("Use letters and digits, without spaces.")},
    )
    email = forms.EmailField(
        label=_("E-mail address (optional)"), max_length=254, required=False, widget=forms.EmailInput(AS_TYPED)
    )

    def __init__(self, *args: Any, user: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user or User()
        if user and not user.username.startswith(users.NAMELESS):
            self.initial = {**self.initial, "username": user.username, "email": user.email}

    def clean(self) -> dict[str, Any] | None:
        typed = self.cleaned_data
        for field, complaint in self.user.names_taken(typed.get("username", ""), typed.get("email", "")).items():
            self.add_error(field, complaint)
        return super().clean()


class NewSignInForm(SignInDetailsForm):
    password = new_password_field(_("Password"))

    field_order = ["username", "password", "email"]


class NewPasswordForm(forms.Form):
    new_password = new_password_field(_("New password"))


class ConfirmPasswordForm(forms.Form):
    """Asks the signed-in user for their password, if they have one. Wrong ones count as at the sign-in page."""

    password = current_password_field(_("Your password"))

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        if not request.user.has_usable_password():  # type: ignore[union-attr]
            del self.fields["password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if authenticate(self.request, username=self.request.user.get_username(), password=password) is None:
            raise ValidationError(throttle.complaint(self.request, _("That is not your password.")))
        return password


class ChangePasswordForm(ConfirmPasswordForm, NewPasswordForm):
    field_order = ["password", "new_password"]


class ChangeDetailsForm(ConfirmPasswordForm, SignInDetailsForm):
    """Whoever can change the address can reset the password, so this asks for it."""


class ForgottenForm(forms.Form):
    username = forms.CharField(label=_("User name or e-mail address"), max_length=254, widget=forms.TextInput(AS_TYPED))


class NewPinForm(forms.Form):
    pin = forms.RegexField(
        r"\A[0-9]{4,8}\Z",
        label=_("New PIN"),
        help_text=_("4 to 8 digits. Leave it empty for no PIN."),
        required=False,
        strip=True,
        error_messages={"invalid": _("A PIN is 4 to 8 digits.")},
        widget=forms.TextInput({**DIGITS, "maxlength": 8}),
    )


class PinForm(forms.Form):
    pin = forms.CharField(label=_("Your PIN"), max_length=8, widget=forms.PasswordInput({**DIGITS, "autofocus": True}))

    def __init__(self, *args: Any, request: HttpRequest, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.player = request, player

    def clean_pin(self) -> str:
        pin: str = self.cleaned_data["pin"]
        subject = throttle.pin_of(self.player)
        if throttle.allows(self.request, subject):
            if check_password(pin, self.player.pin):
                throttle.forget(subject)
                return pin
            throttle.count(self.request, subject)
        raise ValidationError(throttle.complaint(self.request, _("That is not the right PIN. Try again!")))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Your code"),
        max_length=40,
        widget=forms.TextInput(
            {**AS_TYPED, "autocomplete": "one-time-code", "autofocus": True, "class": "input--code"},
        ),
    )

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_code(self) -> Key:
        # A few tries for each browser. A browser can forget its cookie, so the whole address has a ceiling too.
        subjects = f"code:{tokens.digest(self.request.META.get('CSRF_COOKIE', ''))}", "all-codes"
        if throttle.allows(self.request, *subjects):
            if key := keys.find_code(self.cleaned_data["code"]):
                return key
            throttle.count(self.request, *subjects)
        wrong = _("That code does not work. Check it, or ask an adult for a new one.")
        raise ValidationError(throttle.complaint(self.request, wrong))


class TvCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the TV"),
        max_length=40,
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "off", "class": "input--code"}),
    )

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request

    def clean_code(self) -> TvCode:
        subject = f"tv-code:{self.request.user.pk}"
        if throttle.allows(self.request, subject):
            if waiting := tvs.find_code(self.cleaned_data["code"]):
                return waiting
            throttle.count(self.request, subject)
        wrong = _("That code does not work. Look at the TV again: it gets a new one every ten minutes.")
        raise ValidationError(throttle.complaint(self.request, wrong))
