"""A game with no importing code of its own."""

from dataclasses import replace
from uuid import uuid4

import pytest

from games import catalog
from games.ledger.scoring_side import Scoring
from games.ledger.sheets.reading.importing import Importing
from games.ledger.sheets.writing import FORMATS
from tests.sheets.files import interviewed, question, read, refusal, summaries

DATED = {"date": "2025-07-05"}
CHOSEN = DATED | {"game": "sevens"}
SHEET = "Round,Ada,Bo\n1,7,-3\n2,,12\n3,4,1\nTotal,11,10"
LOG = "Date,Game,Ada,Bo\n2025-04-18,Sjuan,30,41\n2025-04-19,Kort og lang,300,410"


@pytest.fixture(autouse=True)
def sevens(monkeypatch):
    def register(round_count=0):
        scoring = Scoring()
        scoring.round_count = round_count
        monkeypatch.setitem(catalog.GAME_TYPES, "sevens", catalog.GameType("sevens", "Sjuan", scoring, Importing()))

    register()
    return register


@pytest.mark.parametrize(("title", "answers"), [("SJUAN på hytta\n", DATED), ("", CHOSEN)])
def test_it_is_known_by_its_name_or_by_the_answer(title, answers):
    (game,) = summaries(title + SHEET, answers)
    assert (game["game"], game["rounds"], game["winners"]) == ("sevens", [[7, -3], [0, 12], [4, 1]], ["Ada"])


def test_it_is_read_in_a_log_beside_the_others():
    assert [(game.kind, game.winners) for game in read(LOG, {})] == [("sevens", ["Bo"]), ("kort-og-lang", ["Ada"])]


def test_numbers_that_only_rise_are_asked_about():
    sheet = "Round,Ada,Bo\n1,2,3\n2,5,4\n3,9,8"
    key = question(sheet, CHOSEN).key
    assert read(sheet, CHOSEN | {key: "running"})[0].totals == [9, 8]
    assert read(sheet, CHOSEN | {key: "points"})[0].totals == [16, 15]


def test_its_number_of_rounds_is_heeded(sevens):
    sevens(round_count=4)
    (game,), interview = interviewed(SHEET, CHOSEN)
    assert game.short
    assert interview.warnings == ["Row 1: The scores stop after round 3, so the game is marked as ended early."]
    sevens(round_count=2)
    assert refusal(SHEET, CHOSEN) == "Row 4: The game has no round 3."


def test_a_round_without_points_does_not_shorten_it(sevens):
    sevens(round_count=3)
    assert not read(SHEET.replace("2,,12", "2,0,0").replace("11,10", "11,-2"), CHOSEN)[0].short


@pytest.mark.parametrize("round_count", [0, 3])
@pytest.mark.parametrize("file_format", FORMATS)
def test_its_export_is_read_back(sevens, file_format, round_count):
    sevens(round_count)
    game = replace(read(SHEET, CHOSEN)[0], public_id=uuid4())
    (back,) = read(FORMATS[file_format].write("Berg", [game]), {})
    assert replace(back, where=game.where) == game


def test_a_name_is_not_remembered_once_its_game_is_gone(monkeypatch):
    assert len(read(LOG, {})) == 2
    monkeypatch.delitem(catalog.GAME_TYPES, "sevens")
    assert len(read(LOG, {})) == 1
