"""A game over days: setting it up, being away, nudges and reminders, and what one is shown on coming back."""

import time

import pytest
from django.urls import reverse

from accounts.actor import Actor
from config.runtime.refusal import Refused
from games.rules.athlete.moves import End, Play
from games.rules.kort_og_lang.melds import Meld
from games.rules.kort_og_lang.moves import Discard, Draw, LayDown
from games.tables.devices import Here
from games.tables.models import DAY, HOUR, Table
from games.tables.queries import ended_unseen
from games.tables.services import ending, lobby, opening, unattended
from games.tables.services.moves import make_move
from games.tables.sessions.rights import ScreenRights
from games.tables.storage import audit
from games.tables.storage.setup import setup_of
from games.tables.unattended.duties import SECONDS_FOR_A_RESULT
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.tables import (
    KORT_OG_LANG,
    athlete_table,
    let_pass,
    snapshot,
    stack_rummy,
    state,
    unhurried,
)


def wait(table, seconds):
    let_pass(table, seconds)
    unattended.end_wait(table.pk)
    return snapshot(table)


def home_of(player):
    return text_of(client_for(player).get(reverse("home")))


def recap_of(table, player):
    return soup_of(client_for(player).get(reverse("tables:recap", args=[table.pk]))).select_one(".recap")


def words(element):
    return " ".join(element.get_text(" ").split())


@pytest.fixture
def medals(three):
    """Ola is in turn, and the timer is two days."""
    return unhurried(athlete_table(three, "R1 Y5|R2 Y6|R3"), turn_timer=2 * DAY)


@pytest.fixture
def round_over(three):
    """Kari has gone out in the first turn of the first of two rounds."""
    stack_rummy("KS 4H 8D|9S 9H 9D|JC 3C 6S", "2C 5D")
    table = unhurried(opening.open_started_table(three[0].family, KORT_OG_LANG, three, options={"rounds": [1, 2]}))
    stack_rummy("AS AH AD AC AS|7S 7H 7D 7C 7S|10S 10H 10D 10C 10S", "2H QD")
    for move in Draw(1), LayDown(1, (Meld("set", ("9S", "9H", "9D")),)), Discard(1, "5D"):
        make_move(table.pk, 1, [move])
    return table


def test_it_is_one_choice_that_brings_its_own_settings_and_a_rematch_keeps(berg):
    client = client_for(berg.adult)
    table = lobby.open_lobby(berg.adult, KORT_OG_LANG)
    page = submit(client, table.get_absolute_url(), "Take your time", follow=True)
    assert not soup_of(page).select("[name=knock_window]")
    assert "Select a valid choice" in text_of(submit(client, page, "Save", turn_timer="30"))
    lobby.sit(table, berg.grandma)
    submit(client, page, "Start the game", turn_timer=str(3 * DAY))
    ending.abandon(table, berg.adult)
    rematch = lobby.open_rematch(Table.objects.get(pk=table.pk), berg.adult)
    assert (rematch.is_unhurried, rematch.knock_window, rematch.turn_timer) == (True, 0, 3 * DAY)

    submit(client, rematch.get_absolute_url(), "Together now")
    rematch.refresh_from_db()
    assert (rematch.is_unhurried, rematch.knock_window, rematch.turn_timer) == (False, 3, 0)


def test_a_seat_is_on_all_its_players_own_devices_but_no_shared_one(berg, medals):
    medals.seats.filter(number=1).update(device="phone")

    def seats(player, *where):
        return ScreenRights(Actor(player.user, player), setup_of(medals), Here(player.pk, *where)).seats

    assert seats(berg.adult, "phone") == seats(berg.adult, "laptop") == (1,)
    assert seats(berg.adult, "tablet", "shared-1") == ()
    assert seats(berg.grandma, "phone") == (2,)


def test_only_after_days_may_anyone_hand_an_absent_players_seat_to_the_computer(berg, ask):
    table = unhurried(athlete_table([berg.adult, berg.child], "R1|R2"))
    let_pass(table, 2 * DAY)
    with pytest.raises(Refused, match="three days"):
        ask(table, berg.child, "stand_in", seat=0)
    let_pass(table, DAY)
    assert ask(table, berg.child, "stand_in", seat=0).flow.people == [1]


def test_a_reminder_comes_a_day_before_the_stand_in_and_the_seat_can_be_taken_back(berg, medals, ask):
    assert wait(medals, DAY - HOUR).flow.events[-1].what == "deal"
    assert wait(medals, HOUR).flow.events[-1].what == "reminder"
    assert wait(medals, DAY - HOUR - 1800).flow.people == [0, 1, 2]
    assert "The computer takes over in 1 hour" in home_of(berg.child)
    assert "Ola is in turn · 1 day, 22 hours" in home_of(berg.adult)
    assert wait(medals, 2 * HOUR).flow.people == [1, 2]
    assert "The computer is playing for you." in home_of(berg.child)

    make_move(medals.pk, 0, [Play(0, "Y5", 0)])  # the stand-in's move is not the player's last turn
    assert "played the yellow 5" in words(recap_of(medals, berg.child))
    assert recap_of(medals, berg.child).select('[data-do="take_back"]')
    assert ask(medals, berg.child, "take_back", seat=0).flow.people == [0, 1, 2]
    assert wait(medals, DAY).flow.events[-1].what == "reminder"


def test_a_server_that_was_off_still_gives_the_whole_notice(medals):
    assert wait(medals, 9 * DAY).flow.people == [0, 1, 2]
    assert Table.objects.get(pk=medals.pk).deadline == pytest.approx(time.time() + DAY, abs=HOUR)


def test_a_nudge_shows_on_the_site_and_is_limited(berg, medals, ask):
    ask(medals, berg.adult, "nudge")
    assert "Kari nudged you." in home_of(berg.child)
    assert "nudged" not in home_of(berg.grandma)
    with pytest.raises(Refused, match="less than an hour ago"):
        ask(medals, berg.grandma, "nudge")
    for _ in range(2):
        let_pass(medals, HOUR + 1)
        ask(medals, berg.adult, "nudge")
    let_pass(medals, HOUR + 1)
    with pytest.raises(Refused, match="enough nudging"):
        ask(medals, berg.grandma, "nudge")
    let_pass(medals, DAY)
    ask(medals, berg.grandma, "nudge")
    make_move(medals.pk, 0, [End(0)])
    assert "nudged" not in home_of(berg.child) + home_of(berg.adult)


def test_only_a_waiting_player_at_an_unhurried_table_can_nudge_and_only_a_person(berg, medals, ask):
    ordinary, with_robot = (
        athlete_table([berg.child, berg.adult], "R1|R2"),
        athlete_table([berg.adult, "easy"], "R1|R2"),
    )
    make_move(unhurried(with_robot).pk, 0, [End(0)])
    for table, player in (
        (medals, berg.child),
        (ordinary, berg.adult),
        (with_robot, berg.adult),
        (with_robot, berg.child),
    ):
        with pytest.raises(Refused):
            ask(table, player, "nudge")


def test_the_deal_waits_for_nobody_and_everyone_is_shown_the_result_once(berg, round_over, ask):
    assert "Ready for the next round" not in home_of(berg.child)
    assert wait(round_over, SECONDS_FOR_A_RESULT).state.round == 2
    make_move(round_over.pk, 2, [Draw(2)])
    for player in berg.child, berg.adult:
        recap = recap_of(round_over, player)
        assert recap.has_attr("data-has-result")
        assert "After round 1" in words(recap)
        assert ("Kari laid down." in words(recap)) == (player == berg.child)
        shown = {card["data-card"] for card in recap.select("[data-card]")}
        assert {"KS", "JC"} <= shown <= {"KS", "4H", "8D", "9S", "9H", "9D", "JC", "3C", "6S", "5D"}
        ask(round_over, player, "seen", version=int(recap["data-version"]))
        assert not recap_of(round_over, player).has_attr("data-is-news")
    assert list(audit.mismatches()) == []


def test_whoever_is_ready_deals_and_is_not_shown_the_result_again(berg, round_over, ask):
    assert ask(round_over, berg.adult, "ready").state.round == 2
    assert not recap_of(round_over, berg.adult).has_attr("data-is-news")
    assert recap_of(round_over, berg.grandma).has_attr("data-has-result")


def test_the_home_page_calls_to_a_game_that_ended_until_it_has_been_seen(berg, round_over, ask):
    ending.end_early(round_over, berg.adult)
    assert "See how it ended" in home_of(berg.child)
    ask(round_over, berg.child, "seen", version=snapshot(round_over).version)
    assert (ended_unseen(berg.child), ended_unseen(berg.grandma)) == ([], [round_over])


def test_a_new_game_has_no_news_and_an_onlooker_no_last_turn(berg):
    table = unhurried(opening.open_started_table(berg.family, KORT_OG_LANG, [berg.child, berg.adult], options={}))
    assert state(table).phase == "draw"
    assert words(recap_of(table, berg.child)) == "Nothing has happened yet. To the table"
    assert recap_of(table, berg.grandma) is None
