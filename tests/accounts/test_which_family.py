"""Someone in two families can read on each page which of them it is about."""

import pytest
from django.test import Client

from accounts.models import Role
from accounts.services import players
from tests.accounts.helpers import also_in, url
from tests.support.forms import soup_of, submit
from tests.support.households import client_for

OF_THE_FAMILY = "leave share codes invite add_player family_settings devices people:house_rules"
OF_A_PLAYER = """player edit_player player_pin player_password player_code make_adult remove_player
    people:claim people:merge people:erase_child"""


@pytest.fixture
def phone(berg, lund):
    also_in(lund, berg.adult, Role.ADULT)
    return client_for(berg.adult)


def families_on(page):
    content = soup_of(page).main.get_text()
    return [name for name in ("Berg", "Lund") if name in content]


def test_every_confirmation_names_its_family(phone, lund):
    pages = [f"/f/{lund.family.pk}{url(name)}" for name in OF_THE_FAMILY.split()]
    pages += [url(name, lund.child) for name in OF_A_PLAYER.split()]
    pages += [url("people:merge_preview", lund.child, players.add_player(lund.family, "Mia"))]
    assert [page for page in pages if families_on(phone.get(page)) != ["Lund"]] == []


def test_deleting_names_what_goes(phone, lund):
    first = phone.get(url("people:erase_family", lund.family))
    assert f"/f/{lund.family.pk}{url('sheets:export')}" in first.text
    assert families_on(first) == families_on(submit(phone, first, "Go on and delete")) == ["Lund"]
    assert families_on(phone.get(url("people:delete_account"))) == ["Berg", "Lund"]


def test_links_and_codes_name_their_family_at_both_ends(phone, lund):
    invitation = submit(phone, f"/f/{lund.family.pk}{url('invite')}", "Make the link", note="Nils")
    code = submit(phone, url("player", lund.child), "Sign a device in")
    scanned = soup_of(code).select_one(".qr")["data-url"]
    opened = [Client().get(link) for link in (invitation.context["url"], scanned)]
    assert [families_on(page) for page in (invitation, code, *opened)] == [["Lund"]] * 4
