"""The junior, the most improved player, and what a child's page leads with."""

from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Event, Player, Role
from accounts.services.players import add_player, make_adult
from games.ledger.models import Game, Source, Status
from games.people.merging import merge
from games.seasons import services
from games.seasons.queries import tables
from games.seasons.queries.awards import distinctions
from games.seasons.queries.crowns import CROWNS, IMPROVED, JUNIOR, juniors
from tests.seasons.support import YEAR, play
from tests.support.forms import soup_of
from tests.support.households import client_for


def finish(berg, times, *order, year=YEAR, **facts):
    for _ in range(times):
        play(berg, {player: place for place, player in enumerate(order)}, on=date(year, 6, 1), **facts)


def holders(berg, feat):
    found = distinctions(tables.season_of(berg.family, YEAR))
    return {each.player.name: each.count for each in found if each.feat == feat}


def junior_years(berg, player):
    player = Player.objects.get(pk=player.pk)
    return [year for year in range(2000, 2040) if juniors(berg.family, year, [player])]


def lines(berg, path, selector):
    found = soup_of(client_for(berg.adult).get(path)).select(selector)
    return [" ".join(each.get_text(" ").split()) for each in found]


def page_of(player):
    return reverse("ledger:player", args=[player.pk])


@pytest.fixture
def better_year(berg):
    finish(berg, 10, berg.adult, berg.child, year=YEAR - 1)
    finish(berg, 7, berg.adult, berg.child)
    finish(berg, 3, berg.child, berg.adult)


def test_a_birth_date_decides_who_was_a_junior_whatever_their_role(berg):
    assert junior_years(berg, berg.adult) == [2000]
    assert junior_years(berg, berg.child) == list(range(2019, 2035))


def test_a_child_without_a_birth_date_is_a_junior_for_ten_years_or_until_made_an_adult(berg):
    liv, aunt = add_player(berg.family, "Liv"), add_player(berg.family, "Tante", role=Role.ADULT)
    finish(berg, 1, liv, aunt, year=2005)
    assert junior_years(berg, liv) == []  # she may be anyone that an import made a child of
    finish(berg, 1, liv, aunt, year=2010, source=Source.PAD)
    assert (junior_years(berg, liv), junior_years(berg, aunt)) == (list(range(2010, 2020)), [])
    make_adult(liv, berg.adult)
    Event.objects.update(created_at=datetime(2013, 6, 1, tzinfo=UTC))
    assert junior_years(berg, liv) == [2010, 2011, 2012]


def test_the_best_placed_juniors_with_enough_games_share_the_title(berg):
    liv = add_player(berg.family, "Liv", birth_date=date(2015, 1, 1))
    guest = add_player(berg.family, "Amir", role=Role.GUEST, birth_date=date(2015, 1, 1))
    totals = {guest: 0, berg.adult: 1, liv: 5, berg.child: 5}
    for _ in range(4):
        play(berg, totals)
    assert holders(berg, JUNIOR) == {}
    play(berg, totals)
    assert holders(berg, JUNIOR) == {"Liv": 2, "Ola": 2}
    finish(berg, 1, liv, berg.adult)
    assert holders(berg, JUNIOR) == {"Liv": 2}
    berg.family.seasons.create(year=YEAR, minimum_games=7)
    assert holders(berg, JUNIOR) == {}


def test_improving_takes_ten_games_in_each_year_and_a_tie_counts_half(berg):
    finish(berg, 9, berg.adult, berg.child, year=YEAR - 1)
    finish(berg, 9, berg.adult, berg.child)
    play(berg, {berg.adult: 5, berg.child: 5})
    assert holders(berg, IMPROVED) == {}
    finish(berg, 1, berg.adult, berg.child, year=YEAR - 1)
    assert holders(berg, IMPROVED) == {"Ola": 5}


def test_easier_company_or_another_game_is_no_improvement(berg):
    for year in YEAR - 1, YEAR:
        finish(berg, 10, berg.adult, berg.child, year=year)
    finish(berg, 1, berg.child, berg.grandma, year=YEAR - 1)
    finish(berg, 5, berg.child, berg.grandma)
    play(berg, {berg.child: 5, berg.adult: 0}, kind="athlete")
    assert holders(berg, IMPROVED) == {}


@pytest.mark.parametrize("year", [YEAR - 1, YEAR])
def test_games_with_handicaps_show_no_improvement(berg, better_year, year):
    Game.objects.filter(played_on__year=year).update(with_handicaps=True)
    assert (holders(berg, JUNIOR), holders(berg, IMPROVED)) == ({"Ola": 2}, {})


def test_the_titles_are_frozen_and_shown(berg, better_year):
    services.close_season(berg.family, YEAR)
    finish(berg, 9, berg.adult, berg.child)
    Player.objects.filter(pk=berg.child.pk).update(birth_date=date(1990, 1, 1), role=Role.ADULT)
    assert lines(berg, f"/seasons/{YEAR}/review/", ".awards li")[:2] == [
        "Junior athlete of the year Ola Number 2 in the table",
        "Most improved Ola Ahead 30 more times in 100 than the year before",
    ]
    titles = ["Junior athlete of the year", "Most improved"]
    assert lines(berg, reverse("seasons:hall"), ".season-list .row__meta") == [f"{title}: Ola" for title in titles]
    assert lines(berg, reverse("seasons:diploma", args=[YEAR, berg.child.pk]), ".diploma__title")[1:] == titles
    assert lines(berg, page_of(berg.child), ".achievements li") == [f"{title} {YEAR}" for title in titles]
    assert lines(berg, page_of(berg.adult), ".achievements li") == [f"Athlete of the year {YEAR}"]
    assert lines(berg, page_of(berg.grandma), ".achievements") == []


@pytest.mark.parametrize("unstored", [{"feat__in": CROWNS}, {}], ids=["awards frozen", "version 0.1.0"])
def test_a_season_closed_without_them_gets_them_only_when_reopened(berg, better_year, unstored):
    season = services.close_season(berg.family, YEAR)
    season.distinctions.filter(**unstored).delete()
    assert (holders(berg, JUNIOR), holders(berg, IMPROVED)) == ({}, {})
    services.reopen_season(season)
    assert (holders(berg, JUNIOR), holders(berg, IMPROVED)) == ({"Ola": 2}, {"Ola": 30})


def test_two_juniors_who_are_merged_hold_the_title_once(berg):
    twin = add_player(berg.family, "Olav", birth_date=berg.child.birth_date)
    for child in berg.child, twin:
        finish(berg, 5, berg.adult, child)
    services.close_season(berg.family, YEAR)
    merge(berg.child, twin, berg.adult)
    assert lines(berg, reverse("seasons:hall"), ".season-list .row__meta") == ["Junior athlete of the year: Ola"]
    assert lines(berg, page_of(berg.child), ".achievements li")[0] == f"Junior athlete of the year {YEAR}"


def test_a_childs_page_leads_with_what_they_have_done_and_leaves_out_the_rest(berg):
    ola, page = berg.child, page_of(berg.child)
    assert lines(berg, page, ".achievements h2") == ["The first game is waiting!"]
    finish(berg, 1, berg.adult, ola)
    finish(berg, 1, ola, berg.adult, status=Status.ABANDONED)
    assert lines(berg, page, ".achievements li") == ["Played 1 game"]
    assert "Wins" not in lines(berg, page, ".stat dt")
    finish(berg, 2, berg.adult, ola, berg.grandma, "easy")
    play(berg, {ola: 5, berg.adult: 2, berg.grandma: 2}, kind="athlete")
    play(berg, {berg.grandma: 5, ola: 1, berg.adult: 1}, kind="athlete")
    done = ["Won 1 game", "Won 6 medals", "Beat Åse 3 times", "Beat Kari 1 time", "Played 5 games"]
    assert lines(berg, page, ".achievements li") == done


def test_more_years_cost_no_more_queries(berg):
    client, counts = client_for(berg.child), []
    for year in YEAR, YEAR + 1:
        finish(berg, 5, berg.child, add_player(berg.family, f"Cousin {year}"), year=year)
        services.close_season(berg.family, year)
        for path in page_of(berg.child), reverse("seasons:hall"):
            client.get(path)
            with CaptureQueriesContext(connection) as made:
                assert b"Junior athlete" in client.get(path).content
            counts.append(len(made))
    assert counts[:2] == counts[2:]
