"""A seat's cards are on one device."""

import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Role
from accounts.services.players import add_player
from games.tables.devices import shared_key
from games.tables.services import lobby
from tests.support.forms import soup_of, submit
from tests.support.households import PASSWORD, client_for
from tests.support.screens import open_screen, parts_of
from tests.support.tables import KORT_OG_LANG, rummy_table, snapshot

committing = pytest.mark.django_db(transaction=True)  # a table's requests run on the database thread


def hand_on(client, table):
    return [card["data-card"] for card in soup_of(client.get(table.get_absolute_url())).select("#dealt .card")]


def sharers_on(client, table):
    return [
        button.get_text(strip=True)
        for button in soup_of(client.get(table.get_absolute_url())).select(".curtain button")
    ]


def send(client, table, do, **fields):
    body = json.dumps({"do": do, "seen": snapshot(table).version, **fields})
    return parts_of(client.post(reverse("tables:ask", args=[table.pk]), body, "application/json").text)


def move_seats(client, table, words, *players):
    """On the devices page, pick the choice with these words for each of the players."""
    page, chosen = client.get(reverse("tables:devices", args=[table.pk])), {}
    for player in players:
        name = f"seat-{table.seats.get(player=player).pk}"
        options = soup_of(page).select(f'[name="{name}"] option')
        chosen[name] = next(option["value"] for option in options if words in option.get_text())
    submit(client, page, "Save", **chosen)


def tap_face(tablet, player):
    tablet.post(reverse("accounts:face", args=[player.pk]))


def shared_tablet(adult):
    tablet = client_for(adult)
    submit(tablet, reverse("accounts:share"), "Share it with the family")
    return tablet


@pytest.fixture
def table(three):
    return rummy_table(three, "9S|KH|QD")


@committing
def test_one_account_shows_the_hand_on_one_device_and_moves_it_when_asked(berg, table):
    phone, tablet = client_for(berg.child), client_for(berg.child)
    tablet.get(reverse("tables:tv", args=[table.pk]))
    assert (hand_on(phone, table), hand_on(tablet, table)) == (["9S"], [])
    assert "your own seat" in send(tablet, table, "move", seat=0, moves=[{"move": "draw", "seat": 0}])["notice"]
    assert soup_of(tablet.get(table.get_absolute_url())).select("#actions [data-do=fetch_seat][data-question]")
    send(tablet, table, "fetch_seat", seat=0)
    assert (hand_on(phone, table), hand_on(tablet, table)) == ([], ["9S"])


@committing
def test_signing_in_again_brings_the_hand_back_and_not_to_a_screen_that_was_left_open(berg, table):
    phone, tablet = client_for(berg.adult), client_for(berg.adult)
    assert (hand_on(phone, table), hand_on(tablet, table)) == (["KH"], [])
    phone.logout()
    assert send(tablet, table, "ping", seen=0)["dealt"] == ""
    submit(phone, reverse("accounts:login"), "Sign in", username="kari", password=PASSWORD)
    assert (hand_on(phone, table), hand_on(tablet, table)) == (["KH"], [])


@pytest.mark.parametrize("tablet_is", ["the parent's", "a child's", "shared"])
def test_a_parent_hosting_from_a_phone_puts_two_children_on_the_tablet(berg, tablet_is):
    table, phone, ida = (
        lobby.open_lobby(berg.adult, KORT_OG_LANG),
        client_for(berg.adult),
        add_player(berg.family, "Ida"),
    )
    for name in "Ola", "Ida":
        submit(phone, table.get_absolute_url(), name)
    if tablet_is == "the parent's":
        tablet = client_for(berg.adult)
        move_seats(phone, table, "another of your devices", berg.child, ida)
    elif tablet_is == "a child's":
        tablet = client_for(berg.child)
        move_seats(phone, table, "Shares a device with Ola", ida)
    else:
        tablet = shared_tablet(berg.grandma)
        move_seats(phone, table, "shared device", berg.child, ida)
        tap_face(tablet, ida)
    submit(phone, table.get_absolute_url(), "Start the game")
    assert sharers_on(tablet, table) == ["I am Ola", "I am Ida"]
    assert sorted(hand_on(phone, table)) == sorted(snapshot(table).state.hands[0])


def test_a_seat_that_was_only_opened_on_the_shared_device_is_not_left_for_the_next_face(berg, table):
    tablet = shared_tablet(berg.adult)
    for player, hand in (berg.child, ["9S"]), (berg.grandma, ["QD"]), (berg.child, ["9S"]):
        tap_face(tablet, player)
        assert hand_on(tablet, table) == hand


def test_a_seat_on_a_shared_device_that_is_gone_returns_to_whoever_put_it_there(berg, table):
    phone = client_for(berg.adult)
    shared_tablet(berg.grandma)
    move_seats(phone, table, "shared device", berg.child)
    assert sharers_on(phone, table) == []
    berg.family.shareddevices.all().delete()
    assert sharers_on(phone, table) == ["I am Ola", "I am Kari"]


@committing
def test_a_fetched_seat_can_be_given_back(berg, table):
    parent, child = client_for(berg.adult), client_for(berg.child)
    send(parent, table, "fetch_seat", seat=0)
    assert hand_on(child, table) == []
    assert "Give the seat back" in parent.get(table.get_absolute_url()).text
    move_seats(parent, table, "Own device", berg.child)
    assert (hand_on(parent, table), hand_on(child, table)) == (["KH"], ["9S"])


@committing
def test_one_tap_gives_back_a_seat_that_is_here_and_has_somewhere_to_go(berg):
    table = rummy_table([berg.child, berg.adult, add_player(berg.family, "Ida", role=Role.CHILD)], "9S|KH|QD")
    parent, child = client_for(berg.adult), client_for(berg.child)
    for seat in 0, 2:
        send(parent, table, "fetch_seat", seat=seat)
    send(client_for(berg.grandma), table, "give_back", seat=0)
    assert hand_on(child, table) == []
    for seat in 0, 1, 2:
        send(parent, table, "give_back", seat=seat)
    assert hand_on(child, table) == ["9S"]
    assert [seat.holder for seat in table.seats.all()] == [None, None, berg.adult]


def test_a_child_cannot_tap_a_siblings_seat_off_the_shared_tablet(berg):
    table, tablet = rummy_table([berg.child, berg.adult], "9S|KH"), shared_tablet(berg.grandma)
    tap_face(tablet, berg.child)
    table.seats.filter(number=1).update(holder=berg.child, device=shared_key(berg.family.shareddevices.get().pk))
    page = tablet.get(table.get_absolute_url())
    assert page.context["viewer"].seats == (0, 1)
    assert not soup_of(page).select("[data-do=give_back]")


def test_a_child_who_has_only_tapped_their_face_can_be_played_on_the_hosts_device(berg):
    ida = add_player(berg.family, "Ida", role=Role.CHILD)
    tap_face(shared_tablet(berg.grandma), ida)
    table, parent = lobby.open_lobby(berg.adult, KORT_OG_LANG), client_for(berg.adult)
    for button in "Ida", "Play on this device, Ida", "Start the game":
        submit(parent, table.get_absolute_url(), button)
    assert any("I am Ida" in text for text in sharers_on(parent, table))


def test_a_child_can_move_no_seat_but_their_own(berg, table):
    child, url = client_for(berg.child), reverse("tables:devices", args=[table.pk])
    assert [label.get_text() for label in soup_of(child.get(url)).select("main label")] == ["Ola"]
    child.post(url, {f"seat-{table.seats.get(player=berg.adult).pk}": "here"})
    assert hand_on(child, table) == ["9S"]
    assert Client().get(url).status_code == 302


@committing
def test_a_tap_on_a_screen_without_a_hand_is_told_why(berg):
    table = rummy_table([berg.child, berg.adult, "easy"], "9S|KH|QD")
    watcher, phone, tablet = client_for(berg.grandma), client_for(berg.adult), client_for(berg.adult)
    send(phone, table, "fetch_seat", seat=0)
    for client, why in (watcher, "only watching"), (phone, "Tap your name"), (tablet, "on another device"):
        assert why in send(client, table, "move", seat=None, moves=[{"move": "draw", "seat": None}])["notice"]
        assert why in send(client, table, "react", seat=None, reaction="clap")["notice"]


def test_a_move_asks_the_database_nothing_about_devices(berg, table, ask):
    with CaptureQueriesContext(connection) as queries:
        ask(table, berg.child, "move", seat=0, moves=[{"move": "draw", "seat": 0}])
    statements = [query["sql"].split()[0] for query in queries]
    assert statements[statements.index("SAVEPOINT") :] == ["SAVEPOINT", "SELECT", "INSERT", "UPDATE", "RELEASE"]


@committing
def test_open_screens_follow_a_seat_from_one_device_to_another(server, berg, table):
    with (
        open_screen(server, table, berg.child) as phone,
        open_screen(server, table, berg.child, device=client_for(berg.child)) as tablet,
    ):
        assert ("9S" in phone.first_frame, "9S" in tablet.first_frame) == (True, False)
        tablet.ask("fetch_seat", seat=0)
        phone.frames_up_to(tablet.status["version"])
        assert (phone.status["seat"], tablet.status["seat"]) == (None, 0)
        assert "3D" in tablet.ask("move", seat=0, moves=[{"move": "draw", "seat": 0}])
        assert "3D" not in "".join(phone.frames_up_to(tablet.status["version"]))


def test_a_form_sent_to_the_tables_fallback_is_a_bad_request(berg, table):
    assert client_for(berg.child).post(reverse("tables:ask", args=[table.pk]), {"do": "ping"}).status_code == 400
