"""Limits on guessing, counted by django-axes.

Each count is for one subject (an account's password, a player's PIN, a browser's codes) from one address, so that one
person's mistakes never shut out the rest of the household.
"""

from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import Player, User
from accounts.names import fold

Credentials = dict[str, Any]

TRIES = {
    "test-alert": 8,
    "password": 8,
    "pin": 5,
    "code": 8,
    "all-codes": 100,
    "mail": 3,
    "sign-up": 10,
    "tv-code": 8,
    "new-tv": 30,
}


def subject(request: HttpRequest, credentials: Credentials | None) -> str:
    """What is being guessed. An account has one count, whichever of its names is typed and however."""
    credentials = credentials or {}
    if "subject" in credentials:
        return str(credentials["subject"])
    name = credentials.get("username") or ""
    user = User.objects.named(name).first()
    return password_of(user) if user else f"password:?{fold(name)}"


def password_of(user: User) -> str:
    return f"password:{user.pk}"


def pin_of(player: Player) -> str:
    return f"pin:{player.pk}"


def limit(request: HttpRequest, credentials: Credentials | None) -> int:
    return TRIES[str((credentials or {}).get("subject", "password")).partition(":")[0]]


def lockout_response(request: HttpRequest, response: HttpResponse, credentials: Credentials | None) -> HttpResponse:
    """The form itself says what happened, and keeps what was typed."""
    if response.status_code == 200:
        response.status_code = 429
    return response


def allows(request: HttpRequest, *subjects: str) -> bool:
    if all(AxesProxyHandler.is_allowed(request, {"subject": subject}) for subject in subjects):
        return True
    request.axes_locked_out = True  # type: ignore[attr-defined]
    return False


def count(request: HttpRequest, *subjects: str) -> None:
    for subject in subjects:
        AxesProxyHandler.user_login_failed(sender=__name__, credentials={"subject": subject}, request=request)


def forget(subject: str) -> None:
    AxesProxyHandler.reset_attempts(username=subject)


def complaint(request: HttpRequest | None, otherwise: object = "") -> str:
    if getattr(request, "axes_locked_out", False):
        return _("That was too many tries. Wait a quarter of an hour and try again.")
    return str(otherwise)
