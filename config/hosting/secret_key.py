"""The site's secret key, made on first use and kept in the data folder."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from django.core.files import locks

FILE_NAME = "secret-key"


def secret_key(data_dir: Path) -> str:
    """The stored key. Where none can be stored, one for this run: that will do for commands without a database."""
    path, fresh = data_dir / FILE_NAME, secrets.token_urlsafe(50)
    with suppress(OSError):
        if stored := path.read_text().strip():
            return stored
    with suppress(OSError):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
            locks.lock(file, locks.LOCK_EX)  # two processes may start at once
            if stored := file.read().strip():
                return stored
            file.write(fresh)
    return fresh
