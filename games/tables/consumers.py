"""A table's socket: requests in as JSON, HTMX partials out."""

import time
from typing import Any

from accounts.actor import Actor
from accounts.consumers import GuardedConsumer
from config import live
from config.database import in_database
from config.site_language import socket_language
from games.tables.models import Stage, Table
from games.tables.snapshot import Snapshot
from games.tables.visit import Visit

REJOIN_SECONDS = 8


class TableConsumer(GuardedConsumer):
    visit: Visit

    def admit(self, actors: list[Actor]) -> str | None:
        table_id = self.scope["url_route"]["kwargs"]["table_id"]
        for actor in actors:
            if table := Table.visible_to(actor.player).exclude(stage=Stage.LOBBY).filter(pk=table_id).first():
                is_tv = self.scope["query_string"] == b"tv"
                self.visit = Visit(table, actor, socket_language(self.scope), is_tv=is_tv)
                return live.table_group(table.pk)
        return None

    async def opened(self) -> None:
        self.joined_at = time.monotonic()
        await in_database(self.visit.catch_up)  # the table may have moved before this socket joined its group
        self.visit.present = frozenset(self._me())
        await self.send(self.visit.frame())
        await self._tell("table.roll_call", gone=[])

    async def disconnect(self, code: int) -> None:
        if hasattr(self, "joined_at") and self._me():
            await self._tell("table.roll_call", gone=self._me(), here=[])

    async def heard(self, text: str) -> None:
        await self.send(await self.visit.answer(text))
        if time.monotonic() - self.joined_at > REJOIN_SECONDS:
            self.joined_at = time.monotonic()
            await self.join_groups()

    async def table_changed(self, event: live.Event) -> None:
        if await self.visit.learn(Snapshot(*event["table"])):
            await self.send(self.visit.frame())

    async def table_roll_call(self, event: live.Event) -> None:
        """Someone came or went. The newcomer must learn who is here, and whoever went may have a second screen."""
        await self.table_here(event)
        if self._me() and (not event["gone"] or event["gone"] == self._me()):
            await self._tell("table.here", gone=[])

    async def table_here(self, event: live.Event) -> None:
        before = self.visit.present or frozenset()
        self.visit.present = before.difference(event["gone"]).union(event["here"], self._me())
        if self.visit.present != before:
            await self.send(self.visit.frame())

    def _me(self) -> list[int]:
        return [] if self.visit.viewer.is_tv else [self.visit.viewer.actor.player.pk]

    async def _tell(self, kind: str, **details: Any) -> None:
        await live.tell(live.table_group(self.visit.table_id), {"type": kind, "here": self._me(), **details})
