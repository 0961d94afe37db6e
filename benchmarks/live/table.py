"""Four sockets at a table. Every server under test is driven and timed by this one piece of code."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping

from websockets.asyncio.client import ClientConnection, connect

SEATS = 4
PATIENCE_SECONDS = 60


async def open_socket(url: str, headers: Mapping[str, str] | None = None) -> ClientConnection:
    return await connect(
        url, additional_headers=headers, proxy=None, compression=None, ping_interval=None, open_timeout=PATIENCE_SECONDS
    )


def number_after(key: str, frame: str) -> int:
    """The number under the last `key` in a frame, or -1. Parsing whole frames would make the driver the bottleneck."""
    _, found, rest = frame.rpartition(f'"{key}":')
    return int(rest.partition(",")[0].partition("}")[0]) if found else -1


class Table(ABC):
    has_end = False

    def __init__(self, screens: int = SEATS) -> None:
        self.screens = screens
        self.sockets: list[ClientConnection] = []
        self.version = 0
        self.shown = [-1] * screens  # the version on each screen
        self.received = [0] * screens  # bytes to each screen during the last move

    @abstractmethod
    async def connect(self, seat: int) -> ClientConnection: ...

    @abstractmethod
    def next_request(self) -> tuple[int, str]:
        """Which seat sends what."""

    @abstractmethod
    async def version_in(self, frame: str, seat: int) -> int: ...

    @property
    def is_over(self) -> bool:
        return False

    def think_ahead(self, moves: int) -> None:  # noqa: B027 - only real games need thought
        """Choose moves now, so that the driver is free to listen later."""

    async def open(self) -> None:
        for seat in range(self.screens):
            self.sockets.append(await self.connect(seat))

    async def close(self) -> None:
        sockets, self.sockets = self.sockets, []
        await asyncio.gather(*(socket.close() for socket in sockets))

    async def move(self) -> float:
        """Seconds from sending a move to its arrival on the last screen."""
        seat, request = self.next_request()
        self.received = [0] * self.screens
        started = time.perf_counter()
        await self.sockets[seat].send(request)
        await self.wait_for(self.version + 1, first=seat)
        return time.perf_counter() - started

    async def wait_for(self, version: int, first: int = 0) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            for seat in [first, *range(self.screens)]:
                while self.shown[seat] < version:
                    await self.read(seat)
        self.version = version

    async def read(self, seat: int) -> str:
        data = await self.sockets[seat].recv(decode=False)
        self.received[seat] += len(data)
        frame = data.decode()
        self.shown[seat] = max(self.shown[seat], await self.version_in(frame, seat))
        return frame
