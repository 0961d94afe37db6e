"""Overload makes requests wait their turn. Django would give each one a thread and a connection at once."""

import asyncio
from typing import Any

from django.conf import settings

MAX_WAITING = 1000
READS_ONLY = (b"x-reads-only", b"true")  # said by a POST that changes nothing, such as a ping without a socket
BUSY = b"The server is busy. Try again in a moment.\n"


class Lane:
    def __init__(self, places: int) -> None:
        self.places = asyncio.Semaphore(places)
        self.room = places + MAX_WAITING


class ConcurrencyLimit:
    """Each kind of request has places of its own, so those that wait for the write lock hold up only each other."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.reads, self.writes = Lane(settings.CONCURRENT_REQUESTS), Lane(settings.CONCURRENT_WRITES)
        self.health = Lane(1)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        lane = self.lane_of(scope)
        if not lane.room:
            headers = [(b"content-type", b"text/plain"), (b"retry-after", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": BUSY})
            return
        lane.room -= 1
        try:
            async with lane.places:
                await self.application(scope, receive, send)
        finally:
            lane.room += 1

    def lane_of(self, scope: dict[str, Any]) -> Lane:
        if scope["path"] == "/healthz":
            return self.health
        return self.writes if scope["method"] == "POST" and READS_ONLY not in scope["headers"] else self.reads
