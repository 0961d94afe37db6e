"""Writing much in short transactions, of which a single one makes the change that people see.

The steps before it write what is hidden, and the steps after it are chores. A chore is noted in the database by the
step that makes it necessary, so it is done even if the process is killed.
"""

import gc
import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar
from uuid import UUID

from django.db import connection, transaction
from django.utils.module_loading import import_string

from config.runtime.database.locks import site_lock
from config.runtime.models import Chore

logger = logging.getLogger(__name__)

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., None])
Progress = Callable[[int, int], None]  # is told how many are done, and of how many

STEP_SECONDS = 0.05
LARGEST_BATCH = 500
AT_WORK = "jobs"  # the lock that all long work shares. When it is free, whatever is unfinished has been left behind.

_owed: ContextVar[list[UUID] | None] = ContextVar("owed", default=None)


@contextmanager
def step() -> Iterator[None]:
    """One short transaction. SQLite has one writer, so jobs take turns, and a move waits for one step at most."""
    takes_turns = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _turn() if takes_turns else nullcontext(), transaction.atomic():
        yield


@contextmanager
def _turn() -> Iterator[None]:
    """Collecting garbage among a large file's games can take longer than a step, so that waits."""
    with site_lock("step"), ExitStack() as afterwards:
        if gc.isenabled():
            gc.disable()
            afterwards.callback(gc.enable)
        yield


def batches(
    items: Sequence[T], *, least: int = 1, seconds: float = STEP_SECONDS, progress: Progress | None = None
) -> Iterator[Sequence[T]]:
    """As many at a time as the loop gets through in so many `seconds` on this machine."""
    done, size = 0, least
    while batch := items[done : done + size]:
        if progress:
            progress(done, len(items))
        began = time.thread_time()  # waiting for a turn is no reason to do less with it
        yield batch
        done, took = done + len(batch), time.thread_time() - began
        size = max(least, min(int(size * seconds / max(took, seconds / 2)), LARGEST_BATCH))


@contextmanager
def undertaking(progress: Progress | None = None) -> Iterator[None]:
    """Work that may `owe` chores. They are done when the outermost undertaking ends, well or badly.

    Ctrl-C does not wait for them, but leaves them to the server.
    """
    if _owed.get() is not None:
        yield
        return
    owed: list[UUID] = []
    token = _owed.set(owed)
    try:
        with nullcontext() if connection.in_atomic_block else site_lock(AT_WORK, shared=True):
            try:
                yield
            except Exception:
                do_chores(owed, progress)
                raise
            do_chores(owed, progress)
    finally:
        _owed.reset(token)


def chore(function: F) -> F:
    """Marks a function that can be owed. It takes `progress`, and may be run again or twice at once without harm."""
    function.is_chore = True  # type: ignore[attr-defined]
    return function


def owe(function: Callable[..., None], *arguments: object) -> None:
    """Note a chore as part of the open step. Its arguments are stored as JSON."""
    owed = _owed.get()
    assert owed is not None, "Only an undertaking can owe a chore."
    owed.append(Chore.objects.create(function=_path(function), arguments=arguments).pk)


def outstanding(function: Callable[..., None]) -> list[list[Any]]:
    """The arguments of each such chore that is not done yet."""
    return list(Chore.objects.filter(function=_path(function)).values_list("arguments", flat=True))


def do_chores(ids: Iterable[UUID], progress: Progress | None = None) -> None:
    """One that fails stays noted, and changes nothing in how the work itself went."""
    for pk in ids:
        try:
            if noted := Chore.objects.filter(pk=pk).first():
                function = import_string(noted.function)
                if not getattr(function, "is_chore", False):
                    raise TypeError(f"{noted.function} is no chore.")
                function(*noted.arguments, progress=progress)
                noted.delete()
        except Exception:
            logger.exception("Tidying up after long work failed, and will be tried again.")


def _path(function: Callable[..., None]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
