"""Unfinished files. Whoever is at work on one shares a lock, so any that is found without it is from a dead process."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.files import locks


@contextmanager
def at_work() -> Iterator[None]:
    with _lock(locks.LOCK_SH):
        yield


def clear() -> None:
    """Remove what a backup or a restore left when it was killed, or the power went."""
    with _lock(locks.LOCK_EX | locks.LOCK_NB) as nobody_is_at_work:
        if not nobody_is_at_work:
            return
        left = [*settings.DATA_DIR.glob("scratch-*"), *settings.DATA_DIR.glob(".*.part")]
        for folder in filter(None, (settings.BACKUP_DIR, settings.SECOND_BACKUP_DIR)):
            left += folder.glob(".kortkveld-*.part")
        for path in left:
            with suppress(OSError):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


@contextmanager
def _lock(mode: int) -> Iterator[bool]:
    with (settings.DATA_DIR / "unfinished.lock").open("a+") as file:
        yield locks.lock(file, mode)
