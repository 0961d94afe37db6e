"""Layouts that people publish. Each sample stands for a kind, so each kind is here in other words and orders too."""

import json
from contextlib import suppress
from random import Random

import pytest

from games.ledger.sheets.reading import Unreadable
from games.ledger.sheets.reading.interview import Household
from games.ledger.sheets.reading.roles import COLUMN_ROLES, ROW_ROLES
from tests.sheets.files import GIVEN, SAMPLES, interviewed, question, read, refusal, results, summaries

LAYOUTS = json.loads((SAMPLES / "layouts" / "expected.json").read_text(encoding="utf-8"))
KORT = {"game": "kort-og-lang"}


@pytest.mark.parametrize("name", LAYOUTS)
def test_samples(name):
    expected, data = LAYOUTS[name], (SAMPLES / "layouts" / name).read_bytes()
    flags = expected["flags"]
    answers = {flag.removeprefix("--"): value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
    if "error" in expected:
        assert expected["error"] in refusal(data, answers)
    else:
        assert summaries(data, answers) == expected["games"]


TWO_GAMES = [("2025-04-18", {"Liv": 410, "Pål": 388}), ("2025-04-19", {"Liv": 295, "Pål": 512})]
LOGS = {
    "a margin": "Dato;Liv;Pål;Margin\n18.04.2025;410;388;22\n19.04.2025;295;512;217",
    "a game's number": "Spel nr;Datum;Liv;Pål\n7;2025-04-18;410;388\n8;2025-04-19;295;512",
    "a table's number": "Dato;Bord;Liv;Pål\n18.04.2025;1;410;388\n19.04.2025;1;295;512",
    "a sum in Finnish": "Päivä;Liv;Pål;Total\n18.4.2025;410;388;798\n19.4.2025;295;512;807",
    "ticks as 0 and 1": "Date,Liv,Rain,Pål\n2025-04-18,410,1,388\n2025-04-19,295,0,512",
    "ticks in Norwegian": "Dato;Liv;På hytta;Pål\n18.04.2025;410;SANN;388\n19.04.2025;295;USANN;512",
    "ticks as x": "Dato;Kake;Liv;Pål\n18.04.2025;x;410;388\n19.04.2025;x;295;512",
    "words between players": "Dato;Liv;Kake;Pål\n18.04.2025;410;eple;388\n19.04.2025;295;bløt;512",
    "not there": "Dato;Liv;Mor;Pål\n18.04.2025;410;ikke med;388\n19.04.2025;295;N/A;512",
    "a row of dashes": "Datum;Liv;Pål\n–;–;–\n2025-04-18;410;388\n2025-04-19;295;512",
    "a genitive": "Dato;Livs poeng;Påls poeng\n18.04.2025;410;388\n19.04.2025;295;512",
    "points first": "Datum;Poäng (Liv);Poäng (Pål)\n2025-04-18;410;388\n2025-04-19;295;512",
    "totals by name": "Date,Liv total,Pål total\n2025-04-18,410,388\n2025-04-19,295,512",
    "sums by name": "Dato;Sum Liv;Sum Pål\n18.04.2025;410;388\n19.04.2025;295;512",
    "a place for each": "Date,Liv score,Liv place,Pål score,Pål place\n2025-04-18,410,2,388,1\n2025-04-19,295,1,512,2",
    "a year's sum": "Datum;Liv;Pål\n2025-04-18;410;388\n2025-04-19;295;512\n2025 totalt;705;900",
    "a year's sum in German": "Datum;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\nGesamt 2025;705;900",
    "a year's sum by its year": "Dato;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\n2025;705;900",
    "wins below": "Dato;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\nAntall seire;1;1",
    "wins below in German": "Datum;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\nSiege;1;1",
    "a row each": "Dato;Spiller;Poeng;Plass\n18.04.2025;Liv;410;2\n18.04.2025;Pål;388;1\n"
    "19.04.2025;Liv;295;1\n19.04.2025;Pål;512;2",
    "a row each, the score first": "Score,Player,Date\n410,Liv,2025-04-18\n388,Pål,2025-04-18\n"
    "295,Liv,2025-04-19\n512,Pål,2025-04-19",
    "a row each, sorted by name": "Namn;Datum;Poäng\nLiv;2025-04-18;410\nLiv;2025-04-19;295\n"
    "Pål;2025-04-18;388\nPål;2025-04-19;512",
    "a row each in German": "Datum;Spieler;Punkte;Platz\n18.04.2025;Liv;410;2\n18.04.2025;Pål;388;1\n"
    "19.04.2025;Liv;295;1\n19.04.2025;Pål;512;2",
    "a row each with colours": "Date,Player,Colour,Score,Winner\n2025-04-18,Liv,red,410,FALSE\n"
    "2025-04-18,Pål,blue,388,TRUE\n2025-04-19,Liv,red,295,TRUE\n2025-04-19,Pål,green,512,FALSE",
    "a row each with the season so far": "Date,Player,Score,Total\n2025-04-18,Liv,410,410\n2025-04-18,Pål,388,388\n"
    "2025-04-19,Liv,295,705\n2025-04-19,Pål,512,900",
    "a row each with a line number": "#,Date,Name,Points\n1,2025-04-18,Liv,410\n2,2025-04-18,Pål,388\n"
    "3,2025-04-19,Liv,295\n4,2025-04-19,Pål,512",
    "pairs": "Dato;Spiller 1;Poeng 1;Spiller 2;Poeng 2;Spiller 3;Poeng 3\n18.04.2025;Liv;410;Pål;388;;\n"
    "19.04.2025;Liv;295;Pål;512;;",
    "pairs, names first": "Date,Player A,Player B,Score A,Score B\n2025-04-18,Liv,Pål,410,388\n"
    "2025-04-19,Liv,Pål,295,512",
    "pairs under one heading": "Datum;Namn;Poäng;Namn;Poäng\n2025-04-18;Liv;410;Pål;388\n2025-04-19;Liv;295;Pål;512",
    "pairs in German": "Datum;Spieler 1;Punkte 1;Spieler 2;Punkte 2\n18.04.2025;Liv;410;Pål;388\n"
    "19.04.2025;Liv;295;Pål;512",
    "pairs by side": "Date,Home,Home score,Away,Away score\n2025-04-18,Liv,410,Pål,388\n2025-04-19,Pål,512,Liv,295",
    "pairs by place": "Date,Winner,Score,Runner-up,Score\n2025-04-18,Pål,388,Liv,410\n2025-04-19,Liv,295,Pål,512\n"
    ",Total,683,,922",
    "a row each under dashes": "Date,Name,Score\n,,-\n2025-04-18,Liv,410\n,Pål,388\n2025-04-19,Liv,295\n,Pål,512",
    "a year's average": "Dato;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\nSnitt 2025;352;450",
    "how many played": "Date,Players,Liv'S SCORE,Pål\n2025-04-18,2,410,388\n2025-04-19,2,295,512",
    "an opponent": "Date,Player,Score,Opponent,Opponent score\n2025-04-18,Liv,410,Pål,388\n2025-04-19,Liv,295,Pål,512",
    "winner and loser": "Dato;Taper;Poeng;Vinner;Poeng\n18.04.2025;Liv;410;Pål;388\n19.04.2025;Pål;512;Liv;295",
    "typed with spaces": "Dato  Liv  Pål\n18.04.2025  410  388\n19.04.2025  295  512",
    "side by side": "Dato;Liv;Pål;;Dato;Liv;Pål\n18.04.2025;410;388;;19.04.2025;295;512",
    "side by side, a row each": "18.04.2025;;;19.04.2025;\nNavn;Poeng;;Navn;Poeng\nLiv;410;;Liv;295\nPål;388;;Pål;512",
    "a note that begins with a quotation": 'Dato\tLiv\tPål\tNotat\n18.04.2025\t410\t388\t"Kongen" vant igjen\n'
    "19.04.2025\t295\t512\t",
}


@pytest.mark.parametrize("log", LOGS)
def test_logs(log):
    assert results(LOGS[log], KORT) == TWO_GAMES


ROUNDS = [[0, 12, 7], [30, 0, 9], [14, 25, 0]]
BY_ROW = "1;0;12;7\n2;30;0;9\n3;14;25;0"
SHEETS = {
    "x for going out": "Runde;Ada;Bo;Cai\n1;x;12;7\n2;30;X;9\n3;14;25;x",
    "from zero": "Giv;Ada;Bo;Cai\nGiv 0;0;12;7\nGiv 1;30;0;9\nGiv 2;14;25;0",
    "a start at zero": f"Runde;Ada;Bo;Cai\n0;0;0;0\n{BY_ROW}",
    "a total in Finnish": f"Kierros;Ada;Bo;Cai\n{BY_ROW}\nYhteensä;44;37;16",
    "a final score and a best round": f"Round;Ada;Bo;Cai\n{BY_ROW}\nFinal;44;37;16\nBest;14;12;7",
    "wins in a footer": f"Runde;Ada;Bo;Cai\n{BY_ROW}\nAntall seire;1;1;1",
    "sums beside each": "Runde;Ada;Sum Ada;Bo;Sum Bo;Cai;Sum Cai\n1;0;0;12;12;7;7\n2;30;30;0;12;9;16\n"
    "3;14;44;25;37;0;16",
    "sums in German": "Runde;Ada;Bo;Cai;Ada gesamt;Bo gesamt;Cai gesamt\n1;0;12;7;0;12;7\n2;30;0;9;30;12;16\n"
    "3;14;25;0;44;37;16",
    "rounds in words": "Namn;Omgång 1 poäng;Omgång 2 poäng;Omgång 3 poäng\nAda;0;30;14\nBo;12;0;25\nCai;7;9;0",
    "rounds in French": "Joueur;Manche 1;Manche 2;Manche 3;Somme\nAda;0;30;14;44\nBo;12;0;25;37\nCai;7;9;0;16",
    "rounds from zero across": "Player,0,1,2\nAda,0,30,14\nBo,12,0,25\nCai,7,9,0",
    "a row for each score, by player": "Spiller;Runde;Poeng\nAda;1;0\nAda;2;30\nAda;3;14\nBo;1;12\nBo;2;0\nBo;3;25\n"
    "Cai;1;7\nCai;2;9\nCai;3;0",
    "a row for each score, with sums": "Omgång;Namn;Poäng\n1 kort;Ada;0\n;Bo;12\n;Cai;7\n1 lång;Ada;30\n;Bo;0\n;Cai;9\n"
    "2 korta;Ada;14\n;Bo;25\n;Cai;0\nSumma;Ada;44\n;Bo;37\n;Cai;16",
    "spaces": "Kort og lang\nAda Bo Cai\n1 kort - 12 7\n1 lang 30 - 9\n2 korte 14 25 -\nSum 44 37 16",
    "spaces in columns": "Runde  Ada  Bo  Cai\n1        0  12    7\n2       30   0    9\n"
    "3       14  25    0\nSum     44  37   16",
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_round_sheets(sheet):
    (game,) = read(SHEETS[sheet])
    assert [seat.name for seat in game.seats] == ["Ada", "Bo", "Cai"]
    assert [(played.contract, list(played.scores)) for played in game.rounds] == list(enumerate(ROUNDS, start=1))


TWO_TABLES = [{"Ada": 30, "Bo": 12}, {"Cai": 5, "Dag": 8}]
EVENINGS = {
    "by a table column": "Bord;Navn;Poeng\n1;Ada;30\n2;Cai;5\n1;Bo;12\n2;Dag;8",
    "by an unknown column": "Partie;Name;Punkte\n1;Ada;30\n1;Bo;12\n2;Cai;5\n2;Dag;8",
    "by a game column": "Game,Player,Score\nGame 1,Ada,30\nGame 1,Bo,12\nGame 2,Cai,5\nGame 2,Dag,8",
    "by titles": "Navn;Poeng\nBord 1\nAda;30\nBo;12\nBord 2\nCai;5\nDag;8",
    "by titles, without headings": "Bord 1\nAda;30\nBo;12\nBord 2\nCai;5\nDag;8",
    "a score a row": "Table,Round,Player,Score\nA,1,Ada,0\nA,1,Bo,12\nB,1,Cai,5\nB,1,Dag,0\nA,2,Ada,30\nA,2,Bo,0\n"
    "B,2,Cai,0\nB,2,Dag,8",
    "side by side": "Runde;Ada;Bo;;Runde;Cai;Dag\n1;0;12;;1;5;0\n2;30;0;;2;0;8\nSum;30;12;;Sum;5;8",
    "side by side without a gap": "Runde;Ada;Bo;Runde;Cai;Dag\n1;0;12;1;5;0\n2;30;0;2;0;8",
    "side by side without corners": ";Ada;Bo;;;Cai;Dag\n1;0;12;;1;5;0\n2;30;0;;2;0;8",
}


@pytest.mark.parametrize("sheet", EVENINGS)
def test_two_tables_of_one_evening(sheet):
    assert results(f"18.04.2025\n{EVENINGS[sheet]}", KORT) == [("2025-04-18", table) for table in TWO_TABLES]


@pytest.mark.parametrize(
    "sheet",
    [
        "Navn;Poeng\nAda;30\nBo;12\n\nCai;5\nDag;8",
        "Ada;Bo;;Cai;Dag\n0;12;;5;0\n30;0;;0;8",
        "Dato;Navn;Poeng\n18.04.2025;Ada;30\n;Bo;12\n18.04.2025;Cai;5\n;Dag;8",
        "Navn;Plass;Poeng\nBo;1;12\nAda;2;30\nCai;1;5\nDag;2;8",
        "Sted;Navn;Poeng\nStua;Ada;30\nStua;Bo;12\nLoftet;Cai;5\nLoftet;Dag;8",
        "Kl;Navn;Poeng\n14:00;Ada;30\n14:00;Bo;12\n20:30;Cai;5\n20:30;Dag;8",
    ],
)
def test_what_may_part_two_tables_gets_a_question(sheet):
    key = question(sheet).key
    assert [totals for _day, totals in results(sheet, GIVEN | {key: "two"})] == TWO_TABLES
    assert [totals for _day, totals in results(sheet, GIVEN | {key: "one"})] == [TWO_TABLES[0] | TWO_TABLES[1]]


def test_a_shared_first_place_parts_no_table():
    assert len(read("Navn;Plass;Poeng\nBo;1;12\nAda;3;30\nCai;1;12\nDag;4;48")) == 1


@pytest.mark.parametrize(("last", "remarks"), [("950;1010", 1), ("950;210", 0)])
def test_a_log_of_standings_gets_a_remark(last, remarks):
    log = f"Dato;Liv;Pål\n18.04.2025;245;310\n19.04.2025;390;520\n20.04.2025;700;710\n21.04.2025;{last}"
    assert sum("running totals" in text for text in interviewed(log)[1].warnings) == remarks


def test_one_doubtful_column_hides_no_other():
    log = "Dato;Liv;Pål;Stokker;Forsprang\n18.04.2025;410;388;2;22\n19.04.2025;295;512;3;217"
    assert {asked.key for asked in interviewed(log)[1].unanswered} == {"column:stokker", "column:forsprang"}


def test_a_count_of_rounds_does_not_win_the_medal_game():
    log = "År;Liv;Pål;Antall runder\n2011;5;3;8\n2012;4;5;9"
    assert question(log, {"game": "athlete"}).key == "column:antall runder"


@pytest.mark.parametrize("row", ["Beste 2025;295;388", "Verst 2025;410;512", "Rekord;295;388"])
def test_a_row_of_records_is_no_game(row):
    log = f"Dato;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\n{row}"
    assert results(log) == TWO_GAMES
    assert f"“{row.partition(';')[0]}”" in interviewed(log)[1].warnings[-1]


@pytest.mark.parametrize("days", ["18.04;19.04", "18/4;19/4"])
def test_days_as_headings_take_the_year_of_the_title(days):
    assert results(f"Påsken 2025\nSpiller;{days};Totalt\nLiv;410;295;705\nPål;388;512;900", KORT) == TWO_GAMES


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("Pakat", (4, 3)),
        ("Abstand", (22, 217)),
        ("Dauer", (95, 80)),
        ("Schnitt", (399, 403)),
        ("Einsatz", (5000, 7000)),
    ],
)
@pytest.mark.parametrize("footer", ["", "\nAntall seire;1;0;1", "\nSiege;1;;1"])
def test_a_doubtful_column_is_asked_about_by_name(heading, numbers, footer):
    log = f"Datum;Liv;{heading};Pål\n18.04.2025;410;{numbers[0]};388\n19.04.2025;295;{numbers[1]};512{footer}"
    asked = question(log)
    assert f"“{heading}”" in asked.text
    assert results(log, GIVEN | {asked.key: "left-out"}) == TWO_GAMES
    assert results(log, GIVEN | {asked.key: "player"})[0][1][heading] == numbers[0]
    assert interviewed(log, family=Household({heading.lower()}))[1].questions.keys() == {"game"}


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        (LOGS["a margin"], "Margin"),
        (LOGS["how many played"], "Players"),
        (LOGS["ticks as 0 and 1"], "Rain"),
        (LOGS["a row each"], "Plass"),
        (LOGS["a row each in German"], "Platz"),
        (LOGS["a row each with the season so far"], "Total"),
        (LOGS["wins below"], "Antall seire"),
        (LOGS["wins below in German"], "Siege"),
        (SHEETS["wins in a footer"], "Antall seire"),
        (SHEETS["sums in German"], "Bo gesamt"),
        ("Runde;Ada;Bo;Pakat\n1;0;12;3\n2;30;0;3\n3;9;0;3", "Pakat"),
    ],
)
def test_a_remark_names_numbers_that_are_dropped_or_doubtful(sheet, named):
    assert any(f"“{named}”" in remark for remark in interviewed(sheet)[1].warnings)


@pytest.mark.parametrize("name", ["Vår", "Summer", "Dag", "May"])
@pytest.mark.parametrize("sheet", ["Dato;Liv;{}\n18.04.2025;410;217", "18.04.2025\nNavn;Poeng\nLiv;410\n{};217"])
def test_a_name_that_is_also_a_word(name, sheet):
    assert results(sheet.format(name)) == [("2025-04-18", {"Liv": 410, name: 217})]


@pytest.mark.parametrize("name", ["Tot", "Info", "Ort"])
def test_a_name_that_is_also_a_heading_is_asked_about_unless_the_family_has_it(name):
    log = f"Dato;Liv;{name};Pål\n18.04.2025;410;217;388\n19.04.2025;295;190;512"
    assert f"“{name}”" in question(log).text
    games, interview = interviewed(log, family=Household({name.lower()}))
    assert ([game.winners for game in games], interview.unanswered) == ([[name]] * 2, [])


@pytest.mark.parametrize(
    "sheet",
    [
        "Julen 2024\nDato;Liv;Pål\n30.12;410;388\n01.01;295;512\n02.01;300;400",
        "Jul 2024\n30. desember\nLiv;Pål\n410;388\n\n1. januar\nLiv;Pål\n295;512\n\n2. januar\nLiv;Pål\n300;400",
        "Christmas 2024\nDate,Player,Score\n30 Dec,Liv,410\n,Pål,388\n1 Jan,Liv,295\n,Pål,512\n2 Jan,Liv,300\n,Pål,400",
    ],
)
def test_dates_under_a_year_pass_new_year(sheet):
    assert [day for day, _totals in results(sheet, KORT)] == ["2024-12-30", "2025-01-01", "2025-01-02"]


def test_dates_that_fall_stay_in_their_year():
    log = "2024\nDato;Liv;Pål\n20.12;410;388\n10.03;295;512\n02.01;300;400"
    assert [day for day, _totals in results(log, KORT)] == ["2024-12-20", "2024-03-10", "2024-01-02"]


def test_a_quoted_word_stays_in_its_note():
    assert read(LOGS["a note that begins with a quotation"])[0].notes == '"Kongen" vant igjen'


def test_places_and_winners_in_a_row_each():
    (placed,) = summaries("Date,Player,Place\n2025-04-18,Liv,2\n2025-04-18,Pål,1")
    assert (placed["totals"], placed["winners"]) == ([None, None], ["Pål"])
    assert "given as Liv" in question("Date,Player,Score,Won\n2025-04-18,Liv,410,1\n2025-04-18,Pål,388,0").text


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Ada Bo Cai\n0 12 7\n30 9\n14 25 0", "Row 3: Spaces part the scores"),
        ("Per Erik Bo\n0 12\n30 0", "Row 1: Spaces part the scores"),
        (f"Round;Ada;Bo;Cai\n{BY_ROW}\nFinal;44;37;61", "Cai's total is “61”"),
        ("Round,Player,Points\n1,Ada,0\n1,Bo,12\n2,Ada,3O\n2,Bo,0", "Row 4, column C: Ada has “3O”"),
        ("Date,Player 1,Score 1,Player 2\n2025-04-18,Liv,410,Pål", "Each column of names needs one of scores"),
    ],
)
def test_refusals_name_the_cause(sheet, message):
    assert message in refusal(sheet)


@pytest.mark.parametrize(
    ("sheet", "answers", "expected"),
    [
        (
            LOGS["a margin"],
            {"column:margin": "player", "column:b": "note"},
            [{"Pål": 388, "Margin": 22}, {"Pål": 512, "Margin": 217}],
        ),
        (LOGS["a margin"], {"row:2": "left-out"}, [{"Liv": 295, "Pål": 512}]),
        ("1;2\n410;388", {"row:1": "heading", "column:a": "player", "column:b": "player"}, [{"1": 410, "2": 388}]),
        (
            "Liv;Pål\n0;12\n30;0\n9;0",
            {"row:2": "game", "zero": "score"},
            [{"Liv": 0, "Pål": 12}, {"Liv": 30, "Pål": 0}, {"Liv": 9, "Pål": 0}],
        ),
        ("Liv;Pål\n410;388\n295;512", {"row:3": "round"}, [{"Liv": 705, "Pål": 900}]),
        ("Wer;Was;Zahl\nrot;Liv;410\nblau;Pål;388", {"column:was": "player"}, [{"Liv": 410, "Pål": 388}]),
    ],
)
def test_any_role_can_be_overruled(sheet, answers, expected):
    assert [totals for _day, totals in results(sheet, GIVEN | answers)] == expected


def test_any_roles_at_all_are_read_or_refused():
    random, files, read_count = Random(1), [*LOGS.values(), *SHEETS.values(), *EVENINGS.values()], 0
    for _ in range(1000):
        answers = {f"column:{letter}": random.choice(COLUMN_ROLES) for letter in random.sample("abcdef", 2)}
        answers[f"row:{random.randint(1, 9)}"] = random.choice(ROW_ROLES)
        with suppress(Unreadable):
            read_count += bool(interviewed(random.choice(files), GIVEN | answers)[0])
    assert read_count > 100


@pytest.mark.parametrize(
    "log",
    [
        "Dato;Liv;Pål\n18.04.2025;410;388\n19.04.2025;295;512\n31.12.2025;705;900",
        "2025\nDato;Liv;Pål\n18.04;410;388\n19.04;295;512\n31.12;705;900",
        "Navn;18.04.2025;19.04.2025;31.12.2025\nLiv;410;295;705\nPål;388;512;900",
    ],
)
def test_a_sum_with_a_date_is_a_total(log):
    assert results(log, KORT) == TWO_GAMES
    assert any("adds up those above it" in remark for remark in interviewed(log, KORT)[1].warnings)


def test_small_scores_may_add_up_by_chance():
    log = "Dato;Liv;Pål\n18.04.2025;11;8\n19.04.2025;6;9\n31.12.2025;17;17"
    asked = question(log, KORT)
    assert "“31.12.2025” are the sums" in asked.text
    assert [len(read(log, KORT | {asked.key: answer})) for answer in ("game", "total")] == [3, 2]


@pytest.mark.parametrize(
    "sheet", ["Dato;Liv;{}\n18.04.2025;410;388\n19.04.2025;295;512", "Navn;Poeng\nLiv;410\n{};388"]
)
def test_a_player_that_does_not_look_like_one_gets_a_remark(sheet):
    def is_remarked_on(name, **known):
        remarks = interviewed(sheet.format(name), **known)[1].warnings
        return any(f"“{name}” does not look like a name" in remark for remark in remarks)

    assert all(map(is_remarked_on, ["Pott (kr)", "Innsats [NOK]", "Km/t", "Kasse 2", "Pott $"]))
    assert not any(map(is_remarked_on, ["Anne-Lise", "Per E.", "D’Arcy", "Zoë", "अनिल"]))
    assert not is_remarked_on("Ola 2", family=Household(names={"ola 2"}))


@pytest.mark.parametrize("title", ["", "Påske 2025\n", "Kort og lang 5. juli 2025\n", "Hytta, 5.7.2025\nBord 1\n"])
@pytest.mark.parametrize("between", [" ", ": ", "    "])
def test_a_typed_list_of_names_and_scores(title, between):
    typed = title + "Jan 24\nPer Erik 310\nMormor 199".replace(" 3", f"{between}3").replace(" 1", f"{between}1")
    assert results(typed) == [("2025-07-05", {"Jan": 24, "Per Erik": 310, "Mormor": 199})]


def test_nobody_in_a_typed_list_is_dropped():
    high = "Liv 2010\nPål 1200\nAda 900"
    assert results(high, GIVEN | {question(high).key: "player"})[0][1] == {"Liv": 2010, "Pål": 1200, "Ada": 900}
    assert "“31O”" in refusal("Liv 245\nPål 31O\nAda 199")
    assert "“31O”" in refusal("Pål 31O\nLiv 245\nAda 199")


@pytest.mark.parametrize(
    ("first", "second"), [("Bord 1", "Bord 2"), ("", "Bord 2"), ("Spill 1", "Spill 2"), ("Table A", "Table B")]
)
def test_a_second_table_needs_no_gap_above_its_corner(first, second):
    sheet = f"{first};Ada;Bo\n;245;310\n{second};Åse;Bjørn\n;300;200"
    assert [totals for _day, totals in results(sheet)] == [{"Ada": 245, "Bo": 310}, {"Åse": 300, "Bjørn": 200}]
