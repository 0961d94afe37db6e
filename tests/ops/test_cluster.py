"""Two server processes on real PostgreSQL and Redis. Each table's seats are spread over both."""

import asyncio
import json
import time
from contextlib import ExitStack, suppress

import pytest
from django.conf import settings
from websockets.sync.client import connect

from benchmarks.harness.server import Server, free_port, wait_until
from benchmarks.live.site import RULES, Refusal, SiteTable, query, seed_tables
from games import bots
from games.bots.selfplay import play_game
from games.kort_og_lang.table.play import KNOCKING
from games.rules.kort_og_lang.moves import Draw, Knock
from tests.ops.support import play, refusal
from tests.settings import WITH_TEST_SETTINGS
from tests.support import shuffles

pytestmark = [pytest.mark.process, pytest.mark.services]

IDLE_SECONDS = 120


@pytest.fixture(scope="module")
def servers(postgres, redis, tmp_path_factory):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "KORTKVELD_SECRET_KEY": "shared" * 10}
    with ExitStack() as stack:
        yield [stack.enter_context(Server(tmp_path_factory.mktemp("machine") / "data", env)) for _ in range(2)]


@pytest.fixture(scope="module", autouse=True)
def idle(servers):
    """A screen that says nothing while all the other tests run."""
    [table] = seed_tables(servers, 1)
    url = f"{servers[1].socket_url}/ws/table/{table.id}/?tv"
    with connect(url, additional_headers=table.headers(1), proxy=None, ping_interval=None) as screen:
        yield table, screen, time.monotonic()


@pytest.fixture
async def table(servers):
    [table] = seed_tables(servers, 1)
    await table.open()
    await play(table, 5)
    yield table
    await table.close()


async def catch_up(table):
    """Do as a page does every few seconds."""
    for screen in table.sockets:
        await screen.send(json.dumps({"do": "ping"}))
    await table.wait_for(table.stored()[0])
    table.look_up()


def table_with_time_to_knock(servers):
    """Round 4 needs a run, and every other rank lies at the bottom: nobody can go out for several laps."""
    options = {"rounds": [4]}
    deck = play_game(RULES.id, ["normal"] * 4, 1, options=options).moves[0].shuffle
    shuffles.stack([sorted(deck, key=lambda card: card[:-1] not in ("2", "4", "6", "8", "10", "Q"))])
    dealer = Server(settings.DATA_DIR, servers[0].env | WITH_TEST_SETTINGS | {"KORTKVELD_DATA": str(settings.DATA_DIR)})
    [table] = seed_tables([dealer], 1, robots=["normal"], knock_window=2, options=options)
    return SiteTable(servers, table.id, table.sessions)


async def test_people_a_computer_player_and_a_knock_window_on_two_processes(servers):
    table = table_with_time_to_knock(servers)
    assert {card[:-1] for hand in table.stored()[1].hands for card in hand}.isdisjoint("A3579JK")
    await table.open()
    waited_out = knocked = False

    async def ask(seat, **request):
        await table.sockets[seat].send(json.dumps({"seen": table.version, "seat": seat, **request}))
        await table.wait_for(table.version + 1)

    while table.look_up() or (state := table.state).phase != "over":
        knockers = [seat for seat in KNOCKING.seats(state) if seat < 3]
        [(version, flow)] = query(servers[0], f"SELECT version, flow FROM tables_table WHERE id = {table.id}")
        undecided = [seat for seat in knockers if seat not in json.loads(flow)["passed"]]
        if version > table.version or state.turn == 3 or json.loads(flow)["robots_to_ask"]:
            await table.wait_for(table.version + 1)  # whatever was sent now would race the computer player
        elif undecided and not state.knocks and not (waited_out and knocked):
            if not waited_out:
                await ask(state.turn, do="move", moves=[Draw(state.turn).to_json()])
                while (now := table.stored()[1]).phase == "draw" and not now.knocks:
                    await table.wait_for(table.version + 1)
                waited_out = now.phase == "act"
                assert not waited_out or time.time() >= json.loads(flow)["window_ends"]
            else:
                await ask(undecided[0], do="move", moves=[Knock(undecided[0]).to_json()])
                knocked = undecided[0] in table.stored()[1].knocks
        elif undecided:
            await ask(undecided[0], do="pass")
        else:
            move = bots.choose(RULES.id, RULES.view(state, state.turn), "normal", 1)[0]
            await ask(state.turn, do="move", moves=[move.to_json()])

    await table.wait_for(table.version)
    await table.close()
    assert waited_out
    assert knocked
    assert len(query(servers[0], f"SELECT 1 FROM tables_table WHERE id = {table.id} AND stage = 'finished'")) == 1
    servers[0].run("check_ledger")


async def test_moves_made_while_redis_is_down_reach_every_screen(servers, redis, table):
    redis.stop()
    try:
        seat, request = table.next_request()
        await table.sockets[seat].send(request)
        await asyncio.to_thread(wait_until, lambda: table.stored()[0] > table.version, "the move to be saved")
        await catch_up(table)
    finally:
        redis.start()

    await asyncio.to_thread(wait_until, lambda: redis.listeners(f"*table-{table.id}") == 2, "both to listen again")
    await play(table, 10)
    assert all("Traceback" not in server.log for server in servers)


async def test_a_move_is_refused_while_postgresql_is_down_and_play_resumes(servers, postgres, table):
    table.think_ahead(1)
    postgres.stop()
    try:
        with pytest.raises(Refusal, match="cannot reach its database"):
            await table.move()
        assert servers[0].get("/healthz")[0].status == 503
    finally:
        postgres.start()

    for server in servers:
        await asyncio.to_thread(wait_until, server.is_healthy, "the database to be found again")
    for _ in range(2):  # a process that had no reason to ask learns of the restart from its next query
        with suppress(Refusal):
            await catch_up(table)
    await play(table, 10)
    servers[0].run("check_ledger")
    assert all("Traceback" not in server.log for server in servers)


def test_a_process_without_redis_is_refused_on_any_machine(servers, tmp_path):
    locks = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'"
    wait_until(lambda: query(servers[0], locks), "the servers to renew their claim after the restart")
    loner = Server(tmp_path / "data", {"DATABASE_URL": servers[0].env["DATABASE_URL"]})
    assert "the same REDIS_URL" in refusal(loner, "serve", "--port", free_port())


def every_row(site):
    """By table. PostgreSQL writes JSON in its own way, and a copy has its columns in another order."""
    rows = {}
    for [table] in query(site, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"):
        columns = ", ".join(sorted(f'"{column[1]}"' for column in query(site, f"PRAGMA table_info({table})")))
        stored = query(site, f"SELECT {columns} FROM {table}")
        rows[table] = sorted(json.dumps(list(map(as_data, row)), sort_keys=True, default=repr) for row in stored)
    return rows


def as_data(value):
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value


def test_a_family_moves_from_sqlite_to_postgresql_and_back_with_every_row(postgres, tmp_path):
    laptop, back = Server(tmp_path / "laptop"), Server(tmp_path / "back")
    hosted = Server(tmp_path / "hosted", {"DATABASE_URL": postgres.new_database()})
    laptop.run("demo")
    laptop.run("backup", tmp_path / "there.zip")
    hosted.run("restore", tmp_path / "there.zip")
    hosted.run("check_ledger")  # which also looks for the triggers
    hosted.run("backup", tmp_path / "back.zip")
    back.run("restore", tmp_path / "back.zip")

    rows = every_row(laptop)
    assert len(rows["ledger_score"]) > 1000
    assert rows == every_row(back)
    assert seed_tables([hosted], 1)[0].id == len(query(laptop, "SELECT 1 FROM tables_table")) + 1


async def test_a_socket_that_has_idled_for_minutes_still_hears_the_next_move(idle):
    table, screen, since = idle
    await asyncio.sleep(since + IDLE_SECONDS - time.monotonic())
    await table.open()
    await table.move()
    while await table.version_in(screen.recv(60), 0) < table.version:
        pass
    await table.close()
