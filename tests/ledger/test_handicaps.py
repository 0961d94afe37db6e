import json
from datetime import date

import pytest
from django.urls import reverse

from games.ledger.models import Game
from games.ledger.queries import sheet_of
from games.ledger.queries.handicaps import suggestions
from games.ledger.queries.players import Career
from games.ledger.queries.records import rulesets
from games.ledger.services import pads, seats
from games.ledger.sheets.exporting import export
from games.ledger.sheets.services import import_games
from games.ledger.sheets.writing import FORMATS
from games.seasons.formula import Formula
from games.seasons.models import Season
from games.seasons.queries.games import played_games
from games.seasons.queries.ratings import rated_year
from tests.sheets.files import read
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import client_for, person
from tests.support.ledger import DAY, everyone, finished, pad, results, score_round
from tests.support.tables import ATHLETE, KORT_OG_LANG, played_table

pytestmark = pytest.mark.usefixtures("adds_up")
TWO_FIFTHS = {"handicaps": [0, 0, 2], "rounds": [1, 2]}
ROUNDS = [[0, 20, 29], [18, 0, 1]]  # the child's points count for 17 and 0
RESULTS = [("Kari", 18, 2), ("Åse", 20, 3), ("Ola", 17, 1)]


def test_an_adult_gives_fifths_on_the_pad_until_the_first_score_and_the_next_pad_keeps_them(berg):
    game, adult, child = pad(berg, rounds=[1, 2]), client_for(berg.adult), client_for(berg.child)
    page = adult.get(game.get_absolute_url())
    assert not soup_of(page).select_one("#handicaps").has_attr("open")
    assert not soup_of(child.get(game.get_absolute_url())).select("#handicaps")
    give, seat = form_on(page, "2 fifths off"), game.participants.last().pk
    assert give.send(child, handicap=f"{seat} 4", csrfmiddlewaretoken=None).status_code == 403
    assert "no such handicap" in give.send(adult, handicap=f"{seat} 5", follow=True).text
    give.send(adult, handicap=f"{seat} 2")

    score_round(game, 1, *ROUNDS[0])
    assert "before the player's first score" in text_of(give.send(adult, handicap=f"{seat} 3", follow=True))
    assert "29 → counts as 17" in text_of(child.get(game.get_absolute_url()))
    score_round(game, 2, 18, 0, 2)
    pads.finish_pad(game, by=berg.adult)
    assert results(game) == [("Kari", 18, 1), ("Åse", 20, 3), ("Ola", 18, 1)]

    again = soup_of(child.get(game.get_absolute_url())).select_one('a[href*="after="]')["href"]
    submit(child, again, "Open the score pad", players=[berg.child.pk, berg.adult.pk])
    assert sheet_of(Game.objects.latest("pk")).handicaps == [2, 0]


def test_a_handicap_stays_with_its_seat_as_others_come_and_go_and_scores_are_corrected(berg):
    game, adult = finished(berg, ROUNDS, options=TWO_FIFTHS), client_for(berg.adult)
    assert results(game) == RESULTS
    assert not sheet_of(game).row(2).cells[2].mark.went_out
    submit(adult, reverse("ledger:correct_scores", args=[game.pk]), "Save", reason="Miscounted", **{"1-2": "47"})
    seats.add_participant(game, person(berg.family, "Per"), by=berg.adult, reason="Forgotten")
    seats.remove_participant(game, 0, by=berg.adult, reason="Was not there")
    assert results(game) == [("Åse", 20, 1), ("Ola", 28, 2), ("Per", None, None)]
    assert json.loads(export(berg.family, "json"))["games"][0]["house_rules"]["handicaps"] == [0, 2, 0]
    assert "With handicaps" in adult.get(reverse("ledger:history")).text
    seats.remove_participant(game, 2, by=berg.adult, reason="Nor was he")
    assert not Game.objects.get().with_handicaps


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_export_keeps_the_points_and_the_handicaps(berg, lund, file_format):
    finished(berg, ROUNDS, options=TWO_FIFTHS)
    import_games(lund.family, "berg", read(export(berg.family, file_format)))
    copy = Game.objects.get(family=lund.family)
    assert (results(copy), copy.with_handicaps, copy.ruleset) == (RESULTS, True, "rounds=1,2")
    assert [row.values for row in sheet_of(copy).rows] == ROUNDS


def test_the_round_being_scored_shows_what_the_points_count_for(berg):
    game = pad(berg, **TWO_FIFTHS)
    score_round(game, 1, None, 20, 47)
    seats_now = soup_of(client_for(berg.adult).get(game.get_absolute_url())).select(".pad-round:not([hidden]) button")
    assert [" ".join(seat.text.split()) for seat in seats_now[1:]] == ["Åse 20", "Ola −2/5 47 →counts as 28"]


def test_a_live_game_and_its_record_give_the_ledger_the_points_in_hand(berg, lund):
    table = played_table(KORT_OG_LANG, everyone(berg), options={"rounds": [1], "handicaps": [1, 2, 3]})
    sheet = sheet_of(table.game)
    [points], [scores] = [row.values for row in sheet.rows], sheet.scores
    assert scores == [points[0] * 4 // 5, points[1] * 3 // 5, points[2] * 2 // 5] != points
    assert [seat.total for seat in sheet.participants] == scores
    seat = points.index(max(points))
    shown = text_of(client_for(berg.adult).get(table.get_absolute_url()))
    assert f"{points[seat]} → counts as {scores[seat]}" in shown
    assert f"{points[seat]}, and with {sheet.participants[seat].given}: {scores[seat]}" in shown

    record = table.game.record.data | {"date": DAY.isoformat()}
    import_games(lund.family, "record", read(json.dumps(record).encode()))
    copy = sheet_of(Game.objects.get(family=lund.family))
    assert (copy.rows[0].values, copy.scores) == (points, [scores])


def test_such_a_game_sets_no_record_and_moves_no_rating_and_a_season_says_whether_it_counts(berg):
    finished(berg, ROUNDS, options=TWO_FIFTHS)
    assert rulesets(berg.family, KORT_OG_LANG) == []
    assert rated_year(berg.family, DAY.year, KORT_OG_LANG).steps == []
    career = Career(berg.child, KORT_OG_LANG)
    assert (career.wins, career.best) == (1, None)
    [game] = played_games(berg.family)
    formulas = Season().formula, Season(count_handicaps=False).formula, Formula(rank_by="rating")
    assert [formula.objection(game) for formula in formulas] == ["", "handicaps", "handicaps"]


@pytest.mark.parametrize(
    ("kind", "games", "expected"),
    [
        (ATHLETE, [(0, 5, 1)] * 3, None),
        (ATHLETE, [(0, 5, 1)] * 4, 1),
        (ATHLETE, [(0, 5, 4)] * 4, 0),
        (ATHLETE, [(0, 5, 0)] * 4 + [(1, 5, 0)], 1),
        (ATHLETE, [(2, 5, 0)] * 4, 2),
        (ATHLETE, [(2, 1, 5)] * 4, 1),
        (ATHLETE, [(0, 5, 0)] * 12 + [(0, 5, 3), (0, 3, 5)] * 5, 0),
        (KORT_OG_LANG, [(0, 200, 380)] * 4, 2),
        (KORT_OG_LANG, [(2, 200, 330)] * 4, 3),
        (KORT_OG_LANG, [(0, 200, 215)] * 4, 0),
        (KORT_OG_LANG, [(0, 457, 559)] * 4, 1),  # a fifth off makes it 447
        (KORT_OG_LANG, [(0, 0, 900)] * 4, 4),
    ],
)
def test_the_suggestion_follows_recent_games_together(berg, kind, games, expected):
    pair = [berg.adult, berg.child]
    for day, (level, *totals) in enumerate(games, 1):
        options = {"handicaps": [0, level]}
        finished(berg, kind=kind, seats=pair, totals=totals, options=options, played_on=date(2025, 1, day))
    suggested = suggestions(kind, [player.pk for player in pair])
    assert suggested.get(berg.child.pk) == expected
    assert not suggested.get(berg.adult.pk)
    assert suggestions(kind, [berg.child.pk, berg.grandma.pk]) == {}
