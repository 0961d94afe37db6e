"""Real games of kort og lang on the real server, with its production settings and its own shuffles.

The driver chooses moves as the normal computer player does. It follows the game by the rules, and looks in the
database only to learn how a shuffle came out.
"""

import http.client
import json
import sqlite3
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin

import psycopg
from websockets.asyncio.client import ClientConnection

from benchmarks.harness.server import Server
from benchmarks.live.table import PATIENCE_SECONDS, Table, number_after, open_socket
from games import bots
from games.rules.errors import ShuffleNeeded
from games.rules.moves import Deal, Move
from games.rules.registry import GAMES

RULES = GAMES["kort-og-lang"]
CSRF_TOKEN = "x" * 32


class Refusal(Exception):
    """The server answered with a notice."""


class Answer(NamedTuple):
    status: int
    location: str
    text: str


def query(server: Server, statement: str) -> list[Any]:
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as postgres:
            return postgres.execute(statement).fetchall()
    with closing(sqlite3.connect(server.data / "kortkveld.sqlite3")) as sqlite:
        return sqlite.execute(statement).fetchall()


def seed_tables(servers: Sequence[Server], count: int, **options: object) -> list["SiteTable"]:
    code = f"from benchmarks.live.seeding import seed; seed({count}, **{options!r})"
    seeded = json.loads(servers[0].run("shell", "--no-imports", "--command", code).stdout)
    return [SiteTable(servers, table_id, sessions) for table_id, sessions in seeded]


class SiteTable(Table):
    """The seats are dealt out over the servers."""

    has_end = True

    def __init__(self, servers: Sequence[Server], table_id: int, sessions: Sequence[str]) -> None:
        super().__init__(len(sessions))
        self.servers, self.id, self.sessions = servers, table_id, sessions
        self.state: Any = None  # after the planned moves; None when it has to be looked up
        self.plan: deque[Move] = deque()
        self.sent: dict[int, Move] = {}  # by the version that each makes

    def stored(self) -> tuple[int, Any]:
        [(version, state)] = query(self.servers[0], f"SELECT version, state FROM tables_table WHERE id = {self.id}")
        return version, RULES.load(json.loads(state))

    def look_up(self) -> None:
        self.version, self.state = self.stored()
        self.plan.clear()
        self.choices = self.choose()

    def server_of(self, seat: int) -> Server:
        return self.servers[seat % len(self.servers)]

    def headers(self, seat: int) -> dict[str, str]:
        return {
            "Origin": self.server_of(seat).url,
            "Cookie": f"sessionid={self.sessions[seat]}; csrftoken={CSRF_TOKEN}",
        }

    def post(self, seat: int, path: str, body: str | dict[str, str] = "", more: dict[str, str] | None = None) -> Answer:
        """Post text or a form to a path, which may be relative to the table's. `more` are headers."""
        kind = "text/plain" if isinstance(body, str) else "application/x-www-form-urlencoded"
        headers = {**self.headers(seat), "X-CSRFToken": CSRF_TOKEN, "Content-Type": kind, **(more or {})}
        with closing(http.client.HTTPConnection("127.0.0.1", self.server_of(seat).port, PATIENCE_SECONDS)) as link:
            text = body if isinstance(body, str) else urlencode(body)
            link.request("POST", urljoin(f"/tables/{self.id}/", path), text, headers)
            response = link.getresponse()
            return Answer(response.status, response.getheader("Location", ""), response.read().decode())

    async def connect(self, seat: int) -> ClientConnection:
        return await open_socket(f"{self.server_of(seat).socket_url}/ws/table/{self.id}/", self.headers(seat))

    async def open(self) -> None:
        self.look_up()
        self.shown = [-1] * self.screens
        await super().open()
        await self.wait_for(self.version)

    @property
    def is_over(self) -> bool:
        return not self.plan and self.state is not None and self.state.phase == "over"

    def think_ahead(self, moves: int) -> None:
        if self.state is None and not self.plan:
            self.look_up()
        while len(self.plan) < moves and self.state is not None and self.state.phase != "over":
            self.plan.append(next(self.choices))
            try:
                self.state = RULES.apply(self.state, self.plan[-1])
            except ShuffleNeeded:
                self.state = None

    def choose(self) -> Iterator[Move]:
        while True:
            state = self.state
            if state.phase == "deal":
                yield Deal()
                continue
            others = range(1, self.screens) if state.phase == "draw" else ()
            for seat in [*((state.turn + step) % self.screens for step in others), state.turn]:
                yield from bots.choose(RULES.id, RULES.view(self.state, seat), "normal", self.id)

    def next_request(self) -> tuple[int, str]:
        self.think_ahead(1)
        move = self.sent[self.version + 1] = self.plan.popleft()
        request = {"do": "deal"} if isinstance(move, Deal) else {"do": "move", "moves": [move.to_json()]}
        seat = getattr(move, "seat", 0)
        return seat, json.dumps({"id": self.version + 1, "seen": self.version, "seat": seat, **request})

    async def version_in(self, frame: str, seat: int) -> int:
        if 'id="notice"' in frame:
            raise Refusal(frame.partition('id="notice"')[2])
        return number_after("version", frame)
