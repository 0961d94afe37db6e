"""The loops that run beside the web server, on its event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0


def start_background_tasks(loop: asyncio.AbstractEventLoop) -> list[asyncio.Task[None]]:
    return [loop.create_task(keep_running(import_string(path)), name=path) for path in settings.BACKGROUND_TASKS]


async def keep_running(task: Callable[[], Awaitable[None]]) -> None:
    """Start a task again when it fails: a dead deadline loop would freeze every table."""
    while True:
        try:
            return await task()
        except Exception:
            logger.exception("The background task %s failed and will start again.", task.__name__)
            await asyncio.sleep(RETRY_SECONDS)
