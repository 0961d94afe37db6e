"""What the user can say about a file, in the preview and with flags, and what the family remembers of it."""

import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from games import catalog
from games.definition import Definition
from games.ledger.models import Game
from games.ledger.queries import finished_games, sheet_of
from games.ledger.sheets import limits, services
from games.ledger.sheets.models import Import
from tests.sheets.files import SAMPLES
from tests.sheets.test_pages import previewed
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for

LOG = "Kort og lang\nDato;Kari;Åse;Pakat\n18.04.2025;410;388;4\n19.04.2025;295;512;3"
ROUNDS = "Kort og lang 18.04.2025\nRunde;Kari;Åse;Ola\n1;0;12;7\n2;30;0;9\n3;14;25;0"


@pytest.fixture
def run(tmp_path, berg):
    def run(content, *flags, as_json=True):
        (file := tmp_path / "scores").write_bytes(content if isinstance(content, bytes) else content.encode())
        out = io.StringIO()
        call_command("import_scores", file, "--family", "Berg", *flags, *["--json"] * as_json, stdout=out)
        return json.loads(out.getvalue()) if as_json else out.getvalue()

    return run


def field(page, label):
    soup = soup_of(page)
    labelled = next((tag["for"] for tag in soup.select("label[for]") if next(tag.stripped_strings) == label), None)
    return soup.find(id=labelled) if labelled else soup.find(attrs={"aria-label": label})


def choose(client, page, label, value, button="Update the preview"):
    return submit(client, page, button, follow=True, **{field(page, label)["name"]: value})


def uploaded(client, content):
    return submit(
        client, reverse("sheets:import"), "Preview the file", follow=True, file=SimpleUploadedFile("a", content)
    )


def totals(family):
    return [
        {str(seat): seat.total for seat in game.participants.all()} for game in finished_games(family).order_by("pk")
    ]


def test_a_role_is_asked_for_with_its_flag_and_remembered_until_the_import_is_undone(run, berg, lund):
    with pytest.raises(CommandError, match=r"(?s)“Pakat”.*--column pakat=left-out"):
        run(LOG)
    assert run(LOG, "--column", "PAKAT=left out")["columns"] == [
        {"Dato": "date", "Kari": "player", "Åse": "player", "Pakat": "left-out"}
    ]
    longer = run(f"{LOG}\n20.04.2025;300;200;4")
    assert (longer["added"], longer["games"][2]["players"]) == (1, ["Kari", "Åse"])
    assert "“Pakat” has the role “Left out”, as in an earlier import" in longer["warnings"][0]
    assert run(LOG, "--column", "D=player", "--dry-run")["games"][0]["winners"] == ["Pakat"]
    with pytest.raises(CommandError, match="Pakat"):
        run(LOG, "--family", lund.family.name)
    services.undo_import(Import.objects.earliest("pk"), by=None)
    with pytest.raises(CommandError, match="Pakat"):
        run(LOG)


@pytest.mark.parametrize("flags", [["--row", "3=left-out"], ["--leave-out", "1"]])
def test_a_game_is_left_out_by_a_flag(run, berg, flags):
    assert run(LOG, "--column", "Pakat=note", *flags)["added"] == 1
    assert totals(berg.family) == [{"Kari": 295, "Åse": 512}]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--column", "Pakatt=note"], "no such column or row: --column Pakatt=note"),
        (["--row", "9=total"], "no such column or row: --row 9=total"),
        (["--column", "Kari=boss"], "ROLE is one of player, score"),
        (["--leave-out", "2"], "numbered from 1 to 1"),
        (["--encoding", "klingon"], "--encoding must be a name such as"),
        (["--encoding", "hex"], "--encoding must be a name such as"),
        (["--encoding", "ascii"], "not text in the encoding ascii"),
        (["--game", "Ludo"], "no game called 'Ludo'"),
    ],
)
def test_a_flag_that_cannot_be_followed_stops_the_import(run, flags, message):
    with pytest.raises(CommandError, match=message):
        run(ROUNDS, *flags)


def test_utf_8_with_a_symbol_in_it_is_not_taken_for_an_older_encoding(run):
    content = "Kort og lang\nDato;Kari;Åse;Notat\n18.04.2025;410;388;Pott €".encode()
    assert run(content, "--dry-run")["games"][0]["players"] == ["Kari", "Åse"]


def test_the_encoding_can_be_chosen(run, berg):
    content = "Kort og lang\nDato;Märta;Bo\n18.04.2025;410;388".encode("mac_roman")
    assert run(content, "--dry-run", "--encoding", "mac-roman")["games"][0]["players"] == ["Märta", "Bo"]
    client = client_for(berg.adult)
    page = choose(client, uploaded(client, content), "Read the letters as", "cp1252")
    assert "MŠrta" in text_of(page)
    submit(client, choose(client, page, "Read the letters as", "mac_roman"), "Add 1 game")
    assert totals(berg.family) == [{"Märta": 410, "Bo": 388}]


def test_the_preview_overrules_a_row_leaves_out_a_game_and_remembers_a_column(berg):
    client = client_for(berg.adult)
    page = choose(client, previewed(client, f"{LOG}\n20.04.2025;300;200;4"), "Role of column Pakat", "note")
    page = choose(client, page, "Role of row 4", "left-out")
    page = choose(client, page, "Take or leave out", "left-out")
    submit(client, page, "Add 1 game")
    assert totals(berg.family) == [{"Kari": 300, "Åse": 200}]
    again = previewed(client, LOG)
    assert field(again, "Role of column Pakat").select_one("[selected]").text == "Note"
    assert "Add 2 games" in text_of(again)


def test_a_refused_sheet_is_shown_at_its_fault_and_can_be_overruled(berg):
    client = client_for(berg.adult)
    log = "Kort og lang\nDato;Kari;Åse\n" + "18.04.2025;410;388\n" * 40 + "18.04.2025;syk;388"
    page = submit(client, previewed(client, log), "Show how the cells were read", follow=True)
    assert soup_of(page).select_one("#roles mark").text == "syk"
    assert "Add 40 games" in text_of(choose(client, page, "Role of row 43", "left-out"))


def test_name_matches_outlast_the_page(berg):
    client = client_for(berg.adult)
    page = previewed(client, "Kort og lang\nDato;Kari;Mormor\n" + "18.04.2025;410;388\n" * 25)
    page = choose(client, page, "Mormor", berg.grandma.pk, button="Next page")
    assert "Page 2 of 2" in text_of(page)
    submit(client, page, "Add 25 games")
    assert totals(berg.family) == [{"Kari": 410, "Åse": 388}] * 25


def test_a_sheet_with_one_cell_put_right_corrects_its_game(run, berg):
    run(ROUNDS)
    fixed = ROUNDS.replace("25", "52").replace("2052", "2025")
    with pytest.raises(CommandError, match=r"(?s)one change: Åse 25 → 52.*--corrections correct"):
        run(fixed)
    done = run(fixed, "--corrections", "correct")
    assert (done["added"], done["corrected"], done["duplicates"]) == (0, 1, 0)
    assert sheet_of(Game.objects.get()).scores[2] == [14, 52, 0]
    assert run(fixed)["duplicates"] == 1
    assert run(ROUNDS, "--corrections", "add")["added"] == 1


def test_the_preview_offers_a_correction_of_a_date(berg):
    client, log = client_for(berg.adult), LOG.replace("Pakat", "Decks")
    submit(client, previewed(client, log), "Add 2 games")
    page = previewed(client, log.replace("19.04", "19.05"))
    assert "19 April 2025 → 19 May 2025" in text_of(page)
    answer = soup_of(page).select_one("input[value=correct]")["name"]
    page = submit(client, page, "Continue", follow=True, **{answer: "correct"})
    assert "1 earlier game was corrected" in text_of(submit(client, page, "Correct 1 game", follow=True))
    assert [str(game.played_on) for game in Game.objects.order_by("pk")] == ["2025-04-18", "2025-05-19"]


@pytest.mark.parametrize(
    "other", ["18.04.2025;5;3\n18.04.2025;5;2", "19.04.2025;5;3", "18.04.2025;2;5"], ids=["both", "day", "scores"]
)
def test_another_game_that_ends_alike_is_no_correction(run, other):
    heading = "Årets idrottsperson\nDato;Kari;Åse\n"
    run(heading + "18.04.2025;5;3")
    assert run(heading + other)["added"] == 1


def test_corrections_past_the_limit_wait_for_the_next_import(run, monkeypatch):
    monkeypatch.setattr(limits, "CORRECTIONS", 1)
    log = LOG.replace("Pakat", "Decks")
    run(log)
    runs = [run(log.replace("410", "401").replace("512", "521"), "--corrections", "correct") for _ in range(2)]
    assert [(done["added"], done["corrected"]) for done in runs] == [(0, 1), (0, 1)]
    assert "Import the file again for the other 1" in runs[0]["warnings"][-1]


def test_other_games_are_added_as_bg_stats_has_them_won(run, berg):
    file = json.loads((SAMPLES / "bg-stats.json").read_bytes())
    file["games"][2]["highestWins"] = False
    assert "--other-games" in run(json.dumps(file))["warnings"][-1]
    assert run(json.dumps(file), "--other-games", "--dry-run")["games"][1]["game"] == "Ludo"
    assert not catalog.named(berg.family, "Ludo")
    assert run(json.dumps(file), "--other-games")["added"] == 1
    assert catalog.named(berg.family, "ludo").own.wins == "lowest"
    assert run(json.dumps(file))["duplicates"] == 4


def test_the_preview_offers_other_games(berg):
    client = client_for(berg.adult)
    page = uploaded(client, (SAMPLES / "bg-stats.json").read_bytes())
    submit(client, submit(client, page, "Add them, won as the file says", follow=True), "Add 4 games")
    assert catalog.named(berg.family, "Ludo").own.wins == "highest"

    page = previewed(client, "Dato;Spill;Kari;Åse\n18.04.2025;Ludo;3;1\n19.04.2025;Plump;40;52")
    submit(client, choose(client, page, "Plump", "lowest"), "Add 2 games")
    plump = finished_games(berg.family).get(kind=catalog.named(berg.family, "Plump").id)
    assert [seat.place for seat in plump.participants.all()] == [1, 2]


@pytest.mark.parametrize(
    ("wins", "sheet", "expected"),
    [
        ("highest", "Vändåtta 18.04.2025\nRunde;Kari;Åse\n1;-5;7\n2;20;3", ([15, 10], ["Kari"])),
        ("places", "Dato;Kari;Åse;Ola\n18.04.2025;2;1;3", ([None] * 3, ["Åse"])),
        ("places", "18.04.2025\nNavn;Poeng\nKari;2\nÅse;1", ([None] * 2, ["Åse"])),
        ("loser", "Dato;Spill;Kari;Åse;Ola\n18.04.2025;VÄNDÅTTA;1;3;2", ([None] * 3, ["Kari", "Ola"])),
    ],
)
def test_a_family_s_own_game(run, berg, wins, sheet, expected):
    catalog.add(berg.family, Definition("Vändåtta", wins))
    (game,) = run(sheet, "--game", "vändåtta")["games"]
    assert (game["game"], game["totals"], game["winners"]) == ("Vändåtta", *expected)
    assert run(sheet, "--game", "Vändåtta")["duplicates"] == 1


def test_the_names_of_an_own_game_s_rounds_are_no_players(run, berg):
    catalog.add(berg.family, Definition("Yatzy", rounds=3, round_names=("Ettor", "Par", "Chans")))
    (game,) = run("Yatzy 2025-04-18\nNamn;Eva;Nils\nEttor;3;2\nPar;12;10\nChans;9;8")["games"]
    assert (game["players"], game["totals"]) == (["Eva", "Nils"], [24, 20])
