"""A table's socket, as a browser's script would use it."""

import json
import re
from contextlib import contextmanager
from html import unescape

from django.conf import settings
from websockets.sync.client import connect

from tests.support.households import client_for

PATIENCE_SECONDS = 60


def parts_of(frame):
    names_and_html = re.split(r'<div id="([\w-]+)" hx-swap-oob="innerHTML">', frame)[1:]
    return {
        name: html.removesuffix("</div>") for name, html in zip(names_and_html[::2], names_and_html[1::2], strict=True)
    }


def status_of(frame):
    return json.loads(unescape(parts_of(frame)["status"]))


class Screen:
    def __init__(self, socket):
        self.socket, self.requests = socket, 0
        self.first_frame = self.receive()

    def receive(self):
        frame = self.socket.recv(PATIENCE_SECONDS)
        self.status = status_of(frame)
        return frame

    def ask(self, do, **fields):
        self.requests += 1
        self.socket.send(json.dumps({"do": do, "id": self.requests, "seen": self.status["version"], **fields}))
        while True:
            frame = self.receive()
            if self.status["ack"] == self.requests:
                return frame

    def frames_up_to(self, version):
        frames = []
        while self.status["version"] < version:
            frames.append(self.receive())
        return frames


def device_of(player):
    """The player's usual device, the same at every call. Each `client_for` is a new one, and a seat is on only one."""
    if not hasattr(player, "usual_device"):
        player.usual_device = client_for(player)
    return player.usual_device


@contextmanager
def open_screen(server, table, player, *, tv=False, language="en", origin=None, device=None):
    headers = {"Accept-Language": language}
    if player:
        session = (device or device_of(player)).cookies[settings.SESSION_COOKIE_NAME]
        headers["Cookie"] = f"{session.key}={session.value}"
    url = f"{server.socket_url}/ws/table/{table.pk}/{'?tv' if tv else ''}"
    with connect(url, origin=origin or server.url, additional_headers=headers, proxy=None) as socket:
        yield Screen(socket)
