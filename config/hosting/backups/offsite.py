"""When a backup last left the data folder. One that stays there is lost with the machine."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db.models import Min
from django.utils import timezone

WARN_AFTER = timedelta(days=90)


def note_copy(destination: Path | None = None) -> None:
    """Note a download, or a copy to `destination` if that lies outside the data folder."""
    if destination is None or not destination.resolve().is_relative_to(settings.DATA_DIR.resolve()):
        _marker().touch()


def last_copy() -> datetime | None:
    return datetime.fromtimestamp(_marker().stat().st_mtime, UTC) if _marker().exists() else None


def needs_copy() -> bool:
    """Whether to warn the admin. A site that has never been copied counts from its first user."""
    since = last_copy() or get_user_model().objects.aggregate(first=Min("date_joined"))["first"]
    return since is not None and timezone.now() - since > WARN_AFTER


def _marker() -> Path:
    return settings.DATA_DIR / "last-copied"
