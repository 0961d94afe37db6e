"""One real server on SQLite, and what can go wrong around it."""

import asyncio
import contextlib
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from accounts.consumers import CLOSE_TOO_BIG, MAX_FRAME
from benchmarks.live.kills import kill_repeatedly
from benchmarks.live.loads import megabytes
from benchmarks.live.site import Refusal, seed_tables
from tests.ops.support import play

pytestmark = pytest.mark.process


@pytest.fixture
async def tables(site):
    """Two tables in play."""
    tables = seed_tables([site], 2)
    site.start()
    for table in tables:
        await table.open()
    yield tables
    for table in tables:
        await table.close()
    assert "Traceback" not in site.log


def bare_socket(table):
    """A signed-in socket with no library behind it to read, answer pings or hold back."""
    bare = socket.socket()
    bare.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    bare.settimeout(60)
    bare.connect(("127.0.0.1", table.servers[0].port))
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": 13}
    headers = {"Host": f"127.0.0.1:{table.servers[0].port}", "Sec-WebSocket-Key": "A" * 22 + "==", **upgrade}
    lines = [f"{name}: {value}\r\n" for name, value in (headers | table.headers(0)).items()]
    bare.sendall(f"GET /ws/table/{table.id}/ HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
    assert bare.recv(12) == b"HTTP/1.1 101"
    return bare


async def close_code(connection):
    async with asyncio.timeout(60):
        with contextlib.suppress(ConnectionClosed):
            while True:
                await connection.recv()
    return connection.close_code


async def test_nothing_that_was_shown_is_lost_to_kill_9(site):
    assert "nothing shown was lost" in await kill_repeatedly(site, 3)


async def test_a_full_disk_refuses_the_move_and_play_resumes_when_there_is_room(site, tables):
    table, server = tables[0], psutil.Process(site.pid)
    await play(table, 5)
    room = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, ((site.data / "kortkveld.sqlite3-wal").stat().st_size, room[1]))

    with pytest.raises(Refusal, match="disk is full"):
        await play(table, 50)
    assert table.stored()[0] == table.version == max(table.shown)
    refused = table.post(0, "/tables/new/", {"kind": "athlete"})
    assert (refused.status, "disk is full" in refused.text) == (503, True)

    server.rlimit(psutil.RLIMIT_FSIZE, room)
    table.look_up()
    await play(table, 5)
    site.run("check_ledger")


async def test_garbage_oversized_frames_and_floods_cost_only_their_sender(site, tables):
    table, other = tables
    sender = await table.connect(0)
    for garbage in [
        "",
        "{",
        "[" * 4000,
        "null",
        '{"do": 7}',
        '{"do": "move", "seat": 0, "seen": 1e999, "moves": [[]]}',
        "9" * 8000,
    ]:
        await sender.send(garbage)
        while "did not understand" not in await asyncio.wait_for(sender.recv(), 60):
            pass
    await sender.close()

    for frame in (b"binary", "x" * (MAX_FRAME + 1), "x" * 2**20):
        sender = await table.connect(0)
        with contextlib.suppress(ConnectionClosed):
            await sender.send(frame)
        assert await close_code(sender) in (CLOSE_TOO_BIG, 1006, 1009)

    def flood(frame):
        with bare_socket(table) as bare, pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(2000):
                bare.sendall(frame.serialize(mask=True) * 1000)

    before = megabytes(site.pid)
    floods = [Frame(Opcode.TEXT, b'{"do": "ping"}'), Frame(Opcode.PING, b"x" * 20)]
    await asyncio.gather(play(other, 30), *(asyncio.to_thread(flood, frame) for frame in floods))
    await play(table, 5)
    assert megabytes(site.pid) - before < 20


async def test_a_client_that_stops_reading_is_dropped_and_its_table_plays_on(site, tables):
    table = tables[0]
    with bare_socket(table):
        for _ in range(100):
            await play(table, 10)
            if "it stopped reading" in site.log:
                break
    assert "it stopped reading" in site.log
    await play(table, 5)


async def test_moves_and_pages_that_all_write_at_once_never_find_the_database_locked(site, tables):
    def react(number):
        seat = number % 4
        return tables[0].post(seat, "ask/", json.dumps({"do": "react", "seat": seat, "reaction": "clap"}))

    await tables[0].close()
    with ThreadPoolExecutor(40) as threads:
        answers = asyncio.gather(*(asyncio.wrap_future(threads.submit(react, number)) for number in range(120)))
        while not answers.done() and not tables[1].is_over:
            await tables[1].move()
        assert {(answer.status, 'id="notice"' in answer.text) for answer in await answers} == {(200, False)}
    assert tables[0].stored()[0] == tables[0].version + 120
