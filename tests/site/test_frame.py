import struct
from datetime import date
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.views import defaults

from tests.support.households import client_for


def test_the_manifests_icons_exist_in_the_sizes_it_gives(db, client):
    icons = client.get(reverse("manifest")).json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_a_missing_page_keeps_the_menu_and_the_language(berg):
    response = client_for(berg.child).get("/nowhere/", headers={"accept-language": "sv"})
    assert response.status_code == 404
    assert "Den sidan finns inte i leken" in response.text
    assert "Huvudmeny" in response.text


def test_a_stale_form_is_explained(db):
    response = Client(enforce_csrf_checks=True).post(reverse("preferences"))
    assert response.status_code == 403
    assert "Nothing was saved." in response.text
    assert "allow cookies" in response.text


@pytest.mark.parametrize(
    ("show", "status", "words"),
    [
        (lambda request: defaults.bad_request(request, Exception()), 400, "Det der kom ikke fram"),
        (lambda request: defaults.permission_denied(request, Exception()), 403, "Du har ikke lov"),
        (defaults.server_error, 500, "Vi mistet kortene"),
    ],
)
def test_error_pages_need_neither_database_nor_session(rf, show, status, words):
    with translation.override("nb"):
        response = show(rf.get("/"))
    assert response.status_code == status
    assert words in response.text


def test_dates_put_the_day_first_in_every_language():
    written = []
    for language in ("en", "sv", "nb"):
        with translation.override(language):
            written.append(date_format(date(2025, 4, 18)))
    assert written == ["18 April 2025", "18 april 2025", "18. april 2025"]
