"""Someone in two families opens each page of one, switches to the other in another tab, and then uses the page."""

import json
import logging
import re
from copy import deepcopy

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse

from accounts.access import Access
from accounts.models import Family, FamilyOwned, Player, Role
from accounts.services import players
from config.runtime.once import KEY_FIELD
from tests.support.forms import RenderedForm, forms_on, soup_of
from tests.walls import world as worlds
from tests.walls.routes import PAGES
from tests.walls.test_walls import target_of
from tests.walls.visitors import Visitor

IN_A_FAMILY = (Access.GUEST, Access.MEMBER, Access.ADULT, Access.ORGANISER)
# These are the user's own, and mean to reach beyond the page's family.
BEYOND = re.compile(r"/accounts/(logout|families|faces)/|/people/me/")
WAYS_OUT = re.compile(r"/(leave|share)/$")  # afterwards the user is not in the family, or not signed in


def rows_of(family):
    owned = [model for model in apps.get_models() if issubclass(model, FamilyOwned)]
    return [list(Family.objects.filter(pk=family.pk).values())] + [
        list(model.objects.filter(family=family).order_by("pk").values()) for model in owned
    ]


def uses_of(page):
    """Every request that the page can make: its forms and its refreshes."""
    soup = soup_of(page)
    for _, form in forms_on(page):
        assert form.method == "get" or form.fields.get(KEY_FIELD), f"{form.action} is not safe to send twice"
        yield form, {}
    headers = {"HX-Request": "true", **json.loads(soup.body["hx-headers"])}
    for element in soup.select("[hx-get], [hx-post]:not(form, form *)"):
        method = "get" if element.has_attr("hx-get") else "post"
        yield RenderedForm(element[f"hx-{method}"], method, {}), headers


@pytest.fixture
def world(db, caplog):
    caplog.set_level(logging.ERROR, "django.request")
    return worlds.build()


def test_no_page_acts_on_the_family_that_the_session_has_moved_to(world):
    ours, theirs = world.things["family_id"], Family.objects.get(name="Lund")
    browser = world.browsers[Visitor.ORGANISER]
    user = Player.objects.get(family=ours, name__contains=worlds.AT_THE_TABLE[0]).user
    players.set_organiser(players.add_player(theirs, "Karianne", role=Role.ADULT, user=user), True)
    tried, found = set(), []

    def switch_to(family):
        browser.post(reverse("accounts:switch", args=[family.pk]))

    def use(name, form, headers):
        identity = (form.method, form.action, tuple(form.fields))
        if identity in tried or BEYOND.search(form.action):
            return
        tried.add(identity)
        cookies = deepcopy(browser.cookies)
        typed = {field: "Changed" for field in form.fields if field in ("name", "note")}
        with transaction.atomic():
            answer = form.send(browser, headers=headers, **typed)
            actor, lead = answer.wsgi_request.actor, answer.get("Location", "")
            if actor and actor.family != ours and not WAYS_OUT.search(form.action):
                found.append(f"{name}: {form.action} acted in the other family")
            if rows_of(theirs) != untouched:
                found.append(f"{name}: {form.action} changed the other family")
            if lead.startswith("/") and not lead.startswith("/f/") and not WAYS_OUT.search(form.action):
                found.append(f"{name}: {form.action} leads to {lead}, which names no family")
            transaction.set_rollback(True)
        browser.cookies = cookies

    switch_to(ours)
    own_fields = next(forms_on(browser.get("/")))[1].fields
    routes = [route for route in PAGES if route.section == "admin" or route.view.access is not Access.ANYONE]
    targets = {route: target_of(route, world) for route in routes}
    paths = {route: target.path for route, target in targets.items() if Visitor.ORGANISER in target.admitted}
    pages = {route: browser.get(path) for route, path in paths.items()}
    switch_to(theirs)
    untouched = rows_of(theirs)
    for route, page in pages.items():
        if getattr(route.view, "access", None) in IN_A_FAMILY:
            use(route.name, RenderedForm(paths[route], "post", own_fields), {})
        if page.status_code == 200 and not page.streaming and b"<body" in page.content:
            for form, headers in uses_of(page):
                use(route.name, form, headers)
            links = [link["href"] for link in soup_of(page).select("a[href^='/']:not([href^='/f/'])")]
            found += [f"{route.name}: the link {link} names no family" for link in links if not re.search(r"\d", link)]
    assert not found, "\n".join(found)
    assert len(tried) > len(pages)
