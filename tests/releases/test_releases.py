"""Every released version's database and backup still open, with the same scores, and their games can go on."""

import json
import shutil

import pytest

from benchmarks.harness.server import Server
from benchmarks.live.site import SiteTable, query
from tests.ops.support import Visitor, play
from tests.releases.make import FOLDER, score_book

pytestmark = pytest.mark.process

RELEASES = sorted(path.parent for path in FOLDER.glob("*/backup.zip"))


def test_there_is_a_release_to_open():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_backup_restores(release, tmp_path):
    site = Server(tmp_path / "data")
    site.run("restore", release / "backup.zip")
    site.run("check_ledger")
    assert score_book(site) == json.loads((release / "games.json").read_text())


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_a_database_is_served_and_its_table_plays_on(release, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(release / "kortkveld.sqlite3", tmp_path / "data")
    with Server(tmp_path / "data") as site:
        assert score_book(site) == json.loads((release / "games.json").read_text())
        keys = "SELECT DISTINCT occasion_key FROM ledger_game WHERE occasion != '' ORDER BY 1"
        assert (
            query(site, keys) == query(site, "SELECT 'tournament-' || id FROM tournaments_tournament ORDER BY 1") != []
        )
        sessions = [Visitor(site.url).sign_in(name).cookie("sessionid").value for name in ("kari", "åse", "ola")]
        [(table_id,)] = query(site, "SELECT id FROM tables_table WHERE kind = 'kort-og-lang' AND stage = 'playing'")
        table = SiteTable([site], table_id, sessions)
        await table.open()
        await play(table, 5)
        await table.close()
        site.run("check_ledger")
