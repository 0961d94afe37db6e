import asyncio
import logging
from types import SimpleNamespace

import pytest
from django.db import IntegrityError, OperationalError
from django.http import HttpResponse

from config.hosting import logs
from config.hosting.front_door import FrontDoorMiddleware
from config.hosting.serving import admission, tasks


async def name_the_caller(request):
    return HttpResponse(request.META["REMOTE_ADDR"])


@pytest.mark.parametrize(
    ("proxies", "forwarded", "caller"),
    [
        (0, "203.0.113.9", "127.0.0.1"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1, 203.0.113.9, 192.0.2.2", "203.0.113.9"),
        (2, "203.0.113.9", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
async def test_only_our_own_proxies_say_who_is_calling(rf, settings, proxies, forwarded, caller):
    settings.PROXIES = proxies
    response = await FrontDoorMiddleware(name_the_caller)(rf.get("/", headers={"X-Forwarded-For": forwarded}))
    assert response.text == caller


async def test_requests_wait_their_turn_and_past_a_limit_are_refused_politely(settings, monkeypatch):
    settings.CONCURRENT_REQUESTS = 2
    monkeypatch.setattr(admission, "MAX_WAITING", 3)
    running, most, statuses = set(), [], []

    async def page(scope, receive, send):
        running.add(scope["n"])
        await asyncio.sleep(0)
        most.append(len(running))
        running.remove(scope["n"])
        await send({"status": 200})

    async def send(message):
        statuses.append(message.get("status"))

    door = admission.ConcurrencyLimit(page)
    await asyncio.gather(*(door({"n": n, "method": "GET", "path": "/"}, None, send) for n in range(7)))

    assert (max(most), statuses.count(200), statuses.count(503)) == (2, 5, 2)


async def test_a_background_task_that_fails_is_started_again(monkeypatch):
    monkeypatch.setattr(tasks, "RETRY_SECONDS", 0)
    failures = [RuntimeError(), OperationalError()]

    async def watch():
        if failures:
            raise failures.pop()

    await tasks.keep_running(watch)
    assert failures == []


def record(message, error=None, **extra):
    exc_info = error and (type(error), error, None)
    return logging.makeLogRecord({"msg": message, "levelno": logging.ERROR, "exc_info": exc_info, **extra})


def test_the_log_holds_no_secret_links_and_no_stored_rows():
    request = SimpleNamespace(path="/code/AB12/", resolver_match=SimpleNamespace(route="code/<code>/"))
    refused = IntegrityError('violates a constraint\nDETAIL:  Failing row contains (1, {"hand": ["KH"]}).')
    written = logs.Formatter().format

    assert written(record("Forbidden: /code/AB12/", request=request)).endswith("Forbidden: /code/<code>/")
    assert written(record(f"Slow: /join/{'x' * 43}/?next=secret")).endswith("Slow: /join/…/?…")
    assert written(record("Failed", refused)).endswith("violates a constraint\nDETAIL: (left out)")


def test_an_outage_is_one_line_however_many_requests_meet_it():
    records = [record(f"Internal Server Error: /{page}/", OperationalError("disk is full")) for page in range(50)]
    [line] = map(logs.Formatter().format, filter(logs.NoRepeats().filter, records))
    assert line.endswith("The database is out of action: disk is full")
