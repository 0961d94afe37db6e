import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Role
from accounts.services import players, users
from games.people import erasing, merging, my_data
from games.tables.chat import queries, services
from games.tables.chat.models import Call, Message
from games.tables.services import ending, lobby, opening
from tests.accounts.helpers import shared_tablet
from tests.support.forms import soup_of, text_of
from tests.support.households import client_for


@pytest.fixture
def table(berg):
    seated = [berg.child, berg.adult, berg.grandma]
    return opening.open_started_table(berg.family, "athlete", seated, options={}, host=berg.child)


def url(name, table, *more):
    return reverse(f"chat:{name}", args=[table.pk, *more])


def send(player, table, **typed):
    """Fills in the form that has this field, on the table's own page."""
    client, [name] = client_for(player), typed
    form = soup_of(client.get(table.get_absolute_url())).select_one(f"#chat [name={name}]").find_parent("form")
    hidden = {field["name"]: field["value"] for field in form.select("[type=hidden]")}
    return client.post(form["hx-post"], hidden | typed)


def said(page):
    return [line.text for line in soup_of(page).select(".said__text")]


def unread(player, table):
    return queries.unread_counts(player, [table]).get(table.pk, 0)


def test_what_is_said_in_the_lobby_stays_with_the_game(berg):
    table = lobby.open_lobby(berg.adult, "athlete")
    lobby.sit(table, berg.grandma)
    send(berg.grandma, table, text="  <b>Hei</b>\n på  dere 👵 ")
    opening.start(table)
    table.refresh_from_db()
    ending.abandon(table, berg.adult)

    ola = client_for(berg.child)
    link = soup_of(ola.get(reverse("ledger:game", args=[table.game_id]))).select_one("a[href*=chat]")
    assert said(ola.get(link["href"])) == ["<b>Hei</b> på dere 👵"]


@pytest.mark.parametrize(
    ("text", "complaint"), [("a" * 281, "280 characters"), (" ", "Write something"), ("a\0", "Null")]
)
def test_a_message_that_cannot_be_kept_says_why(berg, table, text, complaint):
    answer = send(berg.adult, table, text=text)
    assert (complaint in text_of(answer), "HX-Trigger" in answer, said(answer)) == (True, False, [])


def test_the_rate_and_the_room_are_limited(berg, table, monkeypatch):
    for _ in range(services.MESSAGES_A_MINUTE):
        services.say(table, berg.child, "bæsj")
    assert "Wait a minute" in text_of(send(berg.child, table, text="bæsj"))
    assert said(send(berg.adult, table, text="Nok nå"))[-1] == "Nok nå"
    Message.objects.update(sent_at=timezone.now() - timedelta(seconds=61))
    assert said(send(berg.child, table, text="Unnskyld"))[-1] == "Unnskyld"
    monkeypatch.setattr(services, "MESSAGES_AT_A_TABLE", table.messages.count())
    assert "no room" in text_of(send(berg.adult, table, text="Takk"))


def test_the_table_shows_the_latest_and_leads_to_the_rest(berg, table):
    Message.objects.bulk_create(Message(table=table, writer=berg.adult, text=str(number)) for number in range(50))
    ola = client_for(berg.child)
    page = ola.get(table.get_absolute_url())
    assert said(page) == [str(number) for number in range(10, 50)]
    assert len(said(ola.get(soup_of(page).find("a", string="Earlier messages")["href"]))) == 50


def test_only_what_was_shown_is_marked_read(berg, table):
    first, second = (services.say(table, berg.adult, text) for text in ("Hei", "Din tur"))
    ola = client_for(berg.child)
    assert "2 new messages" in text_of(ola.get("/"))
    ola.post(url("read", table, first.pk))
    assert [unread(player, table) for player in (berg.child, berg.adult, berg.grandma)] == [1, 0, 2]
    for late_or_wild in (second.pk + 99, first.pk):
        ola.post(url("read", table, late_or_wild))
    services.say(table, berg.adult, "Hallo?")
    assert unread(berg.child, table) == 1


def test_an_adult_or_the_writer_removes_a_message(berg, table):
    own, rude, adults = (services.say(table, who, "…") for who in (berg.child, berg.child, berg.adult))
    client_for(berg.child).post(url("remove", table, own.pk))
    for not_an_adult in (client_for(berg.child), shared_tablet(berg.grandma, face=berg.grandma)):
        assert not_an_adult.post(url("remove", table, adults.pk)).status_code == 403
    for _twice in range(2):
        assert client_for(berg.grandma).post(url("remove", table, rude.pk)).status_code == 200
    assert list(table.messages.all()) == [adults]


def test_messages_follow_their_writer(berg, table):
    twin = players.add_player(berg.family, "Mormor", role=Role.ADULT)
    for writer in (twin, berg.child, berg.adult):
        message = services.say(table, writer, writer.name)
    for reader in (twin, berg.grandma):
        services.mark_read(table, reader, message.pk)
    merging.merge(berg.grandma, twin, berg.adult)
    assert unread(berg.grandma, table) == 0
    [player] = json.loads(my_data.file_of(berg.grandma.user))["players"]
    assert [message["text"] for message in player["messages"]] == ["Mormor"]

    erasing.delete_account(berg.grandma.user)
    erasing.erase_child(berg.child, berg.adult)
    assert [message.text for message in Message.objects.all()] == ["Kari"]
    erasing.erase_family(berg.family)
    assert not Message.objects.exists()


def test_no_talk_reaches_a_tv_a_lesson_or_a_guest_without_a_seat(berg, table):
    services.say(table, berg.adult, "A family matter")
    kari = client_for(berg.adult)
    assert "A family matter" not in kari.get(reverse("tables:tv", args=[table.pk])).text
    assert kari.get(url("page", opening.open_lesson(berg.adult, "athlete"))).status_code == 404
    guest = players.add_player(berg.family, "Nils", role=Role.GUEST, user=users.create_nameless())
    assert not queries.may_talk(guest, table)


@pytest.mark.parametrize(
    "link",
    ["http://call.example/a", "javascript:alert(1)", "https://call.example@bad.example/", "ftp://call.example", "hei"],
)
def test_a_call_needs_a_plain_https_link(berg, table, link):
    assert "must begin with https://" in text_of(send(berg.child, table, url=link))
    assert not Call.objects.exists()


def test_the_host_pins_a_call_which_a_rematch_keeps(berg, table):
    send(berg.child, table, url=" call.example/berg?pwd=a&b=@ ")
    ending.abandon(table, berg.adult)
    rematch = lobby.open_rematch(table, berg.adult)
    button = soup_of(client_for(berg.grandma).get(rematch.get_absolute_url())).select_one("#chat-call a")
    assert (button.text, button["href"]) == ("Join the call at call.example", "https://call.example/berg?pwd=a&b=@")
    send(berg.adult, rematch, url="")
    assert [call.table for call in Call.objects.all()] == [table]
