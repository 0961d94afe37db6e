from django.core.cache import cache
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from accounts.models import Role, User
from benchmarks.families import LAST_DAY, family_with_games, random_games
from games.definition import Definition
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.own.services import add_game
from games.seasons import services
from games.seasons.models import Season
from games.seasons.queries import drift, tables
from games.seasons.queries.overview import overviews
from tests.support.households import client_for
from tests.tournaments.events import Event

SEASONS = "/admin/seasons/season/"


def add_family(seed):
    """With every kind of season: changed since closing, closed, rated, with a bonus, and not yet stored."""
    family = family_with_games(15, years=5, seed=seed)
    players = list(family.players.order_by("pk"))
    family.players.filter(pk=players[1].pk).update(role=Role.GUEST)
    own = add_game(family, Definition("Plump", "highest", counts_for_year=bool(seed % 2)))
    add_finished_games(family, [FinishedGame(kind=own.kind, seats=players[:3], totals=[1, 2, 3], played_on=LAST_DAY)])
    services.close_season(family, 2022)
    services.close_season(family, 2025)
    add_finished_games(family, random_games(players, 1))
    family.seasons.create(year=2023, rank_by="rating")
    family.seasons.create(year=2024, best_games=2).bonuses.create(player=players[seed + 2], amount=3, reason="Cake")
    return family


def test_an_overview_says_what_each_season_says_by_itself(db):
    families = [add_family(seed) for seed in range(2)]
    services.ensure_seasons(families)

    def compare():
        found = overviews(Season.objects.all())
        for each in found:
            season = each.season
            assert [model_to_dict(row) for row in each.rows] == [model_to_dict(row) for row in tables.table(season)]
            assert (each.champions, each.change) == (tables.champions(season), drift.drift(season))
            assert each.fingerprint == drift.fingerprint(season)
        assert (len(found), sum(bool(each.unreviewed_change) for each in found)) == (12, 2)

    compare()
    add_finished_games(families[0], random_games(list(families[0].players.all()), 1))
    families[1].seasons.filter(year=2021).update(rank_by="wins")
    families[1].seasons.get(year=2024).bonuses.update(amount=9)
    compare()


def test_the_admins_lists_take_as_many_queries_for_four_families_as_for_one(berg):
    User.objects.filter(pk=berg.adult.user_id).update(is_superuser=True, is_staff=True)
    client = client_for(berg.adult)
    pages = ["/admin/", SEASONS, f"{SEASONS}close-past/", "/admin/accounts/family/"]

    def queries(page):
        with CaptureQueriesContext(connection) as made:
            assert client.get(page).status_code == 200
        return len(made)

    def cold_and_cached(page):
        cache.clear()
        return queries(page), queries(page)

    def grow(seeds):
        for seed in seeds:
            Event(add_family(seed), 4, kind="athlete").draw()
        client.get(SEASONS)  # stores the seasons that are missing
        return {page: cold_and_cached(page) for page in pages}

    assert grow([0]) == grow([1, 2, 3])
