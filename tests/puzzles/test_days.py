"""Making the day's puzzle, credit and streaks, and what is kept."""

from dataclasses import replace
from datetime import date, time, timedelta

import pytest
from django.urls import reverse

from accounts.services.players import add_player
from config.runtime import jobs
from games import catalog
from games.home import overview
from games.ledger.models import Game
from games.people import erasing, merging, my_data
from games.puzzles import queries, services
from games.puzzles.models import Attempt, Puzzle, Streak
from games.rules.records import read_record
from games.tables.alerting import awaited_seat
from games.tables.models import StoredMove, Table
from games.tables.queries import usual_level
from games.tv.happenings import happenings
from tests.accounts.helpers import shared_tablet
from tests.puzzles.support import KINDS, finish, made, set_clock, set_puzzle, solve
from tests.support.households import client_for
from tests.support.tables import state

MONDAY = date(2026, 3, 23)  # the clocks go forward on its Sunday


@pytest.fixture
def on_day(berg, monkeypatch):
    """Sets the clock to so many days after MONDAY. The puzzles that are made are all the same easy one."""
    monkeypatch.setattr(jobs, "compute", lambda make, level, seed: made(make.__self__.rules.id))
    return lambda days, at=time(12): set_clock(monkeypatch, berg.family, MONDAY + timedelta(days), at)


def streaks(player):
    return {who.name: days for who, days in queries.today_for(player).streaks}


def solvers(player):
    return [[who.name for who in offer.solvers] for offer in queries.today_for(player).offers]


def test_a_family_shares_a_puzzle_that_is_made_once_and_not_another_familys(berg, lund, monkeypatch):
    set_clock(monkeypatch, berg.family, MONDAY)
    for kind in KINDS:
        first, second, other = (services.open_todays(who, kind) for who in (berg.child, berg.adult, lund.child))
        assert first != second
        assert state(first) == state(second) != state(other)
        assert services.open_todays(berg.child, kind) == first
    assert Puzzle.objects.count() == 4


def test_the_level_follows_the_weekday_in_the_familys_own_zone(berg, monkeypatch):
    levels = []
    monkeypatch.setattr(jobs, "compute", lambda make, level, seed: levels.append(level) or made("athlete"))
    for days, at in ((6, time(23, 59)), (7, time(0, 1)), (7, time(23, 59)), (8, time(0, 1))):
        set_clock(monkeypatch, berg.family, MONDAY + timedelta(days), at)
        services.todays(berg.family, "athlete")
    assert levels == [6, 0, 1]


def test_of_two_who_make_it_at_once_both_get_the_firsts(berg, monkeypatch):
    monkeypatch.setattr(jobs, "compute", lambda *_: set_puzzle(berg.family, "athlete") and made("athlete", seed=2))
    assert state(services.open_todays(berg.child, "athlete")) == read_record(made("athlete")).replay()


def test_a_puzzle_that_could_not_be_made_is_said_so(berg, monkeypatch):
    monkeypatch.setattr(jobs, "compute", lambda *_: None)
    page = client_for(berg.child).post(reverse("puzzles:play", args=["athlete"]), follow=True)
    assert "could not be made" in page.text
    assert not Puzzle.objects.exists()


def test_the_home_page_makes_none_and_offers_only_games_that_have_one(berg, monkeypatch):
    game = catalog.get("athlete")
    monkeypatch.setitem(catalog.GAME_TYPES, "athlete", replace(game, table=replace(game.table, puzzle=None)))
    client = client_for(berg.child)
    page = client.get(reverse("home")).text
    assert "puzzle-kort-og-lang" in page
    assert "puzzle-athlete" not in page
    assert client.post(reverse("puzzles:play", args=["athlete"])).status_code == 404
    assert not Puzzle.objects.exists()


def test_a_puzzle_is_no_game_and_nobody_elses_to_see(berg, lund, on_day):
    on_day(0)
    tables = [solve(berg.child), services.open_todays(berg.child, "kort-og-lang")]
    assert solvers(berg.adult) == [["Ola"], []]
    assert solvers(lund.adult) == [[], []]
    assert not Game.objects.exists()
    assert not overview.underway(berg.child)
    assert not overview.underway(berg.adult)
    assert not happenings(berg.family)
    assert [awaited_seat(table) for table in Table.objects.all()] == [None, None]
    assert usual_level(berg.child, "athlete") == "easy"
    own, parent = client_for(berg.child), client_for(berg.adult)
    for table in tables:
        assert own.get(table.get_absolute_url()).status_code == 200
        assert own.get(reverse("tables:tv", args=[table.pk])).status_code == 404
        assert own.post(reverse("tables:rematch", args=[table.pk])).status_code == 404
        for route in ("table", "tv", "log", "devices"):
            assert parent.get(reverse(f"tables:{route}", args=[table.pk])).status_code == 404


def test_on_a_shared_device_each_face_has_its_own_table_and_credit(berg, on_day):
    on_day(0)
    tablet, play = shared_tablet(berg.adult, face=berg.child), reverse("puzzles:play", args=["athlete"])
    childs = tablet.post(play, follow=True).context["table"]
    tablet.post(reverse("accounts:face", args=[berg.grandma.pk]))
    assert tablet.get(childs.get_absolute_url()).status_code == 404
    assert tablet.post(play).url != childs.get_absolute_url()
    tablet.post(reverse("accounts:face", args=[berg.child.pk]))
    assert tablet.post(play, follow=True).context["viewer"].seats == (0,)
    finish(childs)
    assert solvers(berg.adult) == [["Ola"], []]


def test_an_attempt_follows_its_player_to_another_of_their_devices(berg, on_day):
    play = reverse("puzzles:play", args=["athlete"])
    assert [client_for(berg.child).post(play, follow=True).context["viewer"].seats for _ in range(2)] == [(0,), (0,)]


def test_a_streak_lasts_until_a_whole_day_is_missed_and_little_else_is_kept(berg, on_day):
    for days in range(9):
        on_day(days)
        solve(berg.child, KINDS[days % 2])
        if days != 5:
            solve(berg.adult)
        services.open_todays(berg.grandma, "athlete")
    assert streaks(berg.grandma) == {"Ola": 9, "Kari": 3}
    assert {puzzle.day for puzzle in Puzzle.objects.all()} == {MONDAY + timedelta(7), MONDAY + timedelta(8)}
    assert (Table.objects.count(), Attempt.objects.count(), Streak.objects.count()) == (6, 6, 2)

    on_day(9, time(23, 59))
    assert solvers(berg.child) == [[], []]
    assert streaks(berg.child) == {"Ola": 9, "Kari": 3}
    solve(berg.adult)
    on_day(10, time(0, 1))
    assert streaks(berg.child) == {"Kari": 4}

    on_day(30)
    services.todays(berg.family, "athlete")
    assert not any(model.objects.exists() for model in (Table, StoredMove, Attempt, Streak))


def test_one_that_is_finished_after_midnight_counts_for_the_day_it_was_begun(berg, on_day):
    on_day(0)
    solve(berg.child)
    on_day(1, time(23, 58))
    begun = services.open_todays(berg.child, "athlete")
    on_day(2, time(0, 3))
    solve(berg.adult)
    finish(begun)
    assert (solvers(berg.child), streaks(berg.child)) == ([["Kari"], []], {"Ola": 2})
    assert solve(berg.child) != begun
    assert streaks(berg.child) == {"Ola": 3}


def test_streaks_are_merged_handed_out_and_erased_with_their_player(berg, on_day):
    twin = add_player(berg.family, "Ola B.")
    for days in range(7):
        on_day(days)
        for player in [twin] * (days != 5) + [berg.child] * (days >= 2):
            solve(player)
    merging.merge(berg.child, twin, by=berg.adult)
    assert (solvers(berg.child), streaks(berg.child)) == ([["Ola"], []], {"Ola": 7})

    data = my_data.data_of(berg.child.user)["players"][0]["puzzles"]
    assert data["attempts"][0] == {"game": "athlete", "date": MONDAY + timedelta(5), "solved": True}
    assert data["streaks"][0]["first_day"] == MONDAY

    erasing.erase_child(berg.child, by=berg.adult)
    assert not any(model.objects.exists() for model in (Table, Attempt, Streak))
    solve(berg.adult)
    erasing.erase_family(berg.family)
    assert not any(model.objects.exists() for model in (Table, Attempt, Puzzle))
