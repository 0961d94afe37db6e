"""Every route, asked for by every kind of visitor, with one family's real objects in the address."""

import fnmatch
import logging
import re
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urlencode

import pytest
from asgiref.sync import sync_to_async
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from tests.support.sockets import connects
from tests.walls import world as worlds
from tests.walls.routes import PAGES, SOCKETS
from tests.walls.rules import RULES, rule_for
from tests.walls.visitors import LINK_HOLDER, Visitor

DOORS = tuple(f"{reverse(name)}?next=" for name in ("accounts:login", "accounts:unlock", "admin:login"))
WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM) "(?!accounts_device")(\w+)')
INLINE_CODE = re.compile(r"<script(?![^>]*(?:src=|application/json))|<style|<[^>]+\s(?:on[a-z]+|style|hx-on[^=\s]*)=")


@pytest.fixture
def world(transactional_db, caplog):
    caplog.set_level(logging.ERROR, "django.request")  # thousands of refusals would bury the report
    return worlds.build()


@dataclass
class Target:
    path: str
    form: str
    admitted: set
    secrets: dict


def target_of(route, world):
    rule = rule_for(route)
    names = {argument: rule.objects.get(argument, argument) for argument in route.arguments}
    known = world.things | world.words
    assert set(names.values()) <= set(known), f"{route.name} needs an object in tests/walls/world.py"
    path = route.path({argument: getattr(known[name], "pk", known[name]) for argument, name in names.items()})
    is_the_familys = any(name in world.things for name in names.values())
    secrets = {
        visitor: hidden
        for visitor, hidden in worlds.SECRETS.items()
        if rule.outsiders != LINK_HOLDER.outsiders and (visitor != Visitor.ADMIN or visitor in rule.outsiders)
    }
    form = urlencode({name: world.things[name].pk for name in rule.posted})
    return Target(path, form, rule.lets_in - rule.outsiders if is_the_familys else rule.lets_in, secrets)


def ask(browser, method, target):
    """The answer and the tables that were written to. Afterwards it is all as if nothing had been asked."""
    written, cookies = set(), deepcopy(browser.cookies)

    def watch(execute, sql, *rest):
        written.update(WRITE.findall(sql))
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(watch):
        answer = browser.generic(method, target.path, target.form, "application/x-www-form-urlencoded")
        transaction.set_rollback(True)
    browser.cookies = cookies
    return answer, written


def is_refusal(answer):
    return answer.status_code in (403, 404, 405) or answer.get("Location", "").startswith(DOORS)


def breaches(browser, target, is_admitted, secrets):
    got_in = False
    for method in ("GET", "POST"):
        answer, written = ask(browser, method, target)
        text = "" if answer.streaming else answer.content.decode(errors="replace")
        got_in |= not is_refusal(answer)
        if not is_admitted and not is_refusal(answer):
            yield f"{method} got {answer.status_code}"
        if not is_admitted and written:
            yield f"{method} wrote to {sorted(written)}"
        yield from (f"{method} was shown {secret}" for secret in secrets if secret in text)
        if text and answer["Content-Type"].startswith("text/html"):
            if found := worlds.MARKUP.search(text) or INLINE_CODE.search(text):
                yield f"{method} holds {found[0][-80:]}"
            if "unsafe" in answer.get("Content-Security-Policy", "unsafe"):
                yield f"{method} has no strict content security policy"
    if is_admitted and not got_in:
        yield "was shut out"


def test_every_route_has_a_rule_and_every_rule_a_route():
    routes = PAGES + SOCKETS
    assert [route.name for route in routes if rule_for(route) is None] == [], "add them to tests/walls/rules.py"
    assert [name for name in RULES if not fnmatch.filter((route.name for route in routes), name)] == []


def test_every_view_declares_its_access_and_checks_csrf():
    outside_admin = [route for route in PAGES if route.section != "admin"]
    assert [route.name for route in outside_admin if not hasattr(route.view, "access")] == []
    assert [route.name for route in PAGES if getattr(route.view, "csrf_exempt", False)] == ["alerts:stop"]  # signed


@pytest.mark.django_db
def test_a_write_without_a_csrf_token_is_refused():
    assert Client(enforce_csrf_checks=True).post(reverse("accounts:code"), {"code": "AAAA"}).status_code == 403


@pytest.mark.parametrize("section", sorted({route.section for route in PAGES}))
def test_pages(world, section):
    found = []
    for route in (route for route in PAGES if route.section == section and rule_for(route)):
        target = target_of(route, world)
        for visitor, browser in world.browsers.items():
            seen = breaches(browser, target, visitor in target.admitted, target.secrets.get(visitor, ()))
            found += [f"{route.name}: {visitor.name} {breach}" for breach in seen]
    assert not found, "\n".join(found)


async def test_sockets(world):
    for route in SOCKETS:
        target = await sync_to_async(target_of)(route, world)
        let_in = {visitor for visitor, browser in world.browsers.items() if await connects(browser, target.path)}
        assert let_in == target.admitted, route.name
