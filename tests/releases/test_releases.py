"""Every released version's database and backup still open, with the same scores, and their games can go on."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.harness.server import Server
from benchmarks.live.site import SiteTable, query
from games.tournaments.models import Tournament
from tests.ops.support import Visitor, play
from tests.releases.make import FOLDER, score_book

pytestmark = pytest.mark.process

RELEASES = sorted(path.parent for path in FOLDER.glob("*/backup.zip"))


def lost_rows(release, site):
    """How many of each table's rows the site no longer has."""
    with closing(sqlite3.connect(f"file:{release}/kortkveld.sqlite3?immutable=1", uri=True)) as stored:
        names = [name for (name,) in stored.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {name: f"SELECT count(*) FROM {name}" for name in names}
        lost = {name: stored.execute(sql).fetchone()[0] - query(site, sql)[0][0] for name, sql in counts.items()}
    return {name: count for name, count in lost.items() if count > 0}


def test_there_is_a_release_to_open():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_backup_restores(release, tmp_path):
    site = Server(tmp_path / "data")
    site.run("restore", release / "backup.zip")
    site.run("check_ledger")
    assert lost_rows(release, site) == {}
    assert score_book(site) == json.loads((release / "games.json").read_text())


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_a_database_is_served_and_its_table_plays_on(release, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(release / "kortkveld.sqlite3", tmp_path / "data")
    with Server(tmp_path / "data") as site:
        assert score_book(site) == json.loads((release / "games.json").read_text())
        sessions = [Visitor(site.url).sign_in(name).cookie("sessionid").value for name in ("kari", "åse", "ola")]
        [(table_id,)] = query(site, "SELECT id FROM tables_table WHERE kind = 'kort-og-lang' AND stage = 'playing'")
        table = SiteTable([site], table_id, sessions)
        await table.open()
        await play(table, 5)
        await table.close()
        site.run("check_ledger")


def test_a_tournaments_games_stay_its_own(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(shutil.copy(FOLDER / "0.1.0/kortkveld.sqlite3", tmp_path / "data"))) as stored, stored:
        stored.execute("UPDATE ledger_game SET occasion = 'Cup', occasion_url = '/tournaments/7/' WHERE id = 1")
    site = Server(tmp_path / "data")
    site.run("migrate")
    keys = query(site, "SELECT id, occasion_key FROM ledger_game WHERE occasion_key != ''")
    assert keys == [(1, Tournament(pk=7).occasion_key)]
