from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.families import random_games
from benchmarks.history import pages
from games.ledger.models import Game
from games.ledger.queries import players
from games.ledger.queries.duels import duels
from games.ledger.queries.records import record_book, rulesets
from games.ledger.services import corrections
from games.ledger.services.bulk import add_finished_games
from games.ledger.services.games import close_game, open_game, record_round
from games.ledger.sums import Mark
from tests.support.households import client_for
from tests.support.ledger import everyone, finished, pad

pytestmark = pytest.mark.usefixtures("adds_up")
KIND = "kort-og-lang"
TWO = {"rounds": [1, 2]}


def test_the_history_filters(berg, lund):
    old = finished(berg, totals=[1, 2], seats=[berg.adult, berg.grandma], played_on=date(1999, 12, 31))
    undated = finished(berg, totals=[1, 2, 3], played_on=None)
    live = finished(berg, totals=[5, 2, 3], kind="athlete", source="live")
    voided = finished(berg, totals=[1, 2, 3], status="voided")
    finished(lund, totals=[1, 2, 3])
    resumable, client = pad(berg), client_for(berg.child)

    def found(**chosen):
        return client.get(reverse("ledger:history"), chosen).context["games"]

    assert found() == found(page="x") == [live, old, undated]
    assert found(kind="athlete") == found(source="live") == found(year=2025) == [live]
    assert found(player=berg.child.pk, source="cards") == [undated]
    assert found(source="voided") == [voided]
    assert found(player=lund.child.pk) == found(year="9" * 30) == []
    assert client.get(reverse("ledger:history")).context["open_games"] == [resumable]


def test_a_live_games_page_names_the_computer_players_and_the_help(berg):
    game = open_game(berg.family, "athlete", [berg.child, "easy", "easy"], source="live", options={})
    record_round(game, 1, [0, 1, 0], contract=None, out=1)
    Game.objects.update(with_hints=True, with_stand_in=True)
    close_game(game, short=True, by=berg.adult)
    page = client_for(berg.child).get(game.get_absolute_url()).text
    assert all(part in page for part in ("Pixel", "Turbo", "With hints", "With a stand-in", "ended early by Kari"))
    assert "Correct the scores" not in page


def test_a_career_compares_like_with_like(berg):
    for year, totals in enumerate(([100, 200, 300], [200, 200, 300], [330, 200, 300], [90, 200, 300]), 2020):
        finished(berg, totals=totals, played_on=date(year, 1, 1))
    finished(berg, totals=[5, 9, 9], short=True)
    finished(berg, totals=[7, 9, 9], options=TWO)
    finished(berg, [[0, 5, 9], [None, 0, 9]])
    finished(berg, totals=[1, 9, 9], status="abandoned")
    career = players.Career(berg.adult, KIND)
    assert (len(career.results), career.wins, career.streaks) == (6, 5, (3, 3))
    assert (career.average, career.best[1]) == (180, 90)
    assert [(period.first_day.year, period.win_share, period.average) for period in career.form()] == [
        *((2020, 100, 100), (2021, 100, 200), (2022, 0, 330), (2023, 100, 90), (2025, 100, None))
    ]
    assert players.tallies(berg.family)[berg.adult.pk] == (6, 5)
    assert duels(berg.adult, berg.grandma) == [(KIND, 4, 1, 1)]


def test_contracts_are_judged_against_the_others_on_the_scores_that_stand(berg):
    game = finished(berg, [[10, 0, 4], [99, 90, 0]], options=TWO)
    corrections.correct_scores(game, {(0, 2): Mark(30)}, by=berg.adult, reason="Typo")
    assert [form[:3] for form in players.Career(berg.adult, KIND).contracts()] == [(2, 30, 45), (1, 10, 2)]


def book(home, ruleset):
    return {
        category.column: [(feat.value, *map(str, feat.holders)) for feat in feats]
        for category, feats in record_book(home.family, KIND, ruleset)
    }


def test_the_record_book_keeps_apart_what_would_distort_it(berg):
    game = finished(berg, [[40, 0, 10], [0, 45, 70]], options=TWO, counts=[{"knocks": n} for n in (1, 6, 6)])
    finished(berg, [[0, 2, 80]], options=TWO, short=True)
    finished(berg, [[0, 2, 99], [0, 2, 99]], options=TWO, with_stand_in=True)
    finished(berg, [[0, 50], [0, 0]], options=TWO, seats=["easy", berg.child])
    finished(berg, totals=[300, 310, 400])
    assert rulesets(berg.family, KIND) == ["rounds=1,2", ""]
    assert book(berg, "")["best_total"] == [(300, "Kari")]
    assert book(berg, "rounds=1,2") == {
        "best_total": [(40, "Kari"), (50, "Ola")],
        "worst_round": [(80, "Ola"), (70, "Ola"), (50, "Ola")],
        "comeback": [(40, "Kari")],
        "margin": [(5, "Kari")],
        "most_knocks": [(6, "Åse", "Ola")],
    }
    corrections.correct_scores(game, {(2, 2): Mark(7)}, by=berg.adult, reason="Typo")
    assert book(berg, "rounds=1,2")["best_total"][0] == (17, "Ola")
    assert "Rounds: 1, 2" in client_for(berg.child).get(reverse("ledger:records")).text


@pytest.mark.parametrize("language", ["sv", "nb"])
def test_every_page_shows_an_undated_game_with_nothing_but_places(berg, language):
    finished(berg, places=[1, 2, None], played_on=None)
    for path in pages(berg.family).values():
        assert client_for(berg.child).get(path, headers={"accept-language": language}).status_code == 200


def test_more_games_take_no_more_queries(berg):
    client, counts = client_for(berg.adult), []
    client.get(reverse("ledger:history"))
    for games in (12, 60):
        add_finished_games(berg.family, random_games(everyone(berg), games, years=3))
        counts.append({})
        for name, path in pages(berg.family).items():
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts[-1][name] = len(queries)
    assert counts[0] == counts[1]
