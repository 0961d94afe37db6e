"""What is on, and which of it the TV shows."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from games.ledger.services.games import close_game, record_round
from games.ledger.services.pads import open_pad
from games.seasons.models import Show, Surprise
from games.seasons.queries.tables import this_year
from games.seasons.services import stored_season
from games.tables.models import Table
from games.tables.services import ending, lobby, opening
from games.tournaments.services import drawing, entries, lifecycle, rounds
from games.tv.choosing import Claim, Happening, choose
from tests.people.games import play
from tests.support.households import tv_of
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table, played_table

IDLE = reverse("tv:idle")


def on(tv, showing="", *, in_minutes=0):
    """The address that the TV is sent to, which it must be able to open."""
    with patch.object(timezone, "now", return_value=timezone.now() + timedelta(minutes=in_minutes)):
        url = tv.get(reverse("tv:now"), {"showing": showing}).json()["url"]
        assert tv.get(url).status_code == 200
    return url


def url(name, thing):
    return reverse(f"tv:{name}", args=[thing.pk])


def happening(key, claim, people, *, quiet, age=3600, hold=None):
    return Happening(key, "", claim, hold or claim, frozenset(map(ord, people)), age, quiet)


GAME, LOBBY, RESTING = Claim.GAME, Claim.LOBBY, Claim.RESTING
EVENINGS = {
    "of two live games the one that is on stays": (
        [happening("on", GAME, "ab", quiet=200), happening("other", GAME, "cd", quiet=0, age=5)],
        "on",
    ),
    "a long pause gives way": ([happening("on", RESTING, "ab", quiet=400), happening("b", GAME, "cd", quiet=9)], "b"),
    "one against the computer gives way to the family": (
        [happening("on", Claim.SOLO, "a", quiet=0), happening("family", LOBBY, "b", quiet=5, age=5)],
        "family",
    ),
    "one player's lobby does not end the others' game": (
        [happening("on", GAME, "ab", quiet=100), happening("lobby", LOBBY, "a", quiet=50, age=50)],
        "on",
    ),
    "a game is left for the lobby that its people have gone to": (
        [happening("on", GAME, "abc", quiet=100), happening("lobby", LOBBY, "ab", quiet=50, age=50)],
        "lobby",
    ),
    "people who go back to an older game are followed in the end": (
        [happening("on", GAME, "ab", quiet=200, age=200), happening("older", GAME, "ab", quiet=3)],
        "older",
    ),
    "a result is seen before the rematch": (
        [happening("on", RESTING, "ab", quiet=9, hold=GAME), happening("rematch", GAME, "ab", quiet=0, age=3)],
        "on",
    ),
    "the rematch comes before somebody else's game": (
        [
            happening("on", RESTING, "ab", quiet=30, hold=GAME),
            happening("other", GAME, "cd", quiet=0),
            happening("rematch", GAME, "ab", quiet=9, age=20),
        ],
        "rematch",
    ),
    "a game that was left does not come back": (
        [happening("left", RESTING, "ab", quiet=1200), happening("on", Claim.NONE, "ab", quiet=400, age=1000)],
        None,
    ),
}


@pytest.mark.parametrize("evening", EVENINGS)
def test_the_choice_is_made_and_then_kept(evening):
    happenings, expected = EVENINGS[evening]
    for showing in ("on", expected or ""):
        assert getattr(choose(happenings, showing), "key", None) == expected


def test_a_table_is_followed_from_its_lobby_to_its_rematch(berg):
    tv = tv_of(berg.family)
    assert on(tv) == IDLE
    table = lobby.open_lobby(berg.adult, ATHLETE)
    lobby.sit(table, berg.child)
    assert (on(tv), on(tv, in_minutes=31)) == (url("lobby", table), IDLE)
    opening.start(table)
    assert (on(tv), on(tv, in_minutes=29), on(tv, in_minutes=31)) == (url("table", table), url("table", table), IDLE)
    ending.abandon(table, berg.adult)
    assert on(tv) == IDLE
    assert tv.get(url("table", table)).status_code == 404

    table = played_table(ATHLETE, [berg.adult, berg.child], options={"medals": 1})
    assert (on(tv, in_minutes=4), on(tv, in_minutes=6)) == (url("table", table), IDLE)
    rematch = lobby.open_rematch(table, berg.adult)
    assert on(tv, f"table-{table.pk}", in_minutes=0.5) == url("lobby", rematch)


@pytest.mark.parametrize("kind_of_table", ["is_lesson", "is_puzzle", "is_unhurried"])
def test_practice_and_games_over_days_are_never_on(berg, kind_of_table):
    tv, table = tv_of(berg.family), athlete_table([berg.adult, berg.child], "Y5|R4")
    waiting = lobby.open_lobby(berg.grandma, ATHLETE)
    Table.objects.update(**{kind_of_table: True})
    assert on(tv) == IDLE
    pages = url("table", table), url("frame", table), url("lobby", waiting)
    assert {tv.get(page).status_code for page in pages} == {404}


def test_a_pad_outlasts_a_slow_round_and_its_result_is_held(berg):
    tv, pad = tv_of(berg.family), open_pad(berg.family, KORT_OG_LANG, [berg.adult, berg.child], options={})
    record_round(pad, 1, [0, 12], contract=1, out=0)
    assert (on(tv, in_minutes=50), on(tv, in_minutes=61)) == (url("pad", pad), IDLE)
    close_game(pad, short=True)
    assert (on(tv, in_minutes=4), on(tv, in_minutes=6)) == (url("pad", pad), IDLE)
    assert "Kari wins!" in tv.get(url("pad", pad)).text


def test_a_tournament_takes_the_tv_on_its_day_and_the_ceremony_from_everything(berg):
    tv = tv_of(berg.family)
    cup = lifecycle.create_tournament(berg.family, "Easter", kind=ATHLETE, starts_at=timezone.now() + timedelta(days=1))
    entries.enter(cup, [berg.adult, berg.grandma, berg.child])
    assert (on(tv), on(tv, in_minutes=24 * 60 - 30)) == (IDLE, url("tournament", cup))

    table = athlete_table([berg.adult, berg.child], "Y5|R4")
    rounds.publish(drawing.draw_round(cup, 1))
    assert (on(tv, f"table-{table.pk}"), on(tv, in_minutes=121)) == (url("tournament", cup), IDLE)
    show = Show.objects.create(season=stored_season(berg.family, this_year(berg.family)))
    assert tv.get(reverse("tv:now"), {"showing": f"tournament-{cup.pk}"}).json()["url"] == show.get_absolute_url()


def test_the_idle_screen_keeps_the_surprise(berg):
    tv, december = tv_of(berg.family), timezone.now().replace(month=12, day=10)
    play(berg.adult, berg.child, year=december.year)
    with patch.object(timezone, "now", return_value=december):
        assert "podium" in tv.get(IDLE).text
        Surprise.objects.create(family=berg.family, since=december.year)
        hidden = tv.get(IDLE).text
    assert "podium" not in hidden
    assert "it is a surprise" in hidden
