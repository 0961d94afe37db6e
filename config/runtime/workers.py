"""A process for each piece of long work. In a thread it would hold Python's one lock against the sockets."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar

import django
from django.db import connection
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from config.runtime import live
from config.runtime.refusal import Refused

logger = logging.getLogger(__name__)

P = ParamSpec("P")
R = TypeVar("R")

MOST_WORKERS = 3
NICENESS = 10  # on a small machine, a move gets the processor first
MOST_WAITING_REQUESTS = 4  # each holds one of the server's places for requests


class Interrupted(Refused):
    """The worker ended without an answer."""

    def __init__(self) -> None:
        super().__init__(_("This was interrupted, but nothing is left half done. See how things stand, and try again."))


class Workers:
    """The worker processes of one server."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.places = threading.Semaphore(MOST_WORKERS)
        self.waiting_requests = threading.Semaphore(MOST_WAITING_REQUESTS)
        self.changing = threading.Lock()
        self.running: set[BaseProcess] = set()
        self.is_stopped = False

    def call(self, task: bytes) -> Any:
        """Wait for a place, and then for the answer of what was `packed`."""
        with self.places, self._process(task) as pipe:
            try:
                while (news := pipe.recv())[0] == "event":
                    asyncio.run_coroutine_threadsafe(live.tell(*news[1]), self.loop)
            except (EOFError, OSError):
                raise Interrupted from None
        if news[0] == "error":
            raise news[1]
        return news[1]

    def stop(self) -> None:
        """Work that survives `kill -9` needs no gentler end."""
        with self.changing:
            self.is_stopped = True
            for process in self.running:
                process.kill()
            for process in self.running:
                process.join()

    @contextmanager
    def _process(self, task: bytes) -> Iterator[Connection]:
        spawning = multiprocessing.get_context("spawn")
        ours, theirs = spawning.Pipe()
        process = spawning.Process(target=_work, args=[theirs], daemon=True)
        with ours:
            with theirs, self.changing:
                if self.is_stopped:
                    raise Interrupted
                process.start()
                self.running.add(process)
            try:
                ours.send_bytes(task)
                yield ours
            except (BrokenPipeError, ConnectionResetError):
                raise Interrupted from None
            finally:
                with self.changing:
                    process.kill()  # it has answered, or never will
                    process.join()
                    self.running.remove(process)


serving: Workers | None = None  # outside a server there is no table to keep waiting, and work is done on the spot


def compute(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Wait for a module's function to answer in a worker. It may use the database, and should return little."""
    if serving is None:
        return function(*args, **kwargs)
    if not serving.waiting_requests.acquire(blocking=False):
        raise Refused(_("The server is busy with other long work. Try again in a moment."))
    try:
        answer: R = serving.call(packed(partial(function, *args, **kwargs)))
        return answer
    finally:
        serving.waiting_requests.release()


def compute_anywhere(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """As `compute`, but on the spot when no worker is to be had: a slow answer is better than none."""
    with suppress(Refused):
        return compute(function, *args, **kwargs)
    return function(*args, **kwargs)


def packed(task: Callable[[], object]) -> bytes:
    """With the caller's language and time zone. The worker can unpack models only once it has set Django up."""
    return pickle.dumps((task, translation.get_language(), timezone.get_current_timezone()))


def _work(pipe: Connection) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):  # they reach the whole group, and are the server's
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_end_with_server, daemon=True).start()
    message = pipe.recv_bytes()
    django.setup()
    live.relay = lambda *event: pipe.send(("event", event))
    task, language, zone = pickle.loads(message)
    news: tuple[str, object]
    try:
        with translation.override(language), timezone.override(zone):
            news = "answer", task()
    except Exception as error:
        if not isinstance(error, Refused):
            logger.exception("Long work failed.")  # the traceback does not travel with the error
        news = "error", error
    connection.close()
    pipe.send(news)


def _end_with_server() -> None:
    """A server that is killed cannot tell its workers to stop."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(1)
