"""The backups that the site takes by itself: daily, at shutdown, and before a migration or a restore."""

import asyncio
import logging
import re
import shutil
import time
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone

from config.hosting.backups import archive, offsite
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
        _clear_leftovers()
        newest = next(iter(backups_in(settings.BACKUP_DIR)), None)
        with archive.take_snapshot() as snapshot:
            if newest and occasion not in PRECAUTIONS and archive.digest_of(newest) == snapshot.digest:
                newest.touch()
            else:
                stamp = f"{timezone.now():%Y-%m-%d-%H%M%S.%f}"[:-3]
                newest = settings.BACKUP_DIR / f"kortkveld-{stamp}-{occasion}.zip"
                with archive.whole_or_nothing(newest) as file:
                    archive.write(snapshot, file)
                logger.info("Backed up to %s.", newest)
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
        if all(time.time() - path.stat().st_mtime > DAY for path in backups_in(settings.BACKUP_DIR)[:1]):
            await asyncio.to_thread(try_to_back_up, "daily")
        await asyncio.sleep(LOOK_EVERY)


def backups_in(folder: Path) -> list[Path]:
    """Newest first. Files that people have put there are not ours to count or delete."""
    return sorted((path for path in folder.glob("*.zip") if NAME.fullmatch(path.name)), reverse=True)


def prune(folder: Path) -> None:
    """Keep the newest, the last of each recent month, and the latest precautions."""
    backups = backups_in(folder)
    last_of_month: dict[str, Path] = {}
    precautions = []
    for path in backups:
        name = NAME.fullmatch(path.name)
        assert name
        last_of_month.setdefault(name["month"], path)
        if name["occasion"] in PRECAUTIONS:
            precautions.append(path)
    kept = {*backups[:KEEP_NEWEST], *list(last_of_month.values())[:KEEP_MONTHS], *precautions[:KEEP_PRECAUTIONS]}
    for path in set(backups) - kept:
        path.unlink()


def _copy_to_second_folder(backup: Path) -> None:
    # The folder is never created: if it is missing, its disk is probably unplugged.
    if (folder := settings.SECOND_BACKUP_DIR) is None:
        return
    try:
        if not (folder / backup.name).exists():
            with backup.open("rb") as original, archive.whole_or_nothing(folder / backup.name) as copy:
                shutil.copyfileobj(original, copy)
        offsite.note_copy(folder)
        prune(folder)
    except OSError as error:
        logger.warning("The backup was not copied to %s: %s. Is its disk plugged in?", folder, error.strerror)


def _clear_leftovers() -> None:
    """Remove what a backup left behind when the power went."""
    for path in [*settings.DATA_DIR.glob("scratch-*"), *settings.BACKUP_DIR.glob(".kortkveld-*.part")]:
        if time.time() - path.stat().st_mtime > DAY:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
