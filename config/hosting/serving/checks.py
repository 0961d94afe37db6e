"""What `serve` and `check --deploy` look at before the site opens."""

from typing import Any

from django.conf import settings
from django.core import checks

from config import environment

TAG = "serving"


def check_surroundings(**kwargs: Any) -> list[checks.CheckMessage]:
    found: list[checks.CheckMessage] = []
    if settings.REDIS_URL and not _redis_answers():
        hint = "Start Redis, or correct REDIS_URL. A single process needs no Redis."
        found.append(checks.Error("Redis does not answer.", hint, id="kortkveld.E001"))
    if settings.REDIS_URL and not environment.text("KORTKVELD_SECRET_KEY"):
        hint = "Processes that do not share a data folder need the same KORTKVELD_SECRET_KEY, or sign-ins will be lost."
        found.append(checks.Warning("The secret key is this machine's own.", hint, id="kortkveld.W001"))
    if settings.SECOND_BACKUP_DIR and not settings.SECOND_BACKUP_DIR.is_dir():
        hint = "Plug in its disk, create it, or correct KORTKVELD_BACKUP_FOLDER."
        found.append(checks.Warning(f"There is no folder {settings.SECOND_BACKUP_DIR}.", hint, id="kortkveld.W002"))
    return found


def _redis_answers() -> bool:
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5) as server:
            return bool(server.ping())
    except redis.RedisError:
        return False
