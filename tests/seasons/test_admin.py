from datetime import date

import pytest
from django.contrib.admin.models import LogEntry

from games.seasons import services
from games.seasons.models import Bonus, Season, Title
from tests.seasons.support import YEAR, organiser, play, standings
from tests.support.households import client_for

SEASONS = "/admin/seasons/season/"


@pytest.fixture
def client(berg):
    return client_for(organiser(berg))


@pytest.fixture
def ours(berg):
    play(berg, {berg.adult: 0, berg.child: 9})
    return services.stored_season(berg.family, YEAR)


@pytest.fixture
def theirs(lund):
    play(lund, {lund.adult: 0, lund.child: 9})
    return services.stored_season(lund.family, YEAR)


def form(bonus_to=None, **fields):
    data = {"rank_by": "points", "minimum_games": 0, "tournament_weight": 1, "bonuses-INITIAL_FORMS": 0}
    data |= dict.fromkeys(["count_short", "count_hints", "count_stand_ins"], "on")
    bonus = {"bonuses-0-player": bonus_to and bonus_to.pk, "bonuses-0-amount": 5, "bonuses-0-reason": "Baked"}
    return data | {"bonuses-TOTAL_FORMS": int(bool(bonus_to))} | (bonus if bonus_to else {}) | fields


def test_an_organiser_sees_nothing_of_another_family(client, ours, theirs, lund):
    filtered = f"{SEASONS}?family__id__exact={lund.family.pk}"
    pages = ["/admin/", SEASONS, filtered, f"{SEASONS}?q=2024", f"{SEASONS}{ours.pk}/change/"]
    for path in [*pages, f"{SEASONS}add/", f"{SEASONS}champion/", f"{SEASONS}close-past/"]:
        page = client.get(path)
        assert page.status_code == 200
        assert not any(name in page.text for name in ("Lund", "Sven", "Elsa")), path
    direct = [f"{theirs.pk}/{view}/" for view in ("change", "history", "delete", "close", "reopen", "keep", "preview")]
    for path in [*direct, f"champion/?family={lund.family.pk}", f"of/{lund.family.pk}/{YEAR}/"]:
        assert client.post(SEASONS + path, {"confirmed": "yes"}).status_code == 404, path


def test_an_organiser_changes_nothing_of_another_family(client, ours, theirs, lund):
    client.post(SEASONS, {"action": "close_selected", "_selected_action": theirs.pk, "confirmed": "yes"})
    client.post(f"{SEASONS}add/", {"family": lund.family.pk, "year": 1990})
    client.post(f"{SEASONS}champion/", {"year": 1990, "players": lund.adult.pk})
    client.post(f"{SEASONS}{ours.pk}/change/", form(bonus_to=lund.adult))
    assert (Title.objects.count(), Bonus.objects.count(), Season.objects.filter(year=1990).count()) == (0, 0, 0)


def test_the_preview_saves_nothing_and_shows_what_saving_gives(client, berg, ours):
    data = form(bonus_to=berg.child, rank_by="wins")
    rows = client.post(f"{SEASONS}{ours.pk}/preview/", data).context["draft_rows"]
    assert standings(berg) == [(1, "Kari", 1), (2, "Ola", 0)]
    client.post(f"{SEASONS}{ours.pk}/change/", data)
    assert (
        standings(berg) == [(row.place, row.player.name, row.score) for row in rows] == [(1, "Ola", 5), (2, "Kari", 1)]
    )


def test_an_impossible_formula_is_refused_with_the_reason(client, ours):
    for view in ("preview", "change"):
        page = client.post(f"{SEASONS}{ours.pk}/{view}/", form(rank_by="rating", best_games=3))
        assert "A rating follows every game alike" in page.text


def test_past_seasons_are_previewed_closed_together_logged_and_then_frozen(client, berg, ours):
    play(berg, {berg.grandma: 0, berg.child: 9}, on=date(2001, 1, 1))
    previewed = [season.pk for season in client.get(f"{SEASONS}close-past/").context["queryset"]]
    assert not Title.objects.exists()
    for _ in range(2):
        client.post(SEASONS, {"action": "close_selected", "_selected_action": previewed, "confirmed": "yes"})
    assert sorted(map(str, Title.objects.all())) == ["2001: Åse", "2024: Kari"]
    logged = LogEntry.objects.order_by("pk").values_list("object_repr", "change_message")
    assert list(logged) == [("Berg 2001", "Closed and crowned."), ("Berg 2024", "Closed and crowned.")]
    assert client.post(f"{SEASONS}{ours.pk}/change/", form(rank_by="wins")).status_code == 403
    assert client.post(f"{SEASONS}{ours.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_year_is_added_once_and_can_be_removed_while_it_has_no_games(client, berg, ours):
    assert "already has a season" in client.post(f"{SEASONS}add/", {"family": berg.family.pk, "year": YEAR}).text
    client.post(f"{SEASONS}add/", {"family": berg.family.pk, "year": 2150})
    client.post(f"{SEASONS}{Season.objects.get(year=2150).pk}/delete/", {"post": "yes"})
    assert list(Season.objects.all()) == [ours]
