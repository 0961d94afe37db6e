"""Pairing a TV: it shows a code, and an adult enters that on a device of their own."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import browsers, sessions, throttle, tokens
from accounts.models import Device, Family, PairedTv, TvCode
from accounts.services import devices
from config.runtime import live
from config.runtime.database import can_write_soon
from config.runtime.refusal import Refused

COOKIE = "tv"
CODE_LENGTH = 6
CODE_LIFETIME = timedelta(minutes=10)


def in_use(family: Family) -> QuerySet[PairedTv]:
    return _in_use().filter(family=family).order_by("pk")


def known_by(cookies: Mapping[str, str]) -> PairedTv | None:
    """The paired TV that sent these cookies, if it was one."""
    if COOKIE not in cookies:
        return None
    return _in_use().select_related("family").filter(digest=tokens.digest(cookies[COOKIE])).first()


def renew(tv: PairedTv, request: HttpRequest, response: HttpResponseBase) -> None:
    """Like a session, a pairing lasts from its last use."""
    now = timezone.now()
    if (now - tv.last_used_at).total_seconds() > sessions.RENEW_AFTER_SECONDS and can_write_soon():
        PairedTv.objects.filter(pk=tv.pk).update(last_used_at=now)
        remember(request, response)


def remember(request: HttpRequest, response: HttpResponseBase) -> None:
    sessions.set_lasting_cookie(response, COOKIE, request.COOKIES[COOKIE], httponly=True)


def recognise(request: HttpRequest) -> PairedTv | TvCode:
    """The TV that this browser is, or else the code that it is to show. `remember` then gives it its cookie."""
    now = timezone.now()
    waiting = TvCode.objects.filter(digest=tokens.digest(request.COOKIES.get(COOKIE, ""))).first()
    if waiting and waiting.expires_at > now:
        return waiting
    if tv := known_by(request.COOKIES):  # asked last, so that a pairing just now is not missed
        return tv
    if waiting is None:  # anyone can ask, so each address gets only so many
        if not throttle.allows(request, "new-tv"):
            raise Refused(throttle.complaint(request))
        throttle.count(request, "new-tv")
    TvCode.objects.filter(expires_at__lte=now).delete()
    token = request.COOKIES[COOKIE] = tokens.new_token()  # never one that the browser chose, or that was revoked
    return TvCode.objects.create(
        digest=tokens.digest(token),
        code=get_random_string(CODE_LENGTH, tokens.CODE_ALPHABET),
        label=browsers.describe(request),
        sign_in=Device.objects.filter(pk=request.session.session_key or "").first(),
        expires_at=now + CODE_LIFETIME,
    )


def find_code(typed: str) -> TvCode | None:
    return TvCode.objects.filter(code=tokens.bare_code(typed).upper(), expires_at__gt=timezone.now()).first()


@transaction.atomic
def pair(waiting: TvCode, family: Family, *, from_session: str | None = None) -> PairedTv:
    """A sign-in left on the TV ends, unless it is the one that pairs it, as on a laptop with a second screen."""
    deleted, _rows = TvCode.objects.filter(pk=waiting.pk).delete()
    if not deleted:
        raise Refused(_("That code has just been used."))
    if waiting.sign_in and waiting.sign_in.pk != from_session:
        devices.revoke(waiting.sign_in)
    return PairedTv.objects.create(family=family, digest=waiting.digest, label=waiting.label, language=get_language())


@transaction.atomic
def revoke(tv: PairedTv) -> None:
    live.announce(live.tv_group(tv.pk), {"type": "access.changed"})
    tv.delete()


def _in_use() -> QuerySet[PairedTv]:
    return PairedTv.objects.filter(last_used_at__gt=sessions.a_lifetime_ago())
