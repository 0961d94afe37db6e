"""Daphne, with what it lacks: background tasks, bounded connections and an orderly shutdown."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop  # installs Twisted's asyncio reactor
from django.conf import settings
from django.core.management import CommandError
from twisted.internet.defer import Deferred

from config.hosting import network, signals
from config.hosting.serving.announcing import announce
from config.hosting.serving.crowding import Doorman
from config.hosting.serving.guards import GuardedChannel, GuardedSocket
from config.hosting.serving.ports import allow_many_sockets
from config.hosting.serving.tasks import start_background_tasks
from config.runtime.stopping import STOPPING

logger = logging.getLogger(__name__)

ACCEPT_BACKLOG = 1024  # after a restart every screen reconnects at once
GRACE_SECONDS = 5
HURRIED_SECONDS = 1  # Windows gives a closed window 5 s in all, and the backup needs some of them


def tune_interpreter() -> None:
    """Keep Python's own pauses shorter than a move."""
    gc.freeze()  # what is loaded by now lives for ever, so collections need not look at it
    gc.set_threshold(10_000)  # a move leaves no cycles, and what it makes is gone long before that many
    sys.setswitchinterval(0.001)  # a move waits for the interpreter dozens of times, while a page is being drawn


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, on_ready: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={ACCEPT_BACKLOG}"],
            signal_handlers=False,
            ready_callable=self.begin,
            request_buffer_size=256 * 1024,
            websocket_timeout=-1,  # a TV may show a table for days
            websocket_max_message_size=settings.MAX_SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=settings.MAX_SOCKET_MESSAGE_BYTES,
            ping_interval=settings.SOCKET_PING_SECONDS,
            ping_timeout=settings.SOCKET_PING_SECONDS * 1.5,
            server_name="kortkveld",
        )
        self.port, self.on_ready = port, on_ready
        self.grace = GRACE_SECONDS
        self.ports: list[Any] = []
        self.tasks: list[asyncio.Task[None]] = []
        self.listen_failure = ""

    def run(self) -> None:
        super().run()
        if self.listen_failure:
            raise CommandError(self.listen_failure)

    def listen_success(self, port: Any) -> None:
        self.ports.append(port)

    def listen_error(self, failure: Any) -> None:
        self.listen_failure = failure.getErrorMessage()
        self.stop()

    def begin(self) -> None:
        self.http_factory.protocol = GuardedChannel
        self.ws_factory.protocol = GuardedSocket
        self.http_factory.buildProtocol = Doorman(self.http_factory.buildProtocol, allow_many_sockets())
        self.tasks = start_background_tasks(twisted_loop)
        if network.serves_lan and not settings.SITE_URL:
            self.tasks.append(twisted_loop.create_task(announce(self.port)))
        signals.on_stop(lambda number, frame: self.ask_to_stop(GRACE_SECONDS))
        signals.on_window_closed(lambda: self.ask_to_stop(HURRIED_SECONDS))
        tune_interpreter()
        twisted_loop.call_soon(self.on_ready)

    def ask_to_stop(self, grace: int) -> None:
        """From any thread. Asking again changes nothing, so a second Ctrl-C cannot spoil the backup."""
        if not STOPPING.is_set():
            STOPPING.set()
            self.grace = grace
            twisted_loop.call_soon_threadsafe(logger.info, "Stopping. The last backup may take a moment.")
            twisted_loop.call_soon_threadsafe(self.stop)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this when it stops, and waits for the result."""
        return Deferred.fromFuture(twisted_loop.create_task(self.wind_down()))

    async def wind_down(self) -> None:
        """Take no more work, let requests and moves in progress finish, and cancel what is left."""
        for port in self.ports:
            port.stopListening()
        for task in self.tasks:
            task.cancel()
        running = list(self.tasks)
        for protocol, details in list(self.connections.items()):
            if isinstance(protocol, GuardedSocket):
                protocol.dropConnection(abort=True)  # unlike a normal close, this makes the screen reconnect
            if application := details.get("application_instance"):
                running.append(application)
        if running:
            await asyncio.wait(running, timeout=self.grace)
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=HURRIED_SECONDS)
