"""The backups that the site takes by itself: daily, at shutdown, and before a migration or a restore."""

import asyncio
import logging
import re
import time
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone

from config.hosting.backups import archive, leftovers, offsite
from config.hosting.database.schema import holds_data
from config.runtime.database.locks import site_lock

logger = logging.getLogger(__name__)

Occasion = Literal["daily", "shutdown", "migration", "restore"]

DAY = 24 * 60 * 60
LOOK_EVERY = 10 * 60  # by the wall clock a day passes also while a laptop sleeps
KEEP_NEWEST, KEEP_MONTHS, KEEP_PRECAUTIONS = 20, 12, 5
NAME = re.compile(r"kortkveld-(?P<month>\d{4}-\d\d)-\d\d-\d{6}\.\d{3}-(?P<occasion>[a-z]+)\.zip")
PRECAUTIONS = ("migration", "restore")


def back_up(occasion: Occasion) -> Path | None:
    """The backup that now holds the site's data, if it has any. A routine one is skipped when nothing has changed."""
    if not holds_data():
        return None
    with site_lock("backup"):
        settings.BACKUP_DIR.mkdir(mode=0o700, exist_ok=True)
        leftovers.clear()
        past, future = _past_and_future(settings.BACKUP_DIR)
        newest = next(iter(past), None)
        with archive.take_snapshot() as snapshot:
            if newest and occasion not in PRECAUTIONS and archive.digest_of(newest) == snapshot.digest:
                newest.touch()
            else:
                newest = settings.BACKUP_DIR / f"kortkveld-{_stamp()}-{occasion}.zip"
                with archive.whole_or_nothing(newest) as file:
                    archive.write(snapshot, file)
                logger.info("Backed up to %s.", newest)
        if future:
            logger.warning("The clock has been set back: %d backups are older than their names say.", len(future))
        _copy_to_second_folder(newest)
        prune(settings.BACKUP_DIR)
        return newest


def try_to_back_up(occasion: Occasion) -> None:
    """A failed backup must not end the evening, nor the shutdown."""
    try:
        back_up(occasion)
    except (OSError, DatabaseError) as error:
        logger.error("The %s backup to %s failed: %s", occasion, settings.BACKUP_DIR, error)


async def daily() -> None:
    while True:
        past, _future = _past_and_future(settings.BACKUP_DIR)
        if not past or abs(time.time() - past[0].stat().st_mtime) > DAY:
            await asyncio.to_thread(try_to_back_up, "daily")
        await asyncio.sleep(LOOK_EVERY)


def backups_in(folder: Path) -> list[Path]:
    """Newest first. Files that people have put there are not ours to count or delete."""
    return sorted((path for path in folder.glob("*.zip") if NAME.fullmatch(path.name)), reverse=True)


def prune(folder: Path) -> None:
    """Backups from before the clock was set back are counted apart. They would otherwise crowd out every new one."""
    for backups in _past_and_future(folder):
        for path in set(backups) - _worth_keeping(backups):
            path.unlink()


def _worth_keeping(backups: list[Path]) -> set[Path]:
    """The newest, the last of each recent month, and the latest precautions."""
    last_of_month: dict[str, Path] = {}
    precautions = []
    for path in backups:
        name = NAME.fullmatch(path.name)
        assert name
        last_of_month.setdefault(name["month"], path)
        if name["occasion"] in PRECAUTIONS:
            precautions.append(path)
    return {*backups[:KEEP_NEWEST], *list(last_of_month.values())[:KEEP_MONTHS], *precautions[:KEEP_PRECAUTIONS]}


def _past_and_future(folder: Path) -> tuple[list[Path], list[Path]]:
    backups, now = backups_in(folder), f"kortkveld-{_stamp()}"
    past = [path for path in backups if path.name[: len(now)] <= now]
    return past, backups[: len(backups) - len(past)]


def _stamp() -> str:
    return f"{timezone.now():%Y-%m-%d-%H%M%S.%f}"[:-3]


def _copy_to_second_folder(backup: Path) -> None:
    # The folder is never created: if it is missing, its disk is probably unplugged.
    if (folder := settings.SECOND_BACKUP_DIR) is None:
        return
    try:
        if not (folder / backup.name).exists():
            archive.copy_whole(backup, folder / backup.name)
        offsite.note_copy(folder)
        prune(folder)
    except OSError as error:
        logger.warning("The backup was not copied to %s: %s. Is its disk plugged in?", folder, error.strerror)
