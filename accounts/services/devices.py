"""Signing a device in and out."""

import time

from django.contrib import auth
from django.http import HttpRequest

from accounts import browsers, sessions
from accounts.access import act_as
from accounts.actor import actors_of
from accounts.models import Device, Family, SharedDevice, User
from config.runtime import live

BACKEND = "accounts.backends.NameBackend"
UNLOCK_SECONDS = 15 * 60


def sign_in(request: HttpRequest, user: User, *, shared: SharedDevice | None = None) -> None:
    """Begin a fresh session. On a shared device it is locked. Pages sign in through `shared_devices`, which knows."""
    request.session.flush()
    auth.login(request, user, BACKEND)
    request.session[sessions.LABEL] = browsers.describe(request)
    if shared:
        request.session[sessions.SHARED_DEVICE] = shared.pk
        request.session[sessions.SHARED_FAMILY] = shared.family_id
    sessions.SessionStore.clear_expired()
    refresh_actor(request)


def sign_out(request: HttpRequest) -> None:
    auth.logout(request)
    refresh_actor(request)


def refresh_actor(request: HttpRequest) -> None:
    """The user or their families have changed, so the answer must not name the family that the request did."""
    actors = request.actors = actors_of(request.user, request.session)  # type: ignore[attr-defined]
    act_as(request, actors[0] if actors else None)


def switch_family(request: HttpRequest, family: Family) -> None:
    request.session[sessions.CURRENT_FAMILY] = family.pk
    refresh_actor(request)


def unlock(request: HttpRequest) -> None:
    """Give a shared device the user's powers for a while. The caller has checked their password."""
    if sessions.SHARED_DEVICE in request.session:
        request.session[sessions.UNLOCKED_UNTIL] = time.time() + UNLOCK_SECONDS
        # Locked pages show one family and do not name it, so that is the one to go on with.
        request.session[sessions.CURRENT_FAMILY] = request.session[sessions.SHARED_FAMILY]
        refresh_actor(request)
        live.close_sockets(int(request.session[auth.SESSION_KEY]))


def lock(request: HttpRequest) -> None:
    if request.session.pop(sessions.UNLOCKED_UNTIL, None):
        request.session.save()  # before the sockets come back
        refresh_actor(request)
        live.close_sockets(int(request.session[auth.SESSION_KEY]))


def revoke(device: Device) -> None:
    sessions.SessionStore().delete(device.session_key)


def sign_out_everywhere(user: User) -> None:
    user.devices.all().delete()
    live.close_sockets(user.pk)
