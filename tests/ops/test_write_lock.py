"""A real server, while this process holds SQLite's write lock as long work would."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.conf import settings
from django.db import OperationalError, connection, connections, transaction

from benchmarks.harness.server import wait_until
from benchmarks.live.site import query, seed_tables
from config.runtime.database.sqlite.base import DatabaseWrapper
from config.runtime.database.sqlite.turns import turnstile
from tests.support.screens import parts_of, status_of

pytestmark = pytest.mark.process

PING = json.dumps({"do": "ping", "id": 999})
CLAP = json.dumps({"do": "react", "seat": 0, "reaction": "clap"})


@pytest.fixture
def long_work(site, django_db_blocker, monkeypatch):
    """A connection to the site's database, for `transaction.atomic("long work")`."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
    description = {**connection.settings_dict, "NAME": str(site.data / "kortkveld.sqlite3"), "OPTIONS": options}
    with django_db_blocker.unblock(), closing(DatabaseWrapper(description, "long work")) as database:
        yield database


def someone_waits(database):
    try:
        with turnstile(database.settings_dict["NAME"], timeout=0):
            return False
    except OperationalError:
        return True


async def ping(table, seat):
    await table.sockets[seat].send(PING)
    async with asyncio.timeout(30):
        while (status := status_of(await table.read(seat)))["ack"] != 999:
            pass
    return status


async def test_reads_answer_while_the_lock_is_held_and_a_move_gets_it_between_two_steps(site, long_work):
    connections["long work"] = long_work
    table, busy, unopened = seed_tables([site], 3)
    site.start()
    await table.open()
    before = table.version
    table.think_ahead(1)
    mover = table.plan[0].seat
    writers = settings.CONCURRENT_REQUESTS + settings.CONCURRENT_WRITES

    with ThreadPoolExecutor(writers) as threads:
        with transaction.atomic("long work"):
            await table.sockets[mover].send(table.next_request()[1])
            wait_until(lambda: someone_waits(long_work), "the move to ask for the lock")
            posts = [threads.submit(busy.post, 0, "ask/", CLAP) for _ in range(writers)]

            assert [(await ping(table, seat))["version"] for seat in range(4)] == [before] * 4
            page, html = site.get(f"/tables/{unopened.id}/", unopened.headers(0))
            assert (page.status, b'<button class="card"' in html) == (200, True)
            async with await unopened.connect(1) as socket:
                assert "data-card" in parts_of(await socket.recv())["dealt"]
            assert table.post(0, "ask/", PING, {"X-Reads-Only": "true"}).status == 200
            assert site.is_healthy()
            assert not any(post.done() for post in posts)

        with transaction.atomic("long work"):  # the next step, at once
            assert table.stored()[0] == before + 1
        assert {post.result().status for post in posts} == {200}

    await table.wait_for(before + 1)
    await table.close()
    assert "Traceback" not in site.log

    # A seat that was opened under the lock goes to its device at the next ping.
    with transaction.atomic("long work"):
        await unopened.open()
    await ping(unopened, 2)
    await unopened.close()
    assert query(site, f"SELECT number FROM tables_seat WHERE table_id = {unopened.id} AND device <> ''").count((2,))
