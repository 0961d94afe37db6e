"""A form that arrives twice acts once, and both times gets the same answer."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Invitation, Key, Player
from benchmarks.harness.server import wait_until
from config.runtime import once
from config.runtime.models import SentForm
from games.ledger.models import Game
from games.tables.models import Table
from games.tables.queries import join_path
from games.tables.services import lobby
from games.tournaments.services import lifecycle
from tests.accounts.helpers import actor_at, url
from tests.support.forms import form_on, forms_on, submit, text_of
from tests.support.households import PASSWORD, client_for

QUICK = "Play against the computer"
OURS = {"Origin": "http://testserver"}


def test_a_double_tap_opens_one_game_and_a_new_page_another(berg):
    kari = client_for(berg.adult)
    form = form_on(kari.get("/"), QUICK)
    first, second = form.send(kari), form.send(kari)
    assert first.url == second["Location"] == Table.objects.get().get_absolute_url()
    submit(kari, "/", QUICK)
    assert Table.objects.count() == 2


def test_a_double_tap_opens_one_pad(berg):
    kari = client_for(berg.adult)
    form = form_on(kari.get(url("ledger:new_pad")), "Open the score pad")
    for _ in range(2):
        form.send(kari, players=[berg.adult.pk, berg.child.pk])
    assert Game.objects.count() == 1


def test_a_reload_shows_the_same_invitation_and_the_database_does_not_hold_it(berg):
    kari = client_for(berg.adult)
    form = form_on(kari.get(url("invite")), "Make the link")
    first, second = form.send(kari, note="Nils"), form.send(kari, note="Nils")
    assert (first.content, Invitation.objects.count()) == (second.content, 1)
    assert bytes(SentForm.objects.get().answer).startswith(b"gAAAA")  # a Fernet token
    form.send(kari, note="Per")
    assert Invitation.objects.count() == 2


def test_a_reload_keeps_the_codes_alive(berg):
    kari = client_for(berg.adult)
    form = next(form for _, form in forms_on(kari.get(url("family"))) if form.action == url("codes"))
    form.send(kari)
    keys = list(Key.objects.values_list("digest"))
    form.send(kari)
    assert list(Key.objects.values_list("digest")) == keys != []


@pytest.mark.parametrize("first_answer_arrives", [True, False])
@pytest.mark.parametrize("door", ["table", "tournament"])
def test_a_guest_who_taps_twice_is_one_guest_and_signed_in(berg, door, first_answer_arrives):
    if door == "table":
        path = join_path(lobby.open_lobby(berg.adult, "athlete"))
    else:
        cup = lifecycle.create_tournament(berg.family, "Easter")
        path = url("tournaments:enter", cup, cup.entry_key)
    phone = Client(enforce_csrf_checks=True)
    form = next(form for _, form in forms_on(phone.get(path)) if "name" in form.fields)
    cookies = deepcopy(phone.cookies)
    form.send(phone, name="Solveig")
    if not first_answer_arrives:
        phone.cookies = cookies
    assert form.send(phone, name="Solveig").status_code == 302
    assert actor_at(phone).player == Player.objects.get(name__startswith="Solveig")


def test_the_next_person_at_the_browser_is_not_shown_the_answer(berg):
    kari = client_for(berg.adult)
    form = form_on(kari.get(url("invite")), "Make the link")
    form.send(kari, note="Nils")
    submit(kari, "/", "Sign out")
    assert form.send(kari, note="Nils").url.startswith(url("login"))


def test_what_was_refused_can_be_tried_again(berg):
    kari = client_for(berg.adult)
    form = form_on(kari.get(url("invite")), "Make the link")
    Player.objects.filter(pk=berg.adult.pk).update(role="child")
    assert form.send(kari, note="Nils").status_code == 403
    Player.objects.filter(pk=berg.adult.pk).update(role="adult")
    assert form.send(kari, note="Nils").status_code == 200


def test_a_form_that_was_never_answered_is_not_done_again_until_it_is_forgotten(berg, monkeypatch):
    monkeypatch.setattr(once, "WAIT_SECONDS", 0)
    kari = client_for(berg.adult)
    form = form_on(kari.get("/"), QUICK)
    form.send(kari)
    SentForm.objects.update(answer=None)
    assert "This has been sent already" in text_of(form.send(kari))
    assert Table.objects.count() == 1
    SentForm.objects.update(sent_at=timezone.now() - timedelta(days=2))
    submit(kari, "/", QUICK)
    assert SentForm.objects.get().answer


def _request(client, form):
    headers = {
        "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items()),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    return "POST", form.action, urlencode(form.fields, doseq=True), headers


def _lead(server, request):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(*request)
    return connection.getresponse().getheader("Location")


def test_four_taps_at_the_same_moment_open_one_game(server, berg):
    kari = client_for(berg.adult)
    request = _request(kari, form_on(kari.get("/"), QUICK))
    with ThreadPoolExecutor(4) as pool:
        leads = set(pool.map(_lead, [server] * 4, [request] * 4))
    assert leads == {Table.objects.get().get_absolute_url()}


def test_the_answer_outlives_a_browser_that_hangs_up_on_it(server, berg):
    kari = client_for(berg.adult)
    request = _request(kari, form_on(kari.get("/"), QUICK))
    first = HTTPConnection("127.0.0.1", server.port, timeout=60)
    first.request(*request)
    wait_until(SentForm.objects.exists, "the first tap to arrive")
    first.close()
    assert _lead(server, request) == Table.objects.get().get_absolute_url()


@pytest.mark.parametrize("username", ["kari", "åse"])
def test_signing_in_from_a_second_tab(berg, username):
    browser = Client(enforce_csrf_checks=True)
    first, second = (form_on(browser.get(url("login")), "Sign in") for _ in range(2))
    first.send(browser, username="kari", password=PASSWORD, headers=OURS)
    assert second.send(browser, username=username, password=PASSWORD, headers=OURS).url == "/"
    assert actor_at(browser).user.username == username


@pytest.mark.parametrize("origin", ["http://testserver:8001", "null"])
def test_another_sites_page_cannot_sign_anyone_in(berg, origin):
    browser = Client(enforce_csrf_checks=True)
    browser.get(url("login"))
    answer = browser.post(url("login"), {"username": "kari", "password": PASSWORD}, headers={"Origin": origin})
    assert answer.status_code == 403


def test_a_page_drawn_for_one_person_does_not_act_for_the_next(berg):
    browser = Client(enforce_csrf_checks=True)
    door = browser.get(url("login"))
    submit(browser, door, "Sign in", username="kari", password=PASSWORD)
    leave = form_on(browser.get(url("leave")), "Leave")
    form_on(door, "Sign in").send(browser, username="åse", password=PASSWORD, headers=OURS)
    assert leave.send(browser, headers=OURS).status_code == 403
