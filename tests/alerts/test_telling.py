"""Who is told what, and who is left in peace."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from datetime import time as clock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.services import players
from games.alerts import services
from games.alerts.models import Alert, Choices, Delivery, Kind, Look
from games.people import erasing, merging, my_data
from games.rules.athlete.moves import End, Play
from games.tables import alerting
from games.tables.models import Table
from games.tables.services import ending, lobby, opening, seating
from games.tables.services.locking import lock_table
from games.tables.services.moves import make_move
from games.tournaments.services import drawing, entries, lifecycle, rounds
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import PASSWORD, client_for, person
from tests.support.tables import ATHLETE, athlete_table

YOUR_TURN = "It is your turn"


def end_turns(table, *seats):
    for seat in seats:
        make_move(table.pk, seat, [End(seat)])


def look(client, table, looking="true", tab="a"):
    assert client.post(reverse("tables:looking", args=[table.pk]), {"looking": looking, "tab": tab}).status_code == 204


def test_each_turn_is_told_once_in_the_players_language_and_names_no_card(post, berg, table, phone):
    ipad = post.subscribe(client_for(berg.grandma))
    User.objects.filter(pk=berg.grandma.user_id).update(language="nb")
    berg.grandma.user.refresh_from_db()
    post.choose_mail(berg.grandma)
    post.send_due()
    make_move(table.pk, 0, [Play(0, "B3", 1)])
    post.send_due()
    [message] = phone.messages
    assert (message["title"], message["path"], post.mail.mails) == (YOUR_TURN, f"/tables/{table.pk}/", [])
    assert message["body"] == f"{table} with Åse, Ola"
    assert not re.search(r"\b[ROYGBP]\d+\b", json.dumps(message))

    end_turns(table, 0)
    post.send_due()
    post.send_due()
    [mail] = post.mail.to(berg.grandma)
    assert mail["Subject"].startswith("Det er din tur – ")
    assert f"http://testserver/tables/{table.pk}/" in mail.get_content().split()
    assert "Slik stopper du" in mail.get_content()
    assert [(each["title"], each["lang"]) for each in ipad.messages] == [("Det er din tur", "nb")]

    end_turns(table, 1, 2)
    post.send_due()
    assert (phone.titles, len(post.mail.mails)) == ([YOUR_TURN] * 2, 1)


def test_someone_who_looks_is_told_only_when_they_go_without_moving(post, berg, table, phone):
    kari = client_for(berg.adult)
    look(kari, table)
    post.send_due()
    end_turns(table, 0)
    look(kari, table, "false")
    post.send_due()
    assert (phone.messages, Delivery.objects.count()) == ([], 0)

    look(kari, table)
    end_turns(table, 1, 2)
    look(kari, table, "false", tab="another")
    look(client_for(berg.grandma), table, "false")
    post.send_due()
    assert phone.messages == []
    Look.objects.update(until=timezone.now())  # the tab has said nothing for a while
    post.send_due()
    assert phone.titles == [YOUR_TURN]


def test_quiet_hours_hold_an_alert_back_and_one_whose_turn_has_passed_is_never_sent(post, berg, table, phone):
    there = timezone.now().astimezone(Choices(time_zone="Asia/Tokyo").zone)
    hours = {"quiet_from": (there - timedelta(hours=1)).time(), "quiet_until": (there + timedelta(hours=1)).time()}
    Choices.objects.update(time_zone="Asia/Tokyo", **hours)
    post.choose_mail(berg.grandma, time_zone="Asia/Tokyo", **hours)
    post.send_due()
    end_turns(table, 0)
    post.send_due()
    assert (phone.messages, post.mail.mails, Delivery.objects.count()) == ([], [], 2)
    Choices.objects.update(time_zone="Europe/Oslo")
    Delivery.objects.update(due=timezone.now())
    post.send_due()
    assert (phone.messages, len(post.mail.mails), Delivery.objects.count()) == ([], 1, 0)


@pytest.mark.parametrize(
    ("begins", "ends", "now", "expected"),
    [
        (22, 8, "2026-01-10 20:59", None),
        (22, 8, "2026-01-10 21:00", "2026-01-11 07:00"),
        (22, 8, "2026-01-11 06:59", "2026-01-11 07:00"),
        (22, 8, "2026-01-11 07:00", None),
        (22, 8, "2026-03-28 22:00", "2026-03-29 06:00"),  # summer time begins that night
        (9, 15, "2026-01-10 12:00", "2026-01-10 14:00"),
        (9, 15, "2026-01-10 22:00", None),
    ],
)
def test_quiet_hours_go_by_the_persons_own_clock(begins, ends, now, expected):
    def moment(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=UTC)

    choices = Choices(quiet_from=clock(begins), quiet_until=clock(ends), time_zone="Europe/Oslo")
    assert choices.quiet_ends(moment(now)) == moment(expected)


def test_nudges_and_reminders_go_to_those_who_want_them_while_the_turn_lasts(post, berg, table, phone):
    def now():
        return Table.objects.get(pk=table.pk)

    Choices.objects.update(muted=[Kind.TURN])
    assert not alerting.nudge(now(), 1, by=0)
    assert alerting.nudge(now(), 0, by=1)
    assert alerting.remind(now(), 0, datetime(2030, 1, 1, 17, 30, tzinfo=UTC).timestamp())
    post.send_due()
    assert phone.titles == ["Åse is waiting for you", "The computer takes your seat on Tuesday at 18:30"]

    alerting.nudge(now(), 0, by=2)
    services.withdraw(berg.adult.pk, Kind.NUDGE, table.pk)
    post.send_due()
    alerting.nudge(now(), 0, by=2)
    with lock_table(table.pk) as sitting:
        seating.hand_to_robot(sitting, 0)
    post.send_due()
    assert len(phone.messages) == 2


def test_a_seat_is_news_to_whoever_has_not_seen_it_and_still_has_it(post, berg, table):
    ending.abandon(table, berg.adult)
    for player in (berg.adult, berg.grandma, berg.child):
        post.choose_mail(player)
    again = lobby.open_rematch(table, berg.adult)
    look(client_for(berg.child), again)
    post.send_due()
    assert [mail["To"] for mail in post.mail.mails] == [berg.grandma.user.email]
    assert post.mail.mails[0]["Subject"] == f"You have a seat at a new table – {table} with Kari, Ola"

    other = lobby.open_lobby(berg.adult, "kort-og-lang")
    lobby.sit(other, berg.grandma)
    lobby.leave(other, other.seats.get(player=berg.grandma).pk)
    lobby.sit(other, berg.child)
    post.send_due()
    assert [mail["To"] for mail in post.mail.mails[1:]] == [berg.child.user.email]


@pytest.mark.parametrize("online", [True, False])
def test_a_published_round_tells_its_players_and_a_substitute(post, berg, phone, online):
    Choices.objects.update(muted=[Kind.TURN])
    tournament = lifecycle.create_tournament(berg.family, "Easter", kind=ATHLETE)
    entrants = entries.enter(tournament, [berg.adult, berg.grandma, berg.child])
    first = drawing.draw_round(tournament, 1)
    first.matches.update(online=online)
    rounds.publish(first)
    rounds.take_back(first)
    post.send_due()
    assert phone.messages == []

    rounds.publish(first)
    post.choose_mail(per := person(berg.family, "Per"), muted=[Kind.TURN])
    entries.substitute(entrants[1], per)
    post.send_due()
    [message] = phone.messages
    assert (message["title"], message["body"]) == ("Your tournament table is ready", "Easter · Round 1 · Table 1")
    assert client_for(berg.adult).get(message["path"], follow=True).status_code == 200
    assert len(post.mail.to(per)) == 1


def test_nobody_is_told_of_practice_or_of_a_game_that_keeps_nobody_waiting(post, berg, phone):
    opening.open_lesson(berg.adult, ATHLETE)
    athlete_table([berg.adult, "easy"], "R4|R1")
    old = athlete_table([berg.adult, berg.grandma], "R4|R1")
    with lock_table(old.pk) as sitting:
        sitting.remember(since=time.time() - services.REMEMBERED_FOR.total_seconds())
    post.send_due()
    assert phone.messages == []

    lent = athlete_table([berg.child, berg.grandma], "R4|R1")
    with lock_table(lent.pk) as sitting:
        seating.move_to_device(sitting, 0, berg.adult.pk)
    post.send_due()
    assert phone.titles == ["It is Ola's turn"]


def test_a_move_runs_the_same_statements_whoever_wants_alerts(post, berg, table, settings):
    def statements(seat):
        with CaptureQueriesContext(connection) as queries:
            end_turns(table, seat)
        return [query["sql"].split()[0] for query in queries if query["sql"] not in ("BEGIN", "COMMIT")]

    post.choose_mail(berg.grandma)
    assert [sql for sql in statements(0) if "BEGIN" not in sql] == ["SELECT", "INSERT", "UPDATE"]


def test_an_adult_chooses_for_a_child_and_gets_only_their_own_familys_mail(post, berg, lund):
    ola, kari, page = client_for(berg.child), client_for(berg.adult), reverse("alerts:of_child", args=[berg.child.pk])
    assert "Ask an adult" in text_of(ola.get(reverse("alerts:mine")))
    assert ola.post(reverse("alerts:mine"), {"by_push": "on", "time_zone": "UTC"}).status_code == 403
    assert kari.get(reverse("alerts:of_child", args=[berg.grandma.pk])).status_code == 403
    post.choose_mail(berg.adult)
    post.choose_mail(berg.grandma)
    assert submit(kari, page, "Save", mail=berg.grandma.user_id).status_code == 200  # not hers to give
    submit(kari, page, "Save", mail=berg.adult.user_id, by_push="on")
    assert berg.adult.user.email not in text_of(client_for(berg.grandma).get(page))
    phone = post.subscribe(ola)

    athlete_table([berg.child, berg.grandma], "R4|R1")
    elsewhere = players.add_player(lund.family, "Ola", user=berg.child.user)
    athlete_table([elsewhere, lund.adult], "R4|R1")
    post.send_due()
    [mail] = post.mail.mails
    assert (mail["To"], phone.titles) == (berg.adult.user.email, [YOUR_TURN] * 2)
    assert mail["Subject"].startswith("Ola: It is your turn")


def test_a_mail_is_unsubscribed_from_without_signing_in_and_not_by_a_scanner(post, berg, table, settings):
    settings.SITE_URL = "https://cards.berg.test"
    post.choose_mail(berg.adult)
    post.send_due()
    [mail] = post.mail.mails
    as_sent = dict(mail.raw_items())  # a mail program decodes nothing in this header
    url, stranger = as_sent["List-Unsubscribe"].strip("<>"), Client(enforce_csrf_checks=True)
    assert url.startswith(settings.SITE_URL)
    assert url in mail.get_content().split()
    path = url.removeprefix(settings.SITE_URL)
    assert "Stop these e-mails?" in text_of(stranger.get(path))
    assert stranger.post(path.replace(f"/{berg.adult.user_id}-", "/0-")).status_code == 404
    assert Choices.objects.get().mailbox

    end_turns(table, 0, 1, 2)
    assert alerting.nudge(Table.objects.get(pk=table.pk), 0, by=1)
    assert "are stopped" in text_of(stranger.post(path, dict([mail["List-Unsubscribe-Post"].split("=")])))
    post.send_due()
    assert len(post.mail.mails) == 1


def test_the_page_keeps_what_was_chosen_and_refuses_half_of_the_quiet_hours(post, berg):
    kari, page = client_for(berg.adult), reverse("alerts:mine")
    assert "Give both times" in text_of(submit(kari, page, "Save", quiet_from="22:00"))
    assert "another time" in text_of(submit(kari, page, "Save", quiet_from="22:00", quiet_until="22:00"))
    assert not Choices.objects.exists()
    submit(kari, page, "Save", quiet_from="22:00", quiet_until="07:30", time_zone="America/Lima", kinds=["turn"])
    assert "Nothing was sent" in text_of(submit(kari, page, "Save and send a test", follow=True))
    data = my_data.data_of(berg.adult.user)["alerts"]
    assert (data["quiet_until"], data["time_zone"], len(data["muted"])) == (clock(7, 30), "America/Lima", 4)


def test_adding_an_address_leads_back_to_the_alerts_that_it_was_for(post, berg):
    kari, page = client_for(berg.adult), reverse("alerts:of_child", args=[berg.child.pk])
    link = soup_of(kari.get(page)).select_one("form a.btn")["href"]
    assert submit(kari, link, "Save", email="kari@berg.test", password=PASSWORD).url == page


def test_merging_and_erasing_leave_no_alerts_behind(post, berg):
    twin = players.add_player(berg.family, "Olav")
    for player in (berg.child, twin, berg.grandma):
        Alert.objects.create(player=player, kind=Kind.SEAT, subject=1)
        Look.objects.create(player=player, path="/tables/1/", until=timezone.now())
    post.choose_mail(berg.grandma)
    merging.merge(berg.child, twin, by=berg.adult)
    erasing.delete_account(berg.grandma.user)
    assert [model.objects.count() for model in (Alert, Look, Choices)] == [1, 1, 0]
    erasing.erase_family(berg.family)
    assert not Alert.objects.exists()
