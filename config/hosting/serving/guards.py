"""Bounds on what one connection can make the server hold. Daphne itself queues without limit in both directions."""

import logging
import socket
import time
from functools import partial

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.web.http import HTTPChannel

logger = logging.getLogger(__name__)

SYSTEM_BUFFER_BYTES = 32 * 1024  # left alone, the system lets it grow to megabytes
MAX_UNREAD_BYTES = 128 * 1024
MAX_WAITING_MESSAGES = 100
MAX_FRAMES_PER_SECOND = 1000


class GuardedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A WebSocket that is dropped when its client floods it or stops reading. A real screen then reconnects."""

    unread_bytes: int | None = None  # None while the client keeps up
    second = 0
    frames_this_second = 0

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER_BYTES)
        # Twisted tells a transport's producer when the send buffer fills and drains.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self.unread_bytes = self.unread_bytes or 0

    def resumeProducing(self) -> None:
        self.unread_bytes = None

    def stopProducing(self) -> None:
        pass

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:  # Daphne would raise for a client that is just leaving
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self.unread_bytes is not None:
            self.unread_bytes += len(data)
            if self.unread_bytes > MAX_UNREAD_BYTES:
                self.drop("it stopped reading")
                return
        # Twisted would keep the data until the loop's next turn, at the price of three more system calls.
        if self.transport.connected and self.transport not in self.transport.reactor.getWriters():
            sent = self.transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # Twisted will find a lost connection for itself
        if data:
            super().sendData(data, sync, chopsize)

    def onFrameBegin(self) -> None:
        if (now := int(time.monotonic())) != self.second:
            self.second, self.frames_this_second = now, 0
        self.frames_this_second += 1
        if self.frames_this_second > MAX_FRAMES_PER_SECOND:
            self.drop("it sent a flood of frames")
        super().onFrameBegin()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() >= MAX_WAITING_MESSAGES:
            self.drop("it sent a flood of messages")
        else:
            super().onMessage(payload, isBinary)

    def drop(self, reason: str) -> None:
        if self.state != self.STATE_CLOSED:
            logger.warning("Dropped a socket from %s: %s.", self.client_addr[0], reason)
            self.dropConnection(abort=True)


class GuardedChannel(HTTPChannel):
    """An HTTP connection that refuses a huge body before it has been stored."""

    body_bytes = 0

    def connectionMade(self) -> None:
        # Twisted would parse each upload for nobody, and on the loop that serves the tables.
        self.requestFactory = partial(WebRequest, parsePOSTFormSubmission=False)  # type: ignore[assignment]
        super().connectionMade()  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:
        self.body_bytes = 0
        if (self.length or 0) > settings.MAX_REQUEST_BYTES:
            self.refuse()
        else:
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:
        self.body_bytes += len(data)  # a chunked body does not state its length
        if self.body_bytes > settings.MAX_REQUEST_BYTES:
            self.refuse()
        else:
            super().rawDataReceived(data)

    def refuse(self) -> None:
        if self.transport.disconnecting:  # type: ignore[union-attr]
            return
        text = f"The upload is larger than {settings.MAX_REQUEST_BYTES // 2**20} MB.\n"
        head = f"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nContent-Length: {len(text)}\r\n"
        self.write(f"{head}Connection: close\r\n\r\n{text}".encode())  # type: ignore[no-untyped-call]
        self.loseConnection()  # type: ignore[no-untyped-call]
