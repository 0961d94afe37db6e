"""Signing a device in and out."""

import time

from django.contrib import auth
from django.http import HttpRequest

from accounts import browsers, sessions
from accounts.actor import actors_of
from accounts.models import Device, Family, SharedDevice, User
from config import live

BACKEND = "accounts.backends.NameBackend"
UNLOCK_SECONDS = 15 * 60


def sign_in(request: HttpRequest, user: User, *, shared: SharedDevice | None = None) -> None:
    """Begin a fresh session. On a shared device it is locked."""
    request.session.flush()
    auth.login(request, user, BACKEND)
    request.session[sessions.LABEL] = browsers.describe(request)
    if shared:
        request.session[sessions.SHARED_DEVICE] = shared.pk
        request.session[sessions.SHARED_FAMILY] = shared.family_id
    sessions.SessionStore.clear_expired()


def switch_family(request: HttpRequest, family: Family) -> None:
    request.session[sessions.CURRENT_FAMILY] = family.pk
    request.actor = next(iter(actors_of(request.user, request.session)), None)  # type: ignore[attr-defined]


def unlock(request: HttpRequest) -> None:
    """Give a shared device the user's powers for a while. The caller has checked their password."""
    if sessions.SHARED_DEVICE in request.session:
        request.session[sessions.UNLOCKED_UNTIL] = time.time() + UNLOCK_SECONDS
        live.close_sockets(int(request.session[auth.SESSION_KEY]))


def lock(request: HttpRequest) -> None:
    if request.session.pop(sessions.UNLOCKED_UNTIL, None):
        request.session.save()  # before the sockets come back
        live.close_sockets(int(request.session[auth.SESSION_KEY]))


def revoke(device: Device) -> None:
    sessions.SessionStore().delete(device.session_key)


def sign_out_everywhere(user: User) -> None:
    user.devices.all().delete()
    live.close_sockets(user.pk)
