"""A form that is sent twice acts once: a double tap or a reload gets the first answer again.

Every rendered form carries a random key. The key, the address and the fields together say which sending this is.
"""

import asyncio
import json
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.runtime.models import SentForm

KEY_FIELD = "_once"
REMEMBERED_FOR = timedelta(days=1)
WAIT_SECONDS = 15


class Sending:
    """One form with one content, however often it arrives."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        files = [(field, file.name, file.size) for field, sent in request.FILES.lists() for file in sent]
        content = json.dumps([request.get_full_path(), list(request.POST.lists()), files])
        self.digest = salted_hmac("sent form", content, algorithm="sha256").hexdigest()
        self.seal = Fernet(urlsafe_b64encode(salted_hmac("its answer", content, algorithm="sha256").digest()))
        self.stored = SentForm.objects.filter(pk=self.digest)

    def claim(self) -> HttpResponse | None:
        """The earlier answer, or None if acting falls to this request. TimeoutError if the first is still at it."""
        SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED_FOR).delete()
        give_up_at = time.monotonic() + WAIT_SECONDS
        while True:
            sent, is_first = SentForm.objects.get_or_create(pk=self.digest)
            if is_first:
                return None
            if sent.answer is not None:
                return self._unseal(bytes(sent.answer))
            if time.monotonic() >= give_up_at:
                raise TimeoutError
            time.sleep(0.1)

    def settle(self, response: HttpResponseBase) -> None:
        """Keep the answer. What failed may be tried again, and a download changes nothing."""
        if not isinstance(response, HttpResponse) or response.status_code >= 400 or "Content-Disposition" in response:
            self.stored.delete()
            return
        cookies_after = self.request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
        answer = {
            "status": response.status_code,
            "headers": dict(response.headers),
            "content": response.content.decode("latin-1"),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
            "browsers": [_browser(self.request.COOKIES), _browser(cookies_after)],
        }
        self.stored.update(answer=self.seal.encrypt(zlib.compress(json.dumps(answer).encode())))

    def _unseal(self, sealed: bytes) -> HttpResponse | None:
        """Only for the browser that asked, whether or not the first answer reached it, and not after a sign-out."""
        answer = json.loads(zlib.decompress(self.seal.decrypt(sealed)))
        if _browser(self.request.COOKIES) not in answer["browsers"]:
            return None
        response = HttpResponse(answer["content"].encode("latin-1"), status=answer["status"], headers=answer["headers"])
        for cookie in answer["cookies"]:
            response.cookies.load(cookie)
        return response


def _browser(cookies: dict[str, str]) -> list[str]:
    return [cookies.get(name, "") for name in (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)]


class OnceMiddleware:
    """Stands outside the session, CSRF and message middleware, whose cookies are part of the answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or not request.POST.get(KEY_FIELD):
            return self.get_response(request)
        sending = Sending(request)
        try:
            if earlier := sending.claim():
                return earlier
        except TimeoutError:
            request.META["FORM_IS_UNDERWAY"] = True
            return self.get_response(request)
        response = self.get_response(request)
        sending.settle(response)
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """Said here, in place of the view, where the user and their language are known."""
        return render(request, "site/underway.html", status=409) if "FORM_IS_UNDERWAY" in request.META else None


class FinishPosts:
    """A second tap makes the browser hang up on the first, and Django would then drop that one's answer half made."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        has_arrived = False

        async def receive_body_only() -> Any:
            nonlocal has_arrived
            if has_arrived:
                await asyncio.Future()  # Django cancels this wait once it has answered
            message = await receive()
            has_arrived = not message.get("more_body")
            return message

        await self.application(scope, receive_body_only if scope["method"] == "POST" else receive, send)
