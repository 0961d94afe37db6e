"""Stopped or killed at the worst moment, the site loses nothing and starts again."""

import os
import pty
import signal
import subprocess
import sys

import pytest

from benchmarks.harness.server import PATIENCE_SECONDS, Server, wait_until
from config.hosting.backups import archive, automatic
from games.ledger.append_only import SQLITE_TRIGGERS
from tests.ops import dying
from tests.ops.support import sql

pytestmark = pytest.mark.process

TRIGGERS = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"


def cut_short(site, number, moment, *args):
    return Server(site.data, program=[sys.executable, dying.__file__, number.name, moment]).run(*args, check=False)


def start_in(terminal):
    os.login_tty(terminal)
    for number in signal.SIGHUP, signal.SIGINT:  # tests in the background or under nohup ignore them
        signal.signal(number, signal.SIG_DFL)


def unfinished(site):
    return [*site.data.rglob("*.part"), *site.data.glob("scratch-*")]


@pytest.mark.parametrize("way", ["Ctrl-C, twice", "SIGTERM", "closing the terminal"])
def test_a_busy_server_exits_and_its_backup_is_the_last_word(site, way):
    site.share_static_files()
    keyboard, terminal = pty.openpty()
    site.process = subprocess.Popen(
        [*site.program, "serve", "--port", str(site.port)],
        env=site.env | {"DJANGO_SETTINGS_MODULE": "tests.ops.stubborn"},
        preexec_fn=lambda: start_in(terminal),
    )
    wait_until(lambda: sql(site, "SELECT 1 FROM accounts_player WHERE name LIKE '%together%'"), "the first writes")
    wait_until(site.is_healthy, "the server")
    if way == "SIGTERM":
        site.process.terminate()
    elif way == "closing the terminal":
        os.close(keyboard)
    else:
        os.write(keyboard, b"\x03")
        wait_until(lambda: not site.is_healthy(), "the port to close")
        os.write(keyboard, b"\x03")

    assert site.process.wait(PATIENCE_SECONDS) == 0
    last = automatic.backups_in(site.data / "backups")[0]
    assert archive.digest_of(last) == archive._checked_digest(site.data / "kortkveld.sqlite3")


def test_a_first_start_that_is_killed_leaves_nothing_half_made(tmp_path):
    site = Server(tmp_path / "data")
    for moment in ('INSERT INTO "django_migrations".*0001_initial', "CREATE TRIGGER"):
        assert cut_short(site, signal.SIGKILL, moment, "serve", "--port", site.port).returncode == -signal.SIGKILL
        assert sql(site, "SELECT name FROM sqlite_master") == []
    with site:
        assert dict(sql(site, TRIGGERS)) == SQLITE_TRIGGERS


def test_a_restore_that_is_cut_short_leaves_nothing_unfinished(site, tmp_path):
    site.run("backup", tmp_path / "copy.zip")
    restore = ("restore", "--force", tmp_path / "copy.zip")

    assert cut_short(site, signal.SIGTERM, "os.rename.*-restore.zip", *restore).returncode == 128 + signal.SIGTERM
    assert unfinished(site) == []

    cut_short(site, signal.SIGKILL, "os.rename.*secret-key", *restore)
    sql(site, "DROP TRIGGER ledger_score_no_update")  # into PostgreSQL, a restore has no triggers at that point
    assert unfinished(site)
    site.start()
    assert unfinished(site) == []
    assert dict(sql(site, TRIGGERS)) == SQLITE_TRIGGERS
    assert sql(site, "SELECT name FROM accounts_family") == [("Berg",)]
