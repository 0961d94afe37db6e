import asyncio
import os
import shutil
from contextlib import ExitStack

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from config.runtime.database import thread
from tests.support import drivers
from tests.support.households import client_for
from tests.support.pages import PATIENCE_SECONDS, PHONE
from tests.support.shared_server import server_on_the_test_database

PATIENCE_MS = PATIENCE_SECONDS * 1000
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Audio threads would take a sixth of a game's processor time.
MUTE = """if (origin !== "null") localStorage.setItem("kortkveld:prefers-sound", "false")"""


def _chromium():
    # The headless shell draws no browser window round each page, which makes it several times cheaper.
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("KORTKVELD_CHROMIUM") or next(filter(None, found), None)


@pytest.fixture(scope="session")
def browser():
    # Playwright's event loop runs in this thread, where Django would otherwise refuse to query.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_chromium(), args=QUIET)
        thread.calling_loop.set(asyncio.get_running_loop())  # so that a test can call services that broadcast
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    """One for all the browser tests, which come last."""
    with server_on_the_test_database() as server:
        yield server


@pytest.fixture
def open_page(browser, server):
    """Opens a device of its own, signed in as the player if one is given.

    A script error, a breach of the content security policy or a server error fails the test.
    """
    contexts, faults = [], []

    def open_page(player=None, path=None, *, size=PHONE, sound=False, **options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", **options}
        context = browser.new_context(base_url=server.url, viewport=size, **options)
        context.set_default_timeout(PATIENCE_MS)
        if not sound:
            context.add_init_script(MUTE)
        contexts.append(context)
        if player:
            session = client_for(player).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("response", lambda answer: answer.status == 500 and faults.append(f"500 from {answer.url}"))
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def open_phone(server, tmp_path_factory, monkeypatch):
    """Starts `drivers.webkit` or `drivers.firefox`, with nobody signed in. Such a test runs only with --services."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    with ExitStack() as running:
        yield lambda engine: drivers.Phone(running.enter_context(engine(tmp_path_factory.mktemp("phone"))), server.url)
