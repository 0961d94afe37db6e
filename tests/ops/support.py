import re
import sqlite3
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, build_opener

from tests.support.households import PASSWORD


class Visitor:
    """A browser without scripts."""

    def __init__(self, url, tls=None):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), HTTPSHandler(context=tls))
        self.opener.addheaders.append(("Origin", url))

    def get(self, path):
        with self.opener.open(self.url + path, timeout=60) as response:
            return response.read().decode()

    def post(self, path, **fields):
        form = urlencode({"csrfmiddlewaretoken": self.cookie("csrftoken").value, **fields}).encode()
        with self.opener.open(self.url + path, form, timeout=60) as response:
            return response.read()

    def sign_in(self, username="kari", password=PASSWORD):
        self.get("/accounts/login/")
        self.post("/accounts/login/", username=username, password=password)
        assert self.cookie("sessionid")
        return self

    def cookie(self, name):
        return next((cookie for cookie in self.cookies if cookie.name == name), None)

    @property
    def headers(self):
        """What opens a socket as this visitor."""
        return {"Origin": self.url, "Cookie": f"sessionid={self.cookie('sessionid').value}"}


def sql(site, statement):
    with closing(sqlite3.connect(site.data / "kortkveld.sqlite3", timeout=60)) as database, database:
        return database.execute(statement).fetchall()


def refusal(site, *args):
    """The one line with which the command fails."""
    done = site.run(*args, check=False)
    assert done.returncode != 0
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line


def static_files_in(page):
    return set(re.findall(r'(?:href|src)="(/static/[^"#]+)', page))


async def play(table, moves):
    for _ in range(moves):
        await table.move()
