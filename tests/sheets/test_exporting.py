import csv
import io
import json
import re
from dataclasses import replace
from datetime import date
from uuid import uuid4

import openpyxl
import pytest
from django.core.management import call_command

from accounts.models import Family, Role
from accounts.services.players import add_player
from games.ledger.models import Source
from games.ledger.queries import finished_games, sheets_of
from games.ledger.services.bulk import FinishedGame, add_finished_games
from games.ledger.services.corrections import correct_scores, enter_totals, void_game
from games.ledger.sheets.exporting import export
from games.ledger.sheets.services import import_games
from games.ledger.sheets.writing import FORMATS
from games.ledger.sums import Mark
from tests.sheets.files import read, refusal, summaries

NOTES = "=cmd|' /C calc'!A0\n-regn; \"sol\",=1+1\n'ja'"


@pytest.fixture
def family(berg):
    family, kari, ola = berg.family, berg.adult, berg.child
    guest, formula = add_player(family, "Per", role=Role.GUEST), add_player(family, "=1+1")
    game = FinishedGame(kind="kort-og-lang", seats=[kari, ola], played_on=date(2025, 4, 3), source=Source.PAD)
    games = [
        replace(game, rounds=[[0, 12], [30, 0]] * 6, notes=NOTES, counts=[{"knocks": 3}, {"knocks": 0}]),
        replace(game, seats=[kari, guest, formula], rounds=[[0, 5, None], [None, 0, 9], [4, 0, 0]], short=True),
        replace(game, rounds=[[0, 9], [-5, 0]], options={"rounds": [4, 12], "wrap": False, "knock_limit": 0}),
        replace(game, kind="athlete", seats=[ola, "easy"], rounds=[[1, 0], [0, 1], [1, 0]], options={"medals": 2}),
        replace(game, totals=[0, None], played_on=date(1998, 1, 1), year_only=True, source_key="bgstats:1"),
        replace(game, places=[2, 1], occasion="@Påskecup", with_hints=True, with_stand_in=True),
        replace(game, totals=[200, 300], places=[2, 1]),
        replace(game, rounds=[[0, 7]]),
        replace(game, totals=[1, 2]),
    ]
    ids = add_finished_games(family, [replace(each, public_id=uuid4()) for each in games])
    stored = family.games.in_bulk(ids)
    correct_scores(stored[ids[0]], {(1, 1): Mark(21)}, by=kari, reason="Misread")
    enter_totals(stored[ids[-2]], [300, 250], by=kari, reason="The rest was on paper")
    void_game(stored[ids[-1]], by=kari, reason="Never played")
    return family


def facts(family):
    fields = "public_id kind options played_on year_only short with_hints with_stand_in occasion notes source_key"
    return [
        (
            [getattr(sheet.game, field) for field in fields.split()],
            [(str(s), s.player and s.player.is_guest, s.bot_level, s.total, s.place, s.counts) for s in sheet.seats],
            [(row.contract, [cell.mark for cell in row.cells]) for row in sheet.rows],
            (sheet.bare_totals, sheet.bare_places),
        )
        for sheet in sheets_of(finished_games(family))
    ]


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_export_reads_back_to_the_same_games_and_adds_nothing_at_home(family, file_format, tmp_path):
    file = tmp_path / f"berg.{file_format}"
    call_command("export_scores", "--family", "Berg", "--output", file, stdout=io.StringIO())
    games, elsewhere = read(file.read_bytes(), {}), Family.objects.create(name="Moved")
    assert [import_games(into, "", games).added for into in (family, elsewhere, elsewhere)] == [0, 8, 0]
    assert facts(elsewhere) == facts(family)
    assert import_games(family, "", read(export(elsewhere, file_format), {})).added == 0


def test_no_cell_runs_as_a_formula(family):
    data = export(family, "csv")
    assert data.startswith(b"\xef\xbb\xbfDate;Game;Player;")
    for separator in ";,":
        cells = [
            cell for row in csv.reader(io.StringIO(data.decode(), newline=""), delimiter=separator) for cell in row
        ]
        assert [cell for cell in cells if re.match(r"\s*[=+@-]", cell) and not re.fullmatch(r"-\d+", cell)] == []
    sheet = openpyxl.load_workbook(io.BytesIO(export(family, "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value in ("=1+1", NOTES)} == {"s"}
    assert sheet["A2"].is_date


def test_an_export_may_be_sorted_and_saved_again_but_not_left_inconsistent(family):
    data = export(family, "csv")
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=";")

    def saved(rows):
        text = io.StringIO()
        nordic = [[date.fromisoformat(row[0]).strftime("%d.%m.%Y"), *row[1:]] for row in rows]
        csv.writer(text).writerows([header, *nordic])
        return text.getvalue().encode("cp1252")

    by_player = sorted(rows, key=lambda row: row[2])
    assert sorted(summaries(saved(by_player)), key=str) == sorted(summaries(data), key=str)
    assert "A row of this game is missing" in refusal(saved(rows[1:]))
    rows[2][6] = "31"
    assert "Kari's total is “180”, but the rounds add up to 181" in refusal(saved(rows))


def test_namesakes_stay_two_players(berg):
    twins = [add_player(berg.family, "Per"), add_player(berg.family, "Per")]
    add_finished_games(berg.family, [FinishedGame(kind="athlete", seats=twins, played_on=None, totals=[5, 2])])
    assert [seat["name"] for seat in json.loads(export(berg.family, "json"))["games"][0]["seats"]] == ["Per", "Per (2)"]


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_empty_score_book(berg, file_format, capsysbinary):
    call_command("export_scores", "--family", "Berg", "--format", file_format)
    assert read(capsysbinary.readouterr().out, {}) == []
