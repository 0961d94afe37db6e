"""A table's socket: requests in as JSON, HTMX partials out."""

import asyncio
import time
from typing import Any

from accounts.actor import Actor
from accounts.consumers import GuardedConsumer
from config.runtime import live
from config.ui.language import socket_language
from games.tables.devices import Here
from games.tables.models import Stage, Table
from games.tables.sessions.session import ScreenSession, is_ping
from games.tables.storage.snapshot import Snapshot

REJOIN_SECONDS = 8


class TableConsumer(GuardedConsumer):
    visit: ScreenSession
    announced: tuple[int, ...] = ()  # the seats that the table's other screens know to be here
    answering: asyncio.Task[None] | None = None

    def admit(self, actors: list[Actor]) -> str | None:
        table_id = self.scope["url_route"]["kwargs"]["table_id"]
        for actor in actors:
            if table := Table.visible_to(actor.player).exclude(stage=Stage.LOBBY).filter(pk=table_id).first():
                here, is_tv = Here.of(actor, self.scope["session"]), self.scope["query_string"] == b"tv"
                self.visit = ScreenSession(table, actor, here, socket_language(self.scope), is_tv=is_tv)
                return live.table_group(table.pk)
        return None

    async def opened(self) -> None:
        self.joined_at = time.monotonic()
        await self.visit.catch_up()  # the table may have moved before this socket joined its group
        self.announced = self.visit.viewer.seats
        self.visit.present = frozenset(self.announced)
        await self.send(self.visit.frame())
        await self._tell("table.roll_call", gone=[])

    async def disconnect(self, code: int) -> None:
        if self.answering:
            await self.answering
        if self.announced:
            await self._tell("table.roll_call", gone=self.announced, here=[])

    async def heard(self, text: str) -> None:
        """Requests are answered in order, but a ping does not wait behind one that waits for the write lock."""
        if self.answering and not self.answering.done():
            if is_ping(text):
                await self._answer(text)
                return
            await self.answering
        self.answering = self.tasks.create_task(self._answer(text))

    async def _answer(self, text: str) -> None:
        await self.send(await self.visit.answer(text))
        await self._announce_moved_seats()
        if time.monotonic() - self.joined_at > REJOIN_SECONDS:
            self.joined_at = time.monotonic()
            await self.join_groups()

    async def table_changed(self, event: live.Event) -> None:
        if await self.visit.learn(Snapshot(*event["table"])):
            await self.send(self.visit.frame())
            await self._announce_moved_seats()

    async def table_chat(self, event: live.Event) -> None:
        if not self.visit.viewer.is_tv:
            await self.send("chat")

    async def table_roll_call(self, event: live.Event) -> None:
        """Someone came or went. The newcomer must learn who is here, and a seat that went may be on this screen."""
        await self.table_here(event)
        if self.announced and (not event["gone"] or set(event["gone"]) & set(self.announced)):
            await self._tell("table.here", gone=[])

    async def table_here(self, event: live.Event) -> None:
        before = self.visit.present or frozenset()
        self.visit.present = before.difference(event["gone"]).union(event["here"], self.announced)
        if self.visit.present != before:
            await self.send(self.visit.frame())

    async def _announce_moved_seats(self) -> None:
        before, self.announced = self.announced, self.visit.viewer.seats
        if before != self.announced:
            await self._tell("table.roll_call", gone=[seat for seat in before if seat not in self.announced])

    async def _tell(self, kind: str, **details: Any) -> None:
        await live.tell(live.table_group(self.visit.table_id), {"type": kind, "here": self.announced, **details})
