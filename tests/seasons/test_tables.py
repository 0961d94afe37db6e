from datetime import UTC, date, datetime
from decimal import Decimal
from random import Random

import pytest

from accounts.models import Role
from accounts.services.players import add_player
from games.ledger.models import Source, Status
from games.ledger.services import corrections
from games.ledger.services.games import close_game, open_game, record_round
from games.seasons.models import RankBy, Season
from games.seasons.queries import breakdown, tables
from tests.seasons.support import YEAR, play, standings

ALL = ("points", "wins", "medals", "games")


def set_formula(household, **fields):
    return Season.objects.update_or_create(family=household.family, year=YEAR, defaults=fields)[0]


def test_a_point_for_each_person_beaten_and_half_for_a_tie(berg):
    play(berg, {berg.adult: 10, berg.grandma: 10, berg.child: 50})
    play(berg, {berg.adult: 1, berg.grandma: 3, berg.child: 5}, kind="athlete")
    assert standings(berg, *ALL) == [(1, "Åse", 2.5, 1, 3, 2), (2, "Ola", 2, 1, 5, 2), (3, "Kari", 1.5, 1, 1, 2)]
    assert standings(berg, kind="athlete") == [(1, "Ola", 2), (2, "Åse", 1), (3, "Kari", 0)]


def test_equal_points_are_split_by_wins_then_medals_then_shared(berg):
    play(berg, {berg.adult: 0, berg.grandma: 0, berg.child: 9})
    assert [row[0] for row in standings(berg)] == [1, 1, 3]
    play(berg, {berg.adult: 5, berg.child: 0}, kind="athlete")
    play(berg, {berg.grandma: 4, berg.child: 0}, kind="athlete")
    assert standings(berg)[:2] == [(1, "Kari", 2.5), (2, "Åse", 2.5)]
    play(berg, {berg.child: 0, berg.adult: 1, add_player(berg.family, "Guest", role=Role.GUEST): 9}, kind="athlete")
    play(berg, {berg.grandma: 0, berg.child: 9})
    assert standings(berg, "points", "wins", "medals")[:2] == [(1, "Åse", 3.5, 3, 4), (2, "Kari", 3.5, 2, 6)]


def test_computers_neither_give_nor_get_and_one_person_alone_gets_nothing(berg):
    play(berg, {"strong": 5, berg.adult: 3, berg.child: 2, "easy": 0}, kind="athlete")
    play(berg, {berg.child: 5, "easy": 0}, kind="athlete")
    assert standings(berg, *ALL) == [(1, "Kari", 1, 1, 3, 1), (2, "Ola", 0, 0, 2, 1)]


def test_guests_are_opponents_but_are_not_listed(berg):
    guests = [add_player(berg.family, name, role=Role.GUEST) for name in ("Per", "Pål")]
    play(berg, {guests[0]: 0, berg.child: 10, guests[1]: 20})
    assert standings(berg, *ALL) == [(1, "Ola", 1, 0, 0, 1)]


def test_an_unplaced_player_is_left_out_and_unknown_medals_are_none(berg):
    play(berg, {berg.adult: 5, berg.child: 9, berg.grandma: None})
    play(berg, {berg.adult: None, berg.child: None}, kind="athlete", places=[1, 2])
    assert standings(berg, *ALL) == [(1, "Kari", 2, 2, 0, 2), (2, "Ola", 0, 0, 0, 2)]


def test_only_the_familys_own_finished_games_count(berg, lund):
    game = play(berg, {berg.adult: 0, berg.child: 9})
    play(berg, {berg.adult: 0, berg.child: 9}, status=Status.ABANDONED)
    play(berg, {berg.adult: 0, berg.child: 9}, on=None)
    play(lund, {lund.adult: 0, lund.child: 9})
    assert standings(berg, "games") == [(1, "Kari", 1), (2, "Ola", 1)]
    corrections.void_game(game, by=berg.adult, reason="Entered twice")
    assert standings(berg) == []


@pytest.mark.parametrize(("minute", "year"), [((22, 59), YEAR), ((23, 30), YEAR + 1)])
def test_the_new_year_begins_at_the_familys_midnight(berg, minute, year):
    game = open_game(berg.family, "kort-og-lang", [berg.adult, berg.child], source=Source.LIVE, options={"rounds": [1]})
    record_round(game, 1, [0, 12], contract=1, out=0)
    close_game(game, ended_at=datetime(YEAR, 12, 31, *minute, tzinfo=UTC))
    assert [each for each in (YEAR, YEAR + 1) if standings(berg, year=each)] == [year]


def test_a_correction_lands_in_the_year_of_its_game(berg):
    game = play(berg, {berg.adult: 0, berg.child: 9})
    assert standings(berg)[0] == (1, "Kari", 1)
    corrections.enter_totals(game, [10, 9], by=berg.adult, reason="Misread")
    assert standings(berg)[0] == (1, "Ola", 1)
    corrections.correct_date(game, date(1999, 1, 1), by=berg.adult, reason="Misread")
    assert (standings(berg), standings(berg, year=1999)[0]) == ([], (1, "Ola", 1))
    assert tables.years_with_a_season(berg.family) == {1999, tables.this_year(berg.family)}


@pytest.fixture
def year(berg):
    """Points: Kari 4, Åse 3, Ola 1."""
    kari, aase, ola = berg.adult, berg.grandma, berg.child
    play(berg, {kari: 0, aase: 10, ola: 20}, short=True)
    play(berg, {kari: 4, aase: 5, ola: 0}, kind="athlete", with_hints=True)
    play(berg, {kari: 0, ola: 20}, with_stand_in=True)
    play(berg, {kari: 0, ola: 5}, kind="athlete", occasion="Easter cup")
    return berg


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ({}, [(1, "Kari", 4), (2, "Åse", 3), (3, "Ola", 1)]),
        ({"rank_by": "wins"}, [(1, "Kari", 2), (2, "Åse", 1), (3, "Ola", 1)]),
        ({"rank_by": "medals"}, [(1, "Åse", 5), (2, "Ola", 5), (3, "Kari", 4)]),
        ({"rank_by": "average"}, [(1, "Åse", 1.5), (2, "Kari", 1), (3, "Ola", 0.25)]),
        ({"rank_by": "average", "minimum_games": 3}, [(1, "Kari", 1), (2, "Ola", 0.25), (None, "Åse", 1.5)]),
        ({"best_games": 1}, [(1, "Åse", 2), (2, "Kari", 2), (3, "Ola", 1)]),
        ({"best_games": 2, "rank_by": "average"}, [(1, "Kari", 1.5), (2, "Åse", 1.5), (3, "Ola", 0.5)]),
        ({"count_short": False}, [(1, "Åse", 2), (2, "Kari", 2), (3, "Ola", 1)]),
        ({"count_hints": False}, [(1, "Kari", 3), (2, "Ola", 1), (3, "Åse", 1)]),
        ({"count_stand_ins": False}, [(1, "Åse", 3), (2, "Kari", 3), (3, "Ola", 1)]),
        ({"tournament_weight": Decimal("4.5")}, [(1, "Ola", 4.5), (2, "Kari", 4), (3, "Åse", 3)]),
        ({"tournament_weight": 3, "rank_by": "wins"}, [(1, "Ola", 3), (2, "Kari", 2), (3, "Åse", 1)]),
        ({"tournament_weight": 0, "rank_by": "medals"}, [(1, "Åse", 5), (2, "Kari", 4), (3, "Ola", 0)]),
    ],
)
def test_other_formulas(year, formula, expected):
    set_formula(year, **formula)
    assert standings(year) == expected


def test_a_bonus_counts_overall_only_and_needs_no_games(year):
    season = set_formula(year)
    season.bonuses.create(player=year.child, amount=Decimal("3.5"), reason="Did the dishes")
    season.bonuses.create(player=add_player(year.family, "Nils"), amount=1, reason="Baked")
    assert standings(year, "points") == [(1, "Ola", 4.5), (2, "Kari", 4), (3, "Åse", 3), (4, "Nils", 1)]
    assert standings(year, kind="kort-og-lang")[-1] == (3, "Ola", 0)


def test_the_race_has_each_days_standing(berg):
    play(berg, {berg.adult: 0, berg.child: 9}, on=date(YEAR, 3, 1))
    play(berg, {berg.grandma: 0, berg.child: 5, berg.adult: 9}, on=date(YEAR, 4, 1))
    play(berg, {berg.adult: 0, berg.child: 9}, on=date(YEAR, 1, 1))
    race = tables.tally(tables.season_of(berg.family, YEAR)).race
    assert race == {berg.adult.pk: [1, 2, 2], berg.child.pk: [0, 0, 1], berg.grandma.pk: [None, None, 2]}


@pytest.mark.parametrize("rank_by", RankBy.values)
def test_the_games_behind_every_number_add_up_to_it(berg, rank_by):
    random, players = Random(rank_by), [berg.adult, berg.grandma, berg.child]
    for day in range(1, 25):
        totals = {player: random.randint(0, 5) for player in random.sample([*players, "easy"], random.randint(2, 4))}
        facts = {"short": day % 5 == 0, "occasion": "Cup" * (day % 3 == 0), "on": date(YEAR, 1, day)}
        play(berg, totals, kind=random.choice(["athlete", "kort-og-lang"]), **facts)
    choosy = {"best_games": 6, "count_short": False, "tournament_weight": Decimal("1.1")}
    season = set_formula(berg, rank_by=rank_by, **({} if rank_by == "rating" else choosy))
    season.bonuses.create(player=berg.child, amount=2, reason="Kind loser")
    for kind in ("", "athlete"):
        for row in tables.table(season, kind):
            shown = {number: getattr(row, number) for number in ALL} | {rank_by: row.score}
            for number, value in shown.items():
                lines = breakdown.lines(season, row.player, kind, number)
                bonuses = breakdown.bonuses_of(season, row.player, kind, number)
                assert breakdown.add_up(lines, number, bonuses).total == pytest.approx(value, abs=1e-5)
