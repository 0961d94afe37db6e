"""How code on the event loop reaches the database."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
R = TypeVar("R")


async def in_database(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run `function` on the one thread that does the sockets' database work, in the order asked."""
    result: R = await database_sync_to_async(function)(*args, **kwargs)
    return result
