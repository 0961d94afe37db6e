from datetime import date

from django.urls import reverse

from games.ledger import audit
from games.ledger.queries.players import Career
from games.ledger.queries.records import record_book
from games.ledger.score_sheet import TOTAL
from games.ledger.services.corrections import correct_scores
from games.ledger.sums import Mark
from games.seasons.queries.drift import drift
from games.seasons.queries.tables import season_of
from games.seasons.services import close_season, reopen_season
from tests.own.helpers import change, own_game, places, points
from tests.support.forms import submit, text_of
from tests.support.households import client_for
from tests.support.ledger import finished, pad, score_round

LAST_YEAR = date(2024, 5, 1)


def test_renaming_retiring_and_other_rounds_change_no_result(berg):
    own = own_game(berg, rounds=2)
    game, kari = finished(berg, [[5, 1, 9], [0, 0, 0]], kind=own.kind), client_for(berg.adult)
    before = points(berg)
    assert change(berg, own, name="Bondebridge", retired="on", rounds="3").status_code == 302
    assert points(berg) == points(berg, kind=own.kind) == before == {"Ola": 2, "Kari": 1, "Åse": 0}
    shown = text_of(kari.get(game.get_absolute_url()))
    assert "Bondebridge" in shown
    assert "2 rounds" in shown
    assert "Bondebridge" not in text_of(kari.get(reverse("ledger:new_pad")))
    assert list(audit.mismatches()) == []


def test_changing_how_it_is_won_asks_first_and_leaves_closed_seasons_alone(berg):
    own, kari = own_game(berg), client_for(berg.adult)
    old = finished(berg, [[5, 1, 9]], kind=own.kind, played_on=LAST_YEAR)
    close_season(berg.family, 2024)
    new, in_play = finished(berg, [[5, 1, 9]], kind=own.kind, options=own.definition.rules), pad(berg, own.kind)
    score_round(in_play, 1, 5, 1, 9)

    asked = change(berg, own, wins="lowest")
    assert "1 finished game is ranked anew" in text_of(asked)
    assert "1 game keeps its result" in text_of(asked)
    assert places(new) == [2, 3, 1]

    submit(kari, asked, "Yes, save it")
    assert [places(game) for game in (old, new, in_play)] == [[2, 3, 1], [2, 1, 3], [2, 1, 3]]
    assert points(berg) == {"Åse": 2, "Kari": 1, "Ola": 0}
    assert drift(season_of(berg.family, 2024)) is None
    assert "Ranked anew" in text_of(kari.get(new.get_absolute_url()))
    assert list(audit.mismatches()) == []

    for game in (old, new):
        correct_scores(game, {(0, TOTAL): Mark(10)}, by=berg.adult, reason="Miscounted")
    assert [places(game) for game in (old, new)] == [[1, 3, 2], [3, 1, 2]]
    books = [record_book(berg.family, own.kind, ruleset)[0] for ruleset in ("wins=highest", "")]
    assert [(str(category.title), feats[0].value) for category, feats in books] == [
        ("Highest game", 10),
        ("Lowest game", 1),
    ]
    assert Career(berg.child, own.kind).best == (new.pk, 9)


def test_games_with_totals_stand_when_the_family_goes_over_to_places(berg):
    own = own_game(berg)
    game, unused = finished(berg, [[5, 1, 9]], kind=own.kind), pad(berg, own.kind)
    submit(client_for(berg.adult), change(berg, own, wins="places"), "Yes, save it")
    for each in (game, unused):
        each.refresh_from_db()
    assert (places(game), game.scoring.by_places, unused.scoring.by_places) == ([2, 3, 1], False, True)
    assert list(audit.mismatches()) == []


def test_the_switch_for_the_year_reaches_only_open_seasons(berg):
    own, kari = own_game(berg), client_for(berg.adult)
    for day in (LAST_YEAR, date(2025, 5, 1)):
        finished(berg, [[5, 1, 9]], kind=own.kind, played_on=day)
    counted, closed = points(berg), close_season(berg.family, 2024)
    change(berg, own, counts_for_year=None)
    assert (points(berg), points(berg, kind=own.kind), points(berg, 2024)) == ({}, counted, counted)
    assert drift(season_of(berg.family, 2024)) is None
    assert points(berg, 2024, own.kind) == counted
    assert "left out of the year" in text_of(kari.get(reverse("seasons:games", args=[2025, berg.child.pk])))
    reopen_season(closed)
    assert points(berg, 2024) == {}


def test_a_game_cannot_take_anothers_name(berg):
    own_game(berg, "Yatzy")
    assert "already a game called Yatzy" in text_of(change(berg, own_game(berg), name="yatzy"))
