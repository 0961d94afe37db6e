"""Two-factor sign-in for the site's admin: codes from an authenticator app, checked and throttled by django-otp."""

import time
from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from accounts.services import devices
from accounts.sessions import HALFWAY_IN
from config.runtime.refusal import Refused

SECONDS_FOR_THE_CODE = 10 * 60


def is_on(user: User) -> bool:
    return _authenticators(user).exists()


@transaction.atomic
def turn_on(authenticator: TOTPDevice) -> None:
    """Whoever got in with the password alone is out."""
    turn_off(authenticator.user)
    authenticator.save()
    devices.sign_out_everywhere(authenticator.user)


def turn_off(user: User) -> None:
    _authenticators(user).delete()


def check(user: User, code: str) -> None:
    """A code works once, and each wrong one doubles the wait for the next try."""
    with transaction.atomic():
        authenticator = _authenticators(user).select_for_update().first()
        if authenticator is None:
            return
        may_try, wait = authenticator.verify_is_allowed()
        if authenticator.verify_token(code):
            return
    if may_try:
        raise Refused(_("That code is wrong, or has been used. Wait for the next one."))
    left = timeuntil(wait["locked_until"] + timedelta(minutes=1))  # rounded up, since it counts whole minutes
    raise Refused(_("There have been too many wrong codes. Try again in %(time)s.") % {"time": left})


def await_code(session: SessionBase, user: User) -> None:
    """The password was right. Nobody is signed in until the code is too."""
    session[HALFWAY_IN] = [user.pk, user.get_session_auth_hash(), time.time() + SECONDS_FOR_THE_CODE]


def awaited(session: SessionBase) -> User | None:
    user_id, password_mark, deadline = session.get(HALFWAY_IN, (None, "", 0))
    user = User.objects.filter(pk=user_id, is_active=True).first() if time.time() < deadline else None
    return user if user and user.get_session_auth_hash() == password_mark else None


def _authenticators(user: User) -> QuerySet[TOTPDevice]:
    authenticators: QuerySet[TOTPDevice] = TOTPDevice.objects.filter(user=user)
    return authenticators
