"""The family's shared devices, on which a player taps their face."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from accounts import browsers, sessions, tokens
from accounts.models import Device, Family, Player, SharedDevice, User
from accounts.services import devices, users

COOKIE = "shared_device"


def in_use(family: Family) -> list[SharedDevice]:
    return list(SharedDevice.objects.filter(family=family, last_used_at__gt=sessions.a_lifetime_ago()).order_by("pk"))


def of(request: HttpRequest) -> SharedDevice | None:
    """The shared device that the request comes from, if it is one."""
    if COOKIE not in request.COOKIES:
        return None
    known = SharedDevice.objects.filter(last_used_at__gt=sessions.a_lifetime_ago()).select_related("family")
    return known.filter(digest=tokens.digest(request.COOKIES[COOKIE])).first()


def share(request: HttpRequest, family: Family) -> None:
    """Hand this device over to the whole family, and sign its owner out of it."""
    if earlier := of(request):
        revoke(earlier)
    token = tokens.new_token()
    SharedDevice.objects.create(family=family, digest=tokens.digest(token), label=browsers.describe(request))
    devices.sign_out(request)
    request.COOKIES[COOKIE] = token  # `renew` sends it with the response


def renew(request: HttpRequest, response: HttpResponseBase) -> None:
    if device := of(request):
        SharedDevice.objects.filter(pk=device.pk).update(last_used_at=timezone.now())
        sessions.set_lasting_cookie(response, COOKIE, request.COOKIES[COOKIE], httponly=True)


def tap_face(request: HttpRequest, device: SharedDevice, player: Player) -> None:
    devices.sign_in(request, users.account_for(player), shared=device)


def sign_in_as(request: HttpRequest, player: Player) -> None:
    """Sign in without a password. A shared device stays shared and locked, and shows only the player's family."""
    device = of(request)
    devices.sign_in(request, users.account_for(player), shared=device)
    if device:
        request.session[sessions.SHARED_FAMILY] = player.family_id
    devices.switch_family(request, player.family)


def sign_in_with_password(request: HttpRequest, user: User) -> None:
    """A shared device stays shared: whoever gives a password there has their powers only for a while."""
    devices.sign_in(request, user, shared=of(request))
    devices.unlock(request)


@contextmanager
def staying_signed_in(request: HttpRequest, user: User) -> Iterator[None]:
    """Round what signs out all of a user's devices. This one comes straight back, with such things as its alerts."""
    own = Device.objects.filter(pk=request.session.session_key, user=user)
    links = [relation.field for relation in Device._meta.related_objects]
    kept = [(link, row) for link in links for row in link.model._default_manager.filter(**{f"{link.name}__in": own})]
    yield
    sign_in_with_password(request, user)
    for link, row in kept:
        setattr(row, link.attname, request.session.session_key)
        row.save()


@transaction.atomic
def revoke(device: SharedDevice) -> None:
    for session in device.sessions.all():
        devices.revoke(session)
    device.delete()
