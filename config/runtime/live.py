"""The one place that sends to the channel layer."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from config.runtime.database.thread import leave_to_loop

logger = logging.getLogger(__name__)

Event = dict[str, Any]

relay: Callable[[str, Event], None] | None = None  # how a worker process hands its events to its server


def family_group(family_id: int) -> str:
    return f"family-{family_id}"


def user_group(user_id: int) -> str:
    return f"user-{user_id}"


def tv_group(tv_id: int) -> str:
    return f"tv-{tv_id}"


def table_group(table_id: int) -> str:
    return f"table-{table_id}"


def announce(group: str, event: Event) -> None:
    """Send the event once the open transaction has committed, so that nobody hears of what was not saved."""
    transaction.on_commit(partial(_send, group, event))


def family_changed(family_id: int) -> None:
    """Have the family's open pages fetch themselves again. The event itself tells nothing."""
    announce(family_group(family_id), {"type": "family.changed"})


def close_sockets(user_id: int) -> None:
    """Close the user's sockets. Those that still have the right connect again by themselves."""
    announce(user_group(user_id), {"type": "access.changed"})


def _send(group: str, event: Event) -> None:
    if relay:
        relay(group, event)
    elif not leave_to_loop(partial(tell, group, event)):  # the next move need not wait for it
        async_to_sync(tell)(group, event)


async def tell(group: str, event: Event) -> None:
    """Send the event now, from the event loop. News of the database goes through `announce`."""
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group, event)
    except Exception:
        # What was saved stays saved, and screens catch up when they next ask.
        logger.exception("A broadcast was lost.")
