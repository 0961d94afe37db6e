from datetime import UTC, date, datetime

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from games.people.erasing import erase_family
from games.seasons import services
from games.seasons.ceremony import steering
from games.seasons.models import Show, Surprise
from games.seasons.queries import tables
from games.seasons.queries.surprise import hidden_years, is_hidden
from tests.seasons.support import YEAR, hide, organiser, play, stop_the_drums, wind_to
from tests.support.forms import soup_of
from tests.support.households import client_for

RESULTS = ".podium, .season-table, .season-games, .awards, .crowned, .diploma, .title-holders, [data-picture], .chart"


@pytest.fixture
def set_clock(monkeypatch):
    return lambda *moment: monkeypatch.setattr(timezone, "now", lambda: datetime(*moment, tzinfo=UTC))


def test_it_hides_from_december_in_the_familys_zone_and_leaves_earlier_years_and_other_families(berg, lund, set_clock):
    set_clock(YEAR, 12, 24)
    assert hidden_years(berg.family) == set()
    services.keep_a_surprise(berg.family)
    assert (hidden_years(berg.family), hidden_years(lund.family)) == ({YEAR}, set())
    for moment, years in [
        ((YEAR, 11, 30, 22, 59), set()),
        ((YEAR, 11, 30, 23, 0), {YEAR}),  # midnight in Oslo
        ((YEAR + 1, 1, 6), {YEAR}),
        ((YEAR + 1, 12, 1), {YEAR, YEAR + 1}),
    ]:
        set_clock(*moment)
        assert hidden_years(berg.family) == years
    services.give_up_surprises(berg.family)
    assert hidden_years(berg.family) == set()


def test_no_page_tells_the_standings_until_the_ceremony_has(berg, set_clock):
    set_clock(YEAR, 12, 24)
    for month in range(1, 7):
        play(berg, {berg.child: 5, berg.adult: 1}, kind="athlete", on=date(YEAR, month, 1))
    season, ola, client = services.close_season(berg.family, YEAR), berg.child.pk, client_for(organiser(berg))
    ends = ("", "?game=athlete", "ratings/", "review/", "picture/", f"players/{ola}/", f"players/{ola}/diploma/")
    paths = ["/", "/seasons/", "/seasons/hall-of-fame/", "/admin/", *(f"/seasons/{YEAR}/{end}" for end in ends)]

    def telling():
        found = [path for path in paths if soup_of(client.get(path)).select(RESULTS)]
        honours = soup_of(client.get(reverse("ledger:player", args=[ola]))).select_one(".achievements").text
        seasons = soup_of(client.get(reverse("admin:seasons_season_changelist"))).select_one("#result_list").text
        return found, str(YEAR) in honours, "Ola" in seasons, bool(tables.top(berg.family))

    assert telling() == (paths, True, True, True)
    hide(berg)
    assert telling() == ([], False, False, False)
    assert all("hidden until the ceremony" in client.get(path).text for path in paths[:2])
    wind_to(season, -3)
    steering.move(season, str(Show.objects.get().step), forward=True)
    assert telling() == ([], False, False, False)  # the last drum roll
    stop_the_drums(season)
    assert telling() == (paths, True, True, True)


def test_only_an_adult_begins_a_surprise_and_ending_early_keeps_it(berg):
    play(berg, {berg.child: 0, berg.adult: 9})
    season = services.close_season(berg.family, YEAR)
    hide(berg)
    steer, child = f"/seasons/{YEAR}/ceremony/steer/", client_for(berg.child)
    assert (child.post(steer, {"do": "begin"}).status_code, Show.objects.count()) == (403, 0)
    client_for(berg.grandma).post(steer, {"do": "begin"})
    child.post(steer, {"do": "next", "cue": "0"})
    assert Show.objects.get().step == 1
    child.post(steer, {"do": "end"})
    assert is_hidden(season)


def test_an_organiser_closes_the_season_without_seeing_who_won(berg):
    play(berg, {berg.child: 0, berg.adult: 9})
    hide(berg)
    season, client = services.stored_season(berg.family, YEAR), client_for(organiser(berg))
    change, close, reopen = (
        reverse(f"admin:seasons_season_{v}", args=[season.pk]) for v in ("change", "close", "reopen")
    )

    def assert_folded(path):
        main = soup_of(client.get(path)).select_one("main")
        assert "Ola" in main.text
        for unseen in main.select("details:not([open]), select"):
            unseen.decompose()
        assert "Ola" not in main.text

    assert_folded(change)
    assert_folded(close)
    [message] = get_messages(client.post(close, {"confirmed": "yes"}).wsgi_request)
    assert "Ola" not in str(message)
    assert_folded(change)
    assert_folded(reopen)


def test_switching_it_on_again_forgets_a_rehearsal(berg, set_clock):
    set_clock(YEAR, 12, 24)
    play(berg, {berg.child: 0, berg.adult: 9})
    season, client = services.close_season(berg.family, YEAR), client_for(berg.grandma)
    client.post("/seasons/surprise/", {"hide": "yes"})
    wind_to(season, -1)
    client.post("/seasons/surprise/", {"hide": "yes"})  # a second tab
    assert not is_hidden(season)
    for choice in ("no", "yes"):
        client.post("/seasons/surprise/", {"hide": choice})
    assert is_hidden(season)


def test_a_family_is_deleted_with_its_surprise_and_its_show(berg, lund):
    for household in (berg, lund):
        play(household, {household.child: 0, household.adult: 9})
        hide(household)
        steering.begin(services.close_season(household.family, YEAR))
    erase_family(berg.family)
    assert Surprise.objects.get().family == Show.objects.get().season.family == lund.family
