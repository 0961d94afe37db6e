"""What a real server does unasked, while its worker is killed, it is stopped, and its clock is set back."""

import json
import os
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

from benchmarks.harness.server import PATIENCE_SECONDS, wait_until
from tests.ops.support import Visitor, sql

pytestmark = pytest.mark.process

A_REPLAY_AND_COMPUTERS_AT_PLAY = """
from accounts.models import Player
from games.tables.models import Pace, Table
from games.tables.services.opening import open_started_table
from tests.support.replays import MISSED_MEDAL, recorded_game
kari = Player.objects.get(name="Kari")
print(recorded_game(kari.family, [kari, "easy"], MISSED_MEDAL).pk)
open_started_table(kari.family, "kort-og-lang", ["easy"] * 3, options={})
Table.objects.update(pace=Pace.QUICK)
"""


@pytest.fixture
def panel(site):
    """Starts the server, and gives the address of a game's review."""
    game = site.run("shell", "--no-imports", "--command", A_REPLAY_AND_COMPUTERS_AT_PLAY).stdout.strip()
    site.share_static_files()
    site.program = [sys.executable, str(Path(__file__).with_name("troubled_server.py"))]
    for name in "hold", "steps":
        (site.data / name).touch()
    site.start()
    return f"/replays/{game}/missed/"


def steps(site):
    """Where each step of the review began, and in which process."""
    return [tuple(map(int, line.split())) for line in (site.data / "steps").read_text().splitlines()]


def worker_of_step(site, number):
    return psutil.Process(wait_until(lambda: steps(site)[number - 1 :], "the review's next step")[0][1])


def memory(site):
    return json.loads(sql(site, "SELECT flow FROM tables_table")[0][0])


def see_computers_play(site):
    moves = memory(site)["moves"]
    wait_until(lambda: memory(site)["moves"] > moves + 1, "the computer players")


def test_a_review_holds_nothing_up_and_resumes_after_a_killed_worker_and_a_stop(site, panel):
    kari = Visitor(site.url).sign_in()
    assert all("<progress" in kari.get(panel) for _ in range(6))
    worker = worker_of_step(site, 2)
    see_computers_play(site)

    worker.kill()
    assert "Turn 2 of 2" in kari.get(panel)

    for step, send, stop in (3, os.killpg, signal.SIGINT), (4, os.kill, signal.SIGTERM):  # Ctrl-C reaches the group
        worker_of_step(site, step)
        send(site.pid, stop)
        assert site.process.wait(PATIENCE_SECONDS) == 0  # though the step would never end
        sql(site, "UPDATE tables_review SET due = 0")  # rather than wait for the stopped server's claim to run out
        site.start()

    worker = worker_of_step(site, 5)
    (site.data / "hold").unlink()
    wait_until(lambda: "None missed" in kari.get(panel), "the review")
    wait_until(lambda: not worker.is_running(), "the idle worker to end")
    assert [position for position, _worker in steps(site)] == [0, 2, 2, 2, 2]
    assert 'data-go="0"' in kari.get(panel)


def test_computer_players_go_on_when_the_clock_is_set_back_an_hour(site, panel):
    see_computers_play(site)
    os.kill(site.pid, signal.SIGUSR1)
    wait_until(lambda: memory(site)["since"] < time.time() - 3000, "the table to follow the clock")
    see_computers_play(site)
