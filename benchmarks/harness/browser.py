"""Someone who is signed in and fills in forms as they are rendered, without scripts."""

import secrets
import time
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from bs4 import BeautifulSoup

from benchmarks.harness.server import PATIENCE_SECONDS, Server

CSRF_TOKEN = "x" * 32


class Page(NamedTuple):
    path: str
    text: str

    @property
    def is_working(self) -> bool:
        return self.path.startswith("/jobs/")


class Browser:
    def __init__(self, server: Server, session: str) -> None:
        self.server, self.cookies = server, {"sessionid": session, "csrftoken": CSRF_TOKEN}

    def open(self, path: str, body: bytes | None = None, content_type: str = "") -> Page:
        """Follows redirects."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookies, "Origin": self.server.url, "X-CSRFToken": CSRF_TOKEN}
        link = HTTPConnection("127.0.0.1", self.server.port, PATIENCE_SECONDS)
        link.request("GET" if body is None else "POST", path, body, headers | {"Content-Type": content_type})
        with link.getresponse() as response:
            text = response.read().decode()
        link.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        assert response.status < 400, f"{path} answered {response.status}."
        location = response.getheader("Location")
        return self.open(urljoin(path, location)) if location else Page(path, text)

    def post(self, path: str, fields: list[tuple[str, str]]) -> Page:
        return self.open(path, urlencode(fields).encode(), "application/x-www-form-urlencoded")

    def press(self, page: Page, button: str) -> Page:
        """Send the form of the button that this selector finds, as it stands."""
        soup = BeautifulSoup(page.text, "html.parser")
        pressed = soup.select_one(button)
        assert pressed, f"{page.path} has no {button}."
        form = soup.find(id=pressed["form"]) if pressed.has_attr("form") else pressed.find_parent("form")
        assert form
        inputs = form.select("input[name]:is(:not([type=checkbox], [type=radio]), [checked])")
        fields = [(str(each["name"]), str(each.get("value", "on"))) for each in [*inputs, pressed]]
        for select in form.select("select"):
            chosen = select.select("option[selected]") or select.select("option")
            fields.append((str(select["name"]), str(chosen[0]["value"])))
        return self.post(urljoin(page.path, str(form.get("action", ""))), fields)

    def upload(self, path: str, name: str, content: bytes) -> Page:
        boundary = secrets.token_hex()
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = head.encode() + content + f"\r\n--{boundary}--\r\n".encode()
        return self.open(path, body, f"multipart/form-data; boundary={boundary}")

    def wait(self, page: Page, every: float = 1) -> Page:
        """The page that comes after the one with the progress."""
        while page.is_working:
            time.sleep(every)
            page = self.open(page.path)
        return page
