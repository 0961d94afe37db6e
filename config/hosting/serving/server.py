"""Daphne, with what it lacks: background tasks, bounded connections and an orderly shutdown."""

import asyncio
import gc
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop  # installs Twisted's asyncio reactor
from django.conf import settings
from django.core.management import CommandError
from twisted.internet.defer import Deferred

from config.hosting.serving.guards import GuardedChannel, GuardedSocket
from config.hosting.serving.tasks import start_background_tasks

ACCEPT_BACKLOG = 1024  # after a restart every screen reconnects at once
GRACE_SECONDS = 5


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, on_ready: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={ACCEPT_BACKLOG}"],
            ready_callable=self.begin,
            request_buffer_size=256 * 1024,
            websocket_timeout=-1,  # a TV may show a table for days
            websocket_max_message_size=settings.MAX_SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=settings.MAX_SOCKET_MESSAGE_BYTES,
            ping_interval=settings.SOCKET_PING_SECONDS,
            ping_timeout=settings.SOCKET_PING_SECONDS * 1.5,
            server_name="kortkveld",
        )
        self.on_ready = on_ready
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
        self.tasks = start_background_tasks(twisted_loop)
        gc.freeze()  # what is loaded by now lives for ever, so collections need not pause to look at it
        twisted_loop.call_soon(self.on_ready)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on SIGTERM and Ctrl-C, and waits for the result."""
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
            await asyncio.wait(running, timeout=GRACE_SECONDS)
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=GRACE_SECONDS)
