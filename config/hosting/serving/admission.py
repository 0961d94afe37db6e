"""Overload makes requests wait their turn. Django would give each one a thread and a connection at once."""

import asyncio
from typing import Any

from django.conf import settings

MAX_WAITING = 1000
BUSY = b"The server is busy. Try again in a moment.\n"


class ConcurrencyLimit:
    def __init__(self, application: Any) -> None:
        self.application = application
        self.places = asyncio.Semaphore(settings.CONCURRENT_REQUESTS)
        self.admitted = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if self.admitted >= settings.CONCURRENT_REQUESTS + MAX_WAITING:
            headers = [(b"content-type", b"text/plain"), (b"retry-after", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": BUSY})
            return
        self.admitted += 1
        try:
            async with self.places:
                await self.application(scope, receive, send)
        finally:
            self.admitted -= 1
