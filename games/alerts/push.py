"""Web Push (RFC 8030, 8291 and 8292). `webpush` and `httpx` are slow to import, so that waits for the first use."""

import asyncio
import json
import re
import ssl
import time
from datetime import timedelta
from email.utils import parseaddr
from functools import lru_cache
from typing import TYPE_CHECKING

from asgiref.sync import sync_to_async
from django.conf import settings
from django.http.request import validate_host
from django.templatetags.static import static
from django.utils.http import parse_http_date_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.alerts.messages import Message, Undelivered
from games.alerts.models import SiteKey, Subscription

if TYPE_CHECKING:
    import httpx

EXCHANGE_SECONDS = 10  # from looking up the name to the last header of the answer
KEPT_SECONDS = 24 * 60 * 60  # by the push service, for a device that is off
USUAL_WAIT, LONGEST_WAIT = 60, 24 * 60 * 60  # seconds
PLAIN_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?")


def site_key() -> SiteKey:
    """Made when it is first needed."""
    if key := SiteKey.objects.first():
        return key
    from webpush.vapid import VAPID

    private, public, for_browsers = VAPID.generate_keys()
    parts = {"private": private.decode(), "public": public.decode(), "for_browsers": for_browsers}
    return SiteKey.objects.get_or_create(pk=1, defaults=parts)[0]


def allowed_address(endpoint: str) -> "httpx.URL | None":
    """The address as the client will use it, if it is `https` at one of the push services in the settings."""
    import httpx

    try:
        url = httpx.URL(endpoint)
        host = url.netloc.decode()  # with its port, unless that is 443
    except (httpx.InvalidURL, UnicodeError):
        return None
    is_listed = PLAIN_HOST.fullmatch(host) and validate_host(host, settings.PUSH_HOSTS)
    return url if url.scheme == "https" and not url.userinfo and is_listed else None


async def send(subscription: Subscription, message: Message, key: SiteKey) -> None:
    """Hand the message to the subscription's push service, or raise `Undelivered`."""
    client, request = await sync_to_async(_prepare, thread_sensitive=False)(subscription, message, key)
    import httpx

    try:
        async with asyncio.timeout(EXCHANGE_SECONDS), client:
            answer = await client.send(request, stream=True)  # its body, which might never end, is left unread
            await answer.aclose()
    except TimeoutError:
        raise Undelivered(_("The push service did not answer in time."), may_retry=True) from None
    except (httpx.HTTPError, OSError):
        raise Undelivered(_("The server could not reach the push service."), may_retry=True) from None
    if not answer.is_success:
        raise _refusal(answer.status_code, answer.headers.get("Retry-After", ""))


def _prepare(subscription: Subscription, message: Message, key: SiteKey) -> tuple["httpx.AsyncClient", "httpx.Request"]:
    import httpx
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    url = allowed_address(subscription.endpoint)
    if url is None:
        raise Undelivered(_("This browser's push service is not on the site's list."), is_gone=True)
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    receiver = WebPushSubscription.model_validate({"endpoint": f"https://{url.netloc.decode()}", "keys": keys})
    # Apple refuses a contact without a real domain.
    sender = WebPush(key.private.encode(), key.public.encode(), parseaddr(settings.DEFAULT_FROM_EMAIL)[1], KEPT_SECONDS)
    shown = {**message._asdict(), "lang": get_language(), "icon": static("img/app/192.png")}
    sealed = sender.get(json.dumps(shown, ensure_ascii=False), receiver)
    # There is no Topic, which Apple is apt to refuse. A notification's tag replaces the earlier one instead.
    headers = {name: str(value) for name, value in sealed.headers.items()} | {"urgency": "high"}
    this_hour = _tokens(key.for_browsers, int(time.time() // 3600))
    headers["authorization"] = this_hour.setdefault(url.host, headers["authorization"])
    client = httpx.AsyncClient(verify=_trusted(), trust_env=False, follow_redirects=False, timeout=None)
    return client, client.build_request("POST", url, content=sealed.encrypted, headers=headers)


@lru_cache(maxsize=1)
def _tokens(key: str, hour: int) -> dict[str, str]:
    """By host. Apple asks that a token is renewed at most once an hour."""
    return {}


@lru_cache(maxsize=1)
def _trusted() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def _refusal(status: int, retry_after: str) -> Undelivered:
    if status in (404, 410):
        return Undelivered(_("The device no longer takes alerts. Turn them on there again."), is_gone=True)
    if status == 429 or (status == 503 and retry_after):
        return asked_to_wait(timedelta(seconds=min(max(_seconds_in(retry_after), 1), LONGEST_WAIT)))
    why = _("The push service refused it, with status %(status)d.") % {"status": status}
    if status in (401, 403):
        why += " " + _("The admin should check the server's clock, and that KORTKVELD_MAIL_FROM is a real address.")
    return Undelivered(why, may_retry=status >= 500 or status == 408)


def asked_to_wait(wait: timedelta | None) -> Undelivered:
    return Undelivered(_("The push service asks us to wait. Try again later."), may_retry=True, wait=wait)


def _seconds_in(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    return moment - time.time() if (moment := parse_http_date_safe(retry_after)) else USUAL_WAIT
