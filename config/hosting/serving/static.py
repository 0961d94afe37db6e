"""Static files are hashed and compressed into the data folder, once for each version of them."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.files import locks
from django.core.management import call_command


def collect_static_files() -> None:
    root = Path(settings.STATIC_ROOT).resolve()
    root.mkdir(parents=True, exist_ok=True)
    stamp, current = root / ".fingerprint", fingerprint()
    with root.with_suffix(".lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not stamp.exists() or stamp.read_text() != current:
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(current)


def fingerprint() -> str:
    digest = hashlib.sha256(repr(settings.STORAGES["staticfiles"]).encode())
    files = [(name, storage.path(name)) for finder in get_finders() for name, storage in finder.list([])]
    for name, path in sorted(files):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
