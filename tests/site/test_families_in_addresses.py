"""A page goes on meaning its own family, whatever the session does meanwhile."""

import json

import pytest
from django.test import Client

from accounts.models import Invitation, Player, Role
from accounts.services import players
from games.ledger.services import pads
from tests.accounts.helpers import actor_at, also_in, url
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import PASSWORD, client_for


@pytest.fixture
def kari(berg, lund):
    also_in(lund, berg.adult, Role.ADULT)
    return client_for(berg.adult)


def test_one_family_needs_no_prefix(berg):
    assert b"/f/" not in client_for(berg.adult).get("/").content


def test_leaving_after_a_switch_and_back_leaves_the_family_that_was_asked_about(kari, berg, lund):
    question = kari.get(url("leave"))
    submit(kari, "/", "Switch to Lund")
    answer = submit(kari, question, "Leave", follow=True)
    assert [player.family for player in berg.adult.user.players.filter(left_at=None)] == [lund.family]
    assert answer.status_code == 200


def test_settings_rename_the_family_on_the_page_and_lead_back_to_it(kari, berg, lund):
    page = kari.get(url("family_settings"))
    submit(kari, "/", "Switch to Lund")
    answer = submit(kari, page, "Save", name="Bergene", follow=True)
    assert Player.objects.get(pk=berg.child.pk).family.name == "Bergene"
    assert Player.objects.get(pk=lund.child.pk).family.name == "Lund"
    assert "Ola" in text_of(answer)


def test_a_page_drawn_before_joining_a_second_family_names_the_first(berg, lund):
    kari = client_for(berg.adult)
    page, home = kari.get(url("invite")), soup_of(kari.get("/"))
    also_in(lund, berg.adult, Role.ADULT)
    submit(kari, "/", "Switch to Lund")
    submit(kari, page, "Make the link", note="Nils")
    assert Invitation.objects.get().family == berg.family
    news = kari.get(home.select_one("#underway")["hx-get"], headers=json.loads(home.body["hx-headers"]))
    assert news.wsgi_request.actor.family == berg.family


@pytest.mark.parametrize("headers", [{"Accept": "*/*"}, {"HX-Request": "true"}])
def test_a_refresh_in_the_background_leaves_the_session_alone(kari, berg, lund, headers):
    pad = pads.open_pad(berg.family, "athlete", [berg.adult, berg.child], options={})
    submit(kari, "/", "Switch to Lund")
    assert kari.get(pad.get_absolute_url(), headers=headers).status_code == 200
    assert actor_at(kari).family == lund.family


def test_a_link_that_is_handed_on_carries_no_prefix(kari):
    assert "http://testserver/accounts/join/" in submit(kari, url("invite"), "Make the link", note="N").content.decode()


def test_a_form_of_a_family_that_one_has_left_changes_no_other(kari, berg, lund):
    form = form_on(kari.get(url("family_settings")), "Save")
    players.remove(berg.adult, by=berg.grandma)
    answer = form.send(kari, name="Bergene")
    assert (answer.status_code, "a family that you are not in" in text_of(answer)) == (403, True)
    assert Player.objects.get(pk=lund.child.pk).family.name == "Lund"


def test_the_prefix_opens_no_other_family(berg, lund):
    kari = client_for(berg.adult)
    answer = kari.get(f"/f/{lund.family.pk}{url('family')}")
    assert (answer.status_code, "Lund" in text_of(answer)) == (403, False)
    assert kari.get(f"/f/{lund.family.pk}/").url == "/"


def test_a_form_sent_when_signed_out_leads_back_to_its_page_and_says_so(berg):
    form = form_on(client_for(berg.adult).get("/"), "Play against the computer")
    answer = form.send(Client(), follow=True, headers={"Referer": "http://testserver/rules/"})
    assert answer.redirect_chain == [(f"{url('login')}?next=/rules/", 302)]
    assert "That was not done" in text_of(answer)


def test_a_buttons_address_opened_as_a_page_says_what_it_is(berg):
    answer = client_for(berg.adult).get(url("lock"))
    assert (answer.status_code, "belongs to a button" in text_of(answer)) == (405, True)


def test_signing_in_leads_on_to_the_family_in_the_address(kari, lund):
    phone = Client()
    answer = submit(phone, f"/f/{lund.family.pk}{url('family')}", "Sign in", username="kari", password=PASSWORD)
    assert "Elsa" in text_of(phone.get(answer.url))
