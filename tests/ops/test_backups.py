import json
import os
import random
import time
import zipfile
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from benchmarks.harness.server import Server, wait_until
from config.hosting.backups import archive, automatic, leftovers, offsite
from tests.ops.support import Visitor, refusal, sql
from tests.support.households import client_for

FAMILIES = "SELECT name FROM accounts_family"
TRIGGERS = "SELECT sql FROM sqlite_master WHERE type = 'trigger' ORDER BY name"


def occasions(folder):
    return [automatic.NAME.fullmatch(path.name)["occasion"] for path in reversed(automatic.backups_in(folder))]


@pytest.mark.process
def test_a_backup_taken_while_serving_brings_the_site_back_on_another_machine(site, tmp_path):
    kari = Visitor(site.start().url).sign_in()
    site.run("backup", tmp_path / "copy.zip")
    (tmp_path / "download.zip").write_bytes(kari.post("/backup/"))
    assert archive.digest_of(tmp_path / "download.zip") == archive.digest_of(tmp_path / "copy.zip") is not None
    assert "Stop it" in refusal(site, "restore", "--force", tmp_path / "copy.zip")
    site.kill()

    elsewhere = Server(tmp_path / "elsewhere")
    elsewhere.run("restore", tmp_path / "download.zip")
    assert sql(elsewhere, TRIGGERS) == sql(site, TRIGGERS) != []
    with elsewhere:
        kari.url = elsewhere.url
        assert "Berg" in kari.get("/accounts/family/")  # still signed in, so the secret key came along


@pytest.mark.process
def test_restore_overwrites_only_when_forced_and_keeps_what_it_replaces(site, tmp_path):
    backup = tmp_path / "copy.zip"
    site.run("backup", backup)
    sql(site, "UPDATE accounts_family SET name = 'Later'")
    assert "--force" in refusal(site, "restore", backup)
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-500])
    assert "damaged" in refusal(site, "restore", "--force", tmp_path / "cut.zip")
    assert sql(site, FAMILIES) == [("Later",)]

    site.run("restore", "--force", backup)
    assert (sql(site, FAMILIES), occasions(site.data / "backups")) == ([("Berg",)], ["restore"])

    (site.data / "kortkveld.sqlite3").write_bytes(b"the disk went bad" * 1000)
    assert "kortkveld restore --force" in refusal(site, "serve", "--port", site.port)
    with (site.data / "kortkveld.sqlite3").open("rb") as still_open:  # so Windows would not let it be replaced
        site.run("restore", "--force", backup)
        assert still_open.read(6) == b"SQLite"
    assert sql(site, FAMILIES) == [("Berg",)]
    assert next(site.data.glob("damaged-*")).read_bytes().startswith(b"the disk went bad")


@pytest.mark.process
def test_serve_backs_up_daily_at_shutdown_after_a_change_and_before_a_migration(site, tmp_path):
    backups, stick = site.data / "backups", tmp_path / "stick"
    stick.mkdir()
    site.env["KORTKVELD_BACKUP_FOLDER"] = str(stick)
    site.start()
    wait_until(lambda: occasions(stick) == ["daily"], "the daily backup")
    site.stop()
    assert occasions(backups) == ["daily"]

    sql(site, "DROP TABLE django_admin_log")
    sql(site, "DELETE FROM django_migrations WHERE app = 'admin'")
    Visitor(site.start().url).sign_in()
    site.stop()
    assert occasions(backups) == occasions(stick) == ["daily", "migration", "shutdown"]

    older = Server(tmp_path / "older")
    older.run("restore", automatic.backups_in(stick)[1])
    assert sql(older, "SELECT count(*) FROM django_admin_log") == [(0,)]


@pytest.fixture
def backup(berg, transactional_db, tmp_path):
    with archive.take_snapshot() as snapshot, archive.whole_or_nothing(tmp_path / "backup.zip") as file:
        archive.write(snapshot, file)
    return tmp_path / "backup.zip"


def test_a_backup_with_any_byte_changed_is_refused_or_reads_the_same(backup):
    sound, digest, chance = backup.read_bytes(), archive.digest_of(backup), random.Random(1)
    headers = [*range(0, 60, 3), *range(len(sound) - 200, len(sound), 5)]
    outcomes = set()
    for place in [*headers, *chance.sample(range(len(sound)), 20)]:
        backup.write_bytes(sound[:place] + bytes([sound[place] ^ chance.randrange(1, 256)]) + sound[place + 1 :])
        try:
            with archive.read(backup) as snapshot:
                outcomes.add(snapshot.digest)
        except CommandError:
            outcomes.add("refused")
    assert outcomes == {digest, "refused"}


@pytest.mark.parametrize(
    ("member", "content", "words"),
    [
        (archive.DATABASE, b"not a database", "damaged"),
        (archive.DATABASE, b"", "damaged"),
        (archive.MANIFEST, b"[]", "damaged"),
        (archive.MANIFEST, json.dumps({"format": 2}).encode(), "newer version"),
    ],
)
def test_a_sound_zip_with_the_wrong_contents_is_refused(backup, member, content, words):
    with zipfile.ZipFile(backup) as original:
        members = {name: original.read(name) for name in original.namelist()}
    with zipfile.ZipFile(backup, "w") as changed:
        for name, data in {**members, member: content}.items():
            changed.writestr(name, data)
    with pytest.raises(CommandError, match=words), archive.read(backup):
        pass


def test_years_of_backups_are_pruned_to_a_bounded_number(tmp_path):
    names = [f"kortkveld-{timezone.now() - timedelta(days=day):%Y-%m-%d}-120000.000-daily.zip" for day in range(800)]
    keepsakes = {"kortkveld-2001-01-01-120000.000-migration.zip", "kortkveld-mine.zip"}
    for name in [*names, *keepsakes]:
        (tmp_path / name).touch()

    automatic.prune(tmp_path)

    left = {path.name for path in tmp_path.iterdir()}
    assert left >= {*names[:20], *keepsakes}
    assert len({name[:17] for name in left - keepsakes}) == 12
    assert len(left) <= 20 + 12 + len(keepsakes)


@pytest.mark.process
def test_with_the_clock_set_back_new_backups_are_taken_and_kept(site, tmp_path):
    folders = site.data / "backups", tmp_path / "stick"
    for folder in folders:
        folder.mkdir()
        for number in range(30):
            later = timezone.now() + timedelta(days=31 * number, hours=1)
            (folder / f"kortkveld-{later:%Y-%m-%d-%H%M%S}.000-migration.zip").touch()
    site.env["KORTKVELD_BACKUP_FOLDER"] = str(folders[1])
    site.start()
    wait_until(lambda: "daily" in occasions(folders[1]), "the daily backup")
    sql(site, "UPDATE accounts_family SET name = 'Later'")
    site.stop()
    assert [occasions(folder) for folder in folders] == [["daily", "shutdown", *["migration"] * 20]] * 2
    assert "The clock has been set back" in site.log


def test_a_file_that_is_being_written_is_no_leftover(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with archive.whole_or_nothing(tmp_path / "copy.zip") as file:
        leftovers.clear()
        file.write(b"whole")
    assert (tmp_path / "copy.zip").read_bytes() == b"whole"


def test_the_admin_is_warned_until_a_backup_leaves_the_data_folder(berg, transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    settings.SECOND_BACKUP_DIR = tmp_path.parent / "unplugged"
    assert not offsite.needs_copy()
    User.objects.update(date_joined=timezone.now() - timedelta(days=91))
    automatic.back_up("daily")
    assert offsite.needs_copy()
    assert not settings.SECOND_BACKUP_DIR.exists()

    assert client_for(berg.adult).post(reverse("download_backup")).status_code == 403
    offsite.note_copy(tmp_path.parent / "copy.zip")
    assert not offsite.needs_copy()
    os.utime(tmp_path / "last-copied", (0, time.time() - 91 * automatic.DAY))
    assert offsite.needs_copy()
