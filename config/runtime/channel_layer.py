"""The channel layer of a single process.

Channels' own in-memory layer scans every channel on each call, copies every message, and drops messages and
memberships without a word. Here every call costs the same however many sockets are open.
"""

import asyncio
import itertools
from collections import defaultdict
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import BaseChannelLayer

Message = dict[str, Any]

MAX_BACKLOG = 1000


class MemoryLayer(BaseChannelLayer):
    """All receivers get the same message object, and must not change it."""

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__(capacity=MAX_BACKLOG)
        self.numbers = itertools.count()
        self.queues: dict[str, asyncio.Queue[Message]] = defaultdict(lambda: asyncio.Queue(self.capacity))
        self.members: dict[str, set[str]] = defaultdict(set)
        self.memberships: dict[str, set[str]] = defaultdict(set)

    async def new_channel(self, prefix: str = "specific") -> str:
        """A channel that lasts as long as the calling task, however that ends."""
        channel = f"{prefix}.memory!{next(self.numbers)}"
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self.forget(channel))
        return channel

    async def send(self, channel: str, message: Message) -> None:
        if self.queues[channel].full():
            raise ChannelFull(channel)
        self.queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        queue = self.queues[channel]
        if queue.full():
            # It may have missed something. Ending its consumer makes the screen reconnect and start afresh.
            raise ChannelFull(f"A socket fell {self.capacity} messages behind.")
        return await queue.get()

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self.members[group].add(channel)
        self.memberships[channel].add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        self.leave(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.members.get(group, ()):
            if not (queue := self.queues[channel]).full():
                queue.put_nowait(message)

    async def flush(self) -> None:
        for held in (self.queues, self.members, self.memberships):
            held.clear()

    def leave(self, group: str, channel: str) -> None:
        self.members[group].discard(channel)
        self.memberships[channel].discard(group)
        if not self.members[group]:
            del self.members[group]

    def forget(self, channel: str) -> None:
        for group in list(self.memberships[channel]):
            self.leave(group, channel)
        del self.memberships[channel]
        self.queues.pop(channel, None)
