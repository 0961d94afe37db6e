"""Long work in real processes: it ends well, or is stopped or killed and leaves nothing that shows."""

import os
import signal
import subprocess
import zipfile
from contextlib import closing
from sqlite3 import connect

import psutil
import pytest

from benchmarks.harness.browser import Browser
from benchmarks.harness.server import PATIENCE_SECONDS, Server, wait_until
from benchmarks.live.site import query
from tests.ops.support import Visitor

pytestmark = pytest.mark.process

GAMES = 300
LOG = ("Dato;Spill;Kari;Per;Notat\n" + f"2025-01-01;Kort og lang;300;400;{'x' * 200}\n" * GAMES).encode()
HELD = {"DJANGO_SETTINGS_MODULE": "tests.ops.held_settings"}
STAGED = "SELECT count(*) FROM ledger_game WHERE status = 'staged'"


def count(site, rows):
    return query(site, f"SELECT count(*) FROM {rows}")[0][0]


def hold(site):
    """Until `release`, an import stops after its first games."""
    site.env |= HELD
    (site.data / "hold").touch()


def release(site):
    (site.data / "hold").unlink()


def wait_for_staged_games(site):
    wait_until(lambda: query(site, STAGED) != [(0,)], "the first games to be written")


def wait_until_tidy(site):
    wait_until(lambda: not count(site, "runtime_chore"), "the leftovers to be swept")
    assert [count(site, rows) for rows in ("accounts_family", "ledger_game", "ledger_score")] == [1, 0, 0]
    assert count(site, "accounts_player") == 3


def signed_in(site):
    return Browser(site, Visitor(site.url).sign_in().cookie("sessionid").value)


def begin_import(site, kari):
    preview = kari.wait(kari.upload("/sheets/import/", "log.csv", LOG))
    working = kari.press(preview, "[name=confirm]")
    assert working.is_working
    wait_for_staged_games(site)
    return preview.path, working


def backed_up_games(site):
    [backup] = (site.data / "backups").glob("*shutdown*.zip")
    with (
        zipfile.ZipFile(backup) as archive,
        closing(connect(archive.extract("kortkveld.sqlite3", site.data / "x"))) as copy,
    ):
        return copy.execute("SELECT status, count(*) FROM ledger_game GROUP BY status").fetchall()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_server_that_is_stopped_during_an_import_exits_and_commits_nothing_after_its_backup(site, how):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C, as do its children
    hold(site)
    begin_import(site, signed_in(site.start()))
    os.killpg(site.pid, how)  # as a terminal and systemd do
    assert site.process.wait(PATIENCE_SECONDS) == 0  # the import is held for ever, so it was not waited for
    release(site)
    wait_until(lambda: not is_any_alive(site.pid), "the workers to be gone")
    stored = query(site, "SELECT status, count(*) FROM ledger_game GROUP BY status")
    assert [status for status, _count in stored] == ["staged"]
    assert backed_up_games(site) == stored
    assert "Traceback" not in site.log


def is_any_alive(group):
    def in_group(process):
        try:
            return os.getpgid(process.pid) == group and process.status() != psutil.STATUS_ZOMBIE
        except (ProcessLookupError, psutil.NoSuchProcess):
            return False

    return any(map(in_group, psutil.process_iter()))


def test_an_import_that_is_killed_is_swept_away_and_can_be_made_again(site):
    hold(site)
    kari = signed_in(site.start())
    preview, working = begin_import(site, kari)
    assert f"of {GAMES}" in kari.open(working.path).text
    assert kari.open(f"{preview}progress/").text.endswith(f'"total": {GAMES}}}')
    site.process.kill()  # and not its workers, which must notice
    site.process.wait()
    wait_until(lambda: not is_any_alive(site.pid), "the workers to be gone")
    release(site)

    site.start()
    wait_until_tidy(site)
    again = kari.wait(working, every=0.1)
    assert "This was interrupted" in again.text
    assert f"{GAMES} games were added" in kari.wait(kari.press(again, "[name=confirm]"), every=0.1).text
    assert [count(site, rows) for rows in ("accounts_family", "ledger_game", "runtime_chore")] == [1, GAMES, 0]


def start_command(site):
    (site.data / "log.csv").write_bytes(LOG)
    command = [*site.program, "import_scores", str(site.data / "log.csv"), "--family", "Moe", "--create-family"]
    process = subprocess.Popen(command, env=site.env, stdout=subprocess.PIPE, text=True)
    wait_for_staged_games(site)
    return process


def test_ctrl_c_ends_the_command_and_a_backup_of_its_leftovers_shows_none_of_them(site, tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    hold(site)
    with start_command(site) as command:
        command.send_signal(signal.SIGINT)
        assert command.wait(PATIENCE_SECONDS) == 130
    site.run("backup", tmp_path / "backup.zip")
    restored = Server(tmp_path / "restored")
    restored.run("restore", tmp_path / "backup.zip")
    assert query(restored, STAGED) != [(0,)]
    assert "Games checked: 0." in restored.run("check_ledger").stdout
    with restored:
        wait_until_tidy(restored)


@pytest.mark.services
def test_on_postgresql_a_server_sweeps_a_dead_import_and_spares_a_live_one(postgres, tmp_path):
    site = Server(tmp_path / "data", {"DATABASE_URL": postgres.new_database()})
    site.run("migrate")
    hold(site)
    with start_command(site) as killed:
        killed.kill()
    [(dead,)] = query(site, "SELECT id FROM accounts_family")
    with start_command(site) as alive:
        try:
            wait_until(lambda: count(site, f"ledger_game WHERE family_id <> {dead}"), "the second import")
            site.start()
            assert count(site, "runtime_chore") == 2
            release(site)
            assert f"Added {GAMES} of" in alive.communicate(timeout=PATIENCE_SECONDS)[0]
            wait_until(lambda: not count(site, "runtime_chore"), "the leftovers to be swept")
        finally:
            alive.kill()
            site.kill()
    assert query(site, "SELECT name, is_hidden FROM accounts_family") == [("Moe", False)]
    assert count(site, "ledger_game") == GAMES
