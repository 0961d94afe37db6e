import random
from collections import Counter
from datetime import date, timedelta

import pytest
from django.utils import timezone

from accounts.models import Role
from accounts.services.players import add_player
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.seasons import services
from games.seasons.ceremony import steering
from games.seasons.ceremony.programme import programme
from games.seasons.models import Show
from games.seasons.queries import tables
from games.seasons.queries.shows import FORGOTTEN_AFTER, running_show
from tests.seasons.support import YEAR, play, stop_the_drums, wind_to
from tests.support.forms import soup_of
from tests.support.households import client_for, person, tv_of

CEREMONY, STAGE, STEER = (f"/seasons/{YEAR}/ceremony/{end}" for end in ("", "stage/", "steer/"))
HTMX = {"HX-Request": "true"}


@pytest.fixture
def season(berg, monkeypatch):
    for roll in ("DRUM_ROLL", "LONG_DRUM_ROLL"):
        monkeypatch.setattr(steering, roll, 3600)  # until the test stops them
    for month in (1, 2, 3):
        play(berg, {berg.adult: 5, berg.grandma: 2}, kind="athlete", on=date(YEAR, month, 1))
    play(berg, {berg.adult: 0, berg.grandma: 10, berg.child: 300})
    return services.close_season(berg.family, YEAR)


def scenes_of(season):
    return programme(season, timezone.now()).scenes


def told(season):
    return [(scene.title, [each.name for each in scene.players], scene.answer) for scene in scenes_of(season)]


def tap(client, do, cue):
    return client.post(STEER, {"do": do, "cue": cue}, headers=HTMX)


def test_the_winner_of_everything_gets_two_moments_like_the_child_who_came_last(season):
    assert told(season) == [
        ("On a roll", ["Kari"], "Won 4 games in a row."),
        ("Medal hunter", ["Åse"], "Won 6 medals this year."),
        ("The best of company", ["Ola"], "Played Kort og lang with Kari and Åse. Come and play again!"),
        ("Third place", ["Ola"], ""),
        ("Second place", ["Åse"], "1 point"),
        (f"Athlete of the year {YEAR}", ["Kari"], "5 points"),
    ]
    assert {"Most wins", "Most medals", "Longest winning streak"} < set(scenes_of(season)[-1].also)


@pytest.mark.parametrize("seed", range(6))
def test_any_year_has_a_moment_for_everyone_and_nobody_takes_most_of_it(berg, seed):
    chance = random.Random(seed)
    people = [add_player(berg.family, f"P{n}", role=Role.CHILD) for n in range([1, 2, 2, 3, 6, 20][seed % 6])]
    guest = add_player(berg.family, "Guest", role=Role.GUEST)
    tables_ = [[people[0], guest]]
    tables_ += [[*chance.sample(people, min(len(people), chance.randint(1, 5))), "easy"] for _ in range(30)]
    games = [
        FinishedGame(
            kind=chance.choice(["athlete", "kort-og-lang"]),
            seats=seats,
            totals=[chance.randrange(1 + seed % 4) for _ in seats],  # for some seeds, nothing but ties
            played_on=date(YEAR - (number % 2), chance.randint(1, 12), 1),
        )
        for number, seats in enumerate(tables_)
    ]
    add_finished_games(berg.family, games)
    season = services.close_season(berg.family, YEAR)
    scenes = scenes_of(season)
    played = {who for game in games[::2] for who in game.seats if who != "easy"}
    moments = Counter(player for scene in scenes for player in scene.players)
    assert set(moments) == played
    assert max(moments.values()) <= 2
    assert all(2 * sum(scene.players == [player] for scene in scenes) <= len(scenes) for player in played)
    assert (scenes[-1].place, scenes[-1].players) == (1, tables.champions(season))
    assert all(scene.answer for scene in scenes if not scene.place)


def test_a_newcomer_one_who_left_early_and_one_who_met_only_the_computer(berg):
    per, liv = (add_player(berg.family, name, role=Role.ADULT) for name in ("Per", "Liv"))
    play(berg, {berg.adult: 0, berg.grandma: 5, per: 7, liv: 9}, on=date(YEAR - 1, 1, 1))
    play(berg, {berg.adult: 0, berg.grandma: 5, berg.child: 9, per: None})
    play(berg, {liv: 90, "easy": 0})
    said = {names[0]: title for title, names, _ in reversed(told(services.close_season(berg.family, YEAR)))}
    assert (said["Ola"], said["Per"], said["Liv"]) == ("Newcomer of the year", "One of the team", "One of the team")


def test_a_remembered_champion_has_a_show_without_a_table(berg):
    season = services.enter_champions(berg.family, YEAR, [berg.grandma])
    assert told(season) == [(f"Athlete of the year {YEAR}", ["Åse"], "")]
    wind_to(season, -1)
    assert "Åse" in client_for(berg.child).get(CEREMONY).text


def test_no_answer_is_on_the_stage_before_it_is_revealed(berg, season):
    phone, tv, scenes = client_for(berg.child), tv_of(berg.family), scenes_of(season)

    def stages():
        return [soup_of(tv.get(STAGE)), soup_of(phone.get(CEREMONY, headers=HTMX))]

    def assert_gives_nothing_away(phase):
        for page in stages():
            assert page.select_one("#stage")["data-phase"] == phase
            assert [word for word in ("Kari", "Åse", "Ola", "avatar", "points") if word in str(page)] == []

    assert_gives_nothing_away("curtain")
    tap(phone, "begin", "")
    assert_gives_nothing_away("opening")
    for number, scene in enumerate(scenes):
        tap(phone, "next", 2 * number)
        assert_gives_nothing_away("question")
        tap(phone, "next", 2 * number + 1)
        assert_gives_nothing_away("drums")
        stop_the_drums(season)
        for page in stages():
            assert [name.text for name in page.select(".stage__name")] == [each.name for each in scene.players]


def test_a_tap_counts_only_at_the_step_it_was_made_from(berg, season):
    one, other = client_for(berg.adult), client_for(berg.child)
    taps = [
        (one, "next", "", None),  # nothing has begun
        (one, "begin", "", 0),
        (one, "back", 0, 0),
        (one, "next", 0, 1),
        (one, "next", 0, 1),
        (other, "next", 0, 1),
        (other, "begin", "", 1),
        (other, "dance", 1, 1),
        (other, "next", "9" * 5000, 1),
        (other, "next", 1, 2),
        (one, "next", 2, 2),  # the drums are rolling
        (one, "end", 0, None),
        (other, "next", 2, None),
    ]
    for client, do, cue, step in taps:
        assert tap(client, do, cue).status_code in (200, 204)
        assert Show.objects.values_list("step", flat=True).first() == step
    wind_to(season, 3)
    assert soup_of(tap(one, "back", 3)).select_one("#stage")["data-phase"] == "reveal"
    assert one.get(CEREMONY, {"cue": 2}, headers=HTMX).status_code == 204
    assert one.post(STEER, {"do": "next", "cue": 2}).url == CEREMONY  # without scripts


def test_the_show_stays_as_it_began_and_lets_go_of_the_tv_when_forgotten_or_reopened(berg, lund, season):
    wind_to(season, 4)
    phone = client_for(berg.child)
    before = soup_of(phone.get(CEREMONY)).select_one("#stage")
    play(berg, {berg.child: 0, person(berg.family, "Per"): 5})
    assert soup_of(phone.get(CEREMONY)).select_one("#stage") == before
    assert (running_show(berg.family).get_absolute_url(), running_show(lund.family)) == (STAGE, None)

    Show.objects.update(moved_at=timezone.now() - FORGOTTEN_AFTER - timedelta(seconds=1))
    assert running_show(berg.family) is None
    tap(phone, "next", 4)
    assert running_show(berg.family).step == 5

    services.reopen_season(season)
    assert running_show(berg.family) is None
    for answer in (tap(phone, "next", 5), phone.get(CEREMONY, headers=HTMX)):
        assert answer["HX-Redirect"] == f"/seasons/{YEAR}/"
