"""Sockets: the guard that all of them share, and the one that keeps a family's pages fresh."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer

from accounts import queries
from accounts.actor import Actor, actors_of
from accounts.models import PairedTv
from accounts.services import tvs
from config.runtime import live
from config.runtime.database import in_database

MAX_FRAME = 8 * 1024
BURST = 400
FRAMES_A_SECOND = 200
RECHECK_SECONDS = 60
CLOSE_TOO_BIG, CLOSE_TOO_FAST, CLOSE_ACCESS_CHANGED = 4009, 4008, 4003


class GuardedConsumer(AsyncWebsocketConsumer):
    """A socket for a signed-in player. It closes when their access changes, and on floods and oversized frames."""

    is_open = False
    tv: PairedTv | None = None  # set when it was let in as one

    def admit(self, actors: list[Actor]) -> str | None:
        """The group to join, or None to refuse. Runs on the thread that reads."""
        raise NotImplementedError

    def admit_tv(self, tv: PairedTv) -> str | None:
        """The same for a paired TV. Only a socket that takes no requests may let one in."""
        return None

    async def opened(self) -> None:
        """Called once the socket is accepted."""

    async def heard(self, text: str) -> None:
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """One task follows the socket and another its groups. Channels would make a new task for every message."""
        layer = get_channel_layer()
        assert layer is not None
        self.scope, self.base_send, self.channel_layer = scope, send, layer
        self.channel_name = await layer.new_channel()
        try:
            async with asyncio.TaskGroup() as self.tasks:
                await self.dispatch(await receive())  # news from the groups waits until the socket is open
                self.tasks.create_task(self._follow(partial(layer.receive, self.channel_name)))
                await self._follow(receive)
        except* StopConsumer:
            pass

    async def _follow(self, receive: Callable[[], Awaitable[Any]]) -> None:
        while True:
            await self.dispatch(await receive())

    async def dispatch(self, message: Any) -> None:
        if self.is_open and time.monotonic() - self.checked_at > RECHECK_SECONDS:
            await self._recheck()
        # Channels would visit the database thread before every handler; `in_database` tidies up when it is needed.
        if self.is_open or message["type"] in ("websocket.connect", "websocket.disconnect"):
            await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.groups = await in_database(self._enter)
        if not self.groups:
            await self.close()
            return
        await self.join_groups()
        self.allowance, self.counted_at = float(BURST), time.monotonic()
        self.is_open = True
        await self.accept()
        await self.opened()

    def _enter(self) -> list[str]:
        """The socket's own group, and the one that tells it when its access changes."""
        user, tv = self.scope["user"], tvs.known_by(self.scope["cookies"])
        self.checked_at = time.monotonic()
        if tv and (group := self.admit_tv(tv)):
            self.tv, self.footing = tv, tv.pk
            return [group, live.tv_group(tv.pk)]
        self.footing = self._footing()
        group = self.admit(actors_of(user, self.scope["session"]))  # type: ignore[arg-type]
        return [group, live.user_group(user.pk)] if group and user else []

    def _footing(self) -> int:
        if self.tv is None:
            return queries.footing(self.scope["session"].session_key)
        still_paired = tvs.known_by(self.scope["cookies"])
        return still_paired.pk if still_paired else 0

    async def _recheck(self) -> None:
        """Word of a change can be lost with the channel layer, and a command's never reaches the in-memory one."""
        self.checked_at = time.monotonic()
        if await in_database(self._footing) != self.footing:
            await self.shut(CLOSE_ACCESS_CHANGED)

    async def join_groups(self) -> None:
        """Join, or join again: a channel layer forgets its groups when it restarts."""
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        now = time.monotonic()
        self.allowance = min(BURST, self.allowance + (now - self.counted_at) * FRAMES_A_SECOND) - 1
        self.counted_at = now
        if text_data is None or len(text_data) > MAX_FRAME:
            await self.shut(CLOSE_TOO_BIG)
        elif self.allowance < 0:
            await self.shut(CLOSE_TOO_FAST)
        else:
            await self.heard(text_data)

    async def access_changed(self, event: live.Event) -> None:
        await self.shut(CLOSE_ACCESS_CHANGED)

    async def shut(self, code: int) -> None:
        self.is_open = False
        await self.close(code)


class FamilyConsumer(GuardedConsumer):
    """Says only that something changed. The page then fetches what its viewer may see."""

    def admit(self, actors: list[Actor]) -> str | None:
        family_id = self.scope["url_route"]["kwargs"]["family_id"]
        return live.family_group(family_id) if any(actor.family.pk == family_id for actor in actors) else None

    def admit_tv(self, tv: PairedTv) -> str | None:
        is_its_own = tv.family_id == self.scope["url_route"]["kwargs"]["family_id"]
        return live.family_group(tv.family_id) if is_its_own else None

    async def heard(self, text: str) -> None:
        await self.join_groups()
        await self.send("pong")

    async def family_changed(self, event: live.Event) -> None:
        await self.send("changed")
