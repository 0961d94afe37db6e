import pytest

from tests.sheets.files import GIVEN, interviewed, question, read, refusal, results, summaries

TWO_ROUNDS = [[0, 12, 7], [30, 0, 9]]
SHEETS = {
    "a number and a contract": "Nr;Oppgave;Ada;Bo;Cai\n1;1 kort;0;12;7\n2;1 lang;30;0;9",
    "dealer and cards": "Giver;Runde;Kort;Ada;Bo;Cai\nAda;1;3;0;12;7\nBo;2;5;30;0;9\n;Sum;;30;12;16",
    "title in the corner": "Kort og lang;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9",
    "title in two cells": "Hytta;Påskeferien\nRunde;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9",
    "title naming the players": "Ada, Bo og Cai\n\nRunde;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9",
    "roman numerals": ",Ada,Bo,Cai\nI,0,12,7\nII,30,0,9",
    "letters for contracts": ",Ada,Bo,Cai\nK,0,12,7\nL,30,0,9",
    "contracts in words": ",Ada,Bo,Cai\nEn kort,0,12,7\nEn lång,30,0,9",
    "sums in cells": "Round,Ada,Bo,Cai\n1,ut,10+2,7 p\n2,=20+10,out,9.0",
    "decimal commas": "Runde;Ada;Bo;Cai\n1;0,00;12,00;7,00\n2;30,00;0,00;9,00",
    "a sum beside each player": "Nr;Ada;;Bo;;Cai;\n;Poeng;Sum;Poeng;Sum;Poeng;Sum\n1;0;0;12;12;7;7\n2;30;30;0;12;9;16",
    "a sum after each round": "Runde;Ada;Bo;Cai\n1;0;12;7\nSum;0;12;7\n2;30;0;9\nSum;30;12;16",
    "a total without a label": "Runde;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9\n;30;12;16",
    "the total on top": "Runde;Ada;Bo;Cai\nSum;30;12;16\n1;0;12;7\n2;30;0;9",
    "a stamp and an old record": "Printed 2019-07-12\nNr;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9\nSum;30;12;16\nBest;1;2;3",
    "a ruled line": "Runde;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9\n---;---;---;---\nSum;30;12;16",
    "places and winner": "Runde;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9\nSum;30;12;16\nPlass;3;1;2\nSnitt;15;6;8\nVinner;Bo",
    "rounds not yet played": "Runde;Ada;Bo;Cai\n1;0;12;7\n2;30;0;9\n3;;;\n4;;;\nSum;30;12;16",
    "someone who stayed at home": "Runde;Ada;Bo;Mor;Cai\n1;0;12;;7\n2;30;0;;9\nSum;30;12;0;16",
    "a repeated header": "Runde;Ada;Bo;Cai\n1;0;12;7\nRunde;Ada;Bo;Cai\n2;30;0;9",
    "blank rows all through": "Runde;Ada;Bo;Cai\n\n1;0;12;7\n\n2;30;0;9\n\nSum;30;12;16",
    "a remark between rounds": "Runde;Ada;Bo;Cai\n1;0;12;7\nmiddag;;;\n2;30;0;9",
    "notes without a heading": "Runde;Ada;Bo;Cai;\n1;0;12;7;Bo juksa\n2;30;0;9;",
    "a total across": "Runde;Ada;Bo;Cai;Sum\n1;0;12;7;19\n2;30;0;9;39\nSum;30;12;16;58",
    "rows with a rank": "Plass;Navn;R1;R2;Sum\n3;Ada;0;30;30\n1;Bo;12;0;12\n2;Cai;7;9;16",
    "rows with the total first": "Name,Total,1 set,1 run\nAda,30,0,30\nBo,12,12,0\nCai,16,7,9",
    "rows without a header": "Ada,0,30\nBo,12,0\nCai,7,9",
    "rows with gaps and a footer": "Spelare;1;2\n\nAda;0;30\n\nBo;12;0\n\nCai;7;9\n\nBo vann igen, som vanligt",
    "rows under two headers": ";1;2\nNavn;1 kort;1 lang\nAda;0;30\nBo;12;0\nCai;7;9",
    "running totals with a total": "Runde;Ada;Bo;Cai\n1;0;12;7\n2;30;12;16\nSum;30;12;16",
    "running totals that fill the page": "Runde;Ada;Bo;Cai\n1;0;12;7\n2;30;12;16\n3;30;12;16\n4;30;12;16",
    "pasted with an empty corner": "\tAda\tBo\tCai\r\n1\t\t12\t7\r\n2\t30\t\t9\r\n",
    "spaces round quotes": 'Round, "Ada", "Bo", "Cai"\n1, 0, 12, 7\n2, 30, 0, 9',
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_sheets_as_people_keep_them(sheet):
    (game,) = summaries(SHEETS[sheet].encode())
    assert (game["players"], game["rounds"], game["winners"]) == (["Ada", "Bo", "Cai"], TWO_ROUNDS, ["Bo"])


@pytest.mark.parametrize(
    "sheet",
    [
        "18.04.2025\nRunde;Ada;Bo\n1;0;12\n2;30;0\nSum;30;12\n\n19.04.2025\nRunde;Ada;Bo\n1;5;0\n2;0;8\nSum;5;8",
        "Runde;Ada;Bo\n18.04.2025\n1;0;12\n2;30;0\nSum;30;12\n19.04.2025\n1;5;0\n2;0;8\nSum;5;8",
        "Runde;Ada;Bo\n1;0;12\n2;30;0\nSpilt 18.04.2025\n\nRunde;Ada;Bo\n1;5;0\n2;0;8\nSpilt 19.04.2025",
        "Dato;Runde;Ada;Bo\n18.04.2025;1;0;12\n;2;30;0\n19.04.2025;1;5;0\n;2;0;8",
        "18.04.2025;Ada;Bo\n1;0;12\n2;30;0\n\n19.04.2025;Ada;Bo\n1;5;0\n2;0;8",
        "Påsken 2025\n18. april\nNavn;1;2\nAda;0;30\nBo;12;0\n\n19. april\nNavn;1;2\nAda;5;0\nBo;0;8",
        "Dato;Navn;1;2\n18.04.2025;Ada;0;30\n18.04.2025;Bo;12;0\n19.04.2025;Ada;5;0\n19.04.2025;Bo;0;8",
        "Date,Game,Player,Score\n2025-04-18,Kort og lang,Ada,30\n,,Bo,12\n2025-04-19,Kort og lang,Ada,5\n,,Bo,8",
    ],
)
def test_several_games_on_one_sheet(sheet):
    assert results(sheet) == [("2025-04-18", {"Ada": 30, "Bo": 12}), ("2025-04-19", {"Ada": 5, "Bo": 8})]


@pytest.mark.parametrize("sheet", ["Ada,Bo\n410,388", "Navn;Poeng\nAda;410\nBo;388", ",Ada,Bo\nTotal,410,388"])
def test_totals_alone(sheet):
    (game,) = read(sheet)
    assert (game.rounds, game.totals, game.short) == ([], [410, 388], False)


@pytest.mark.parametrize(
    "names", [["=1+1", "<b>Bo</b>"], ["@SUM(A1)", "+47"], ["X", "I"], ["Spiller 1", "K"], ["🦊", "Ø"]]
)
def test_odd_names_stay_names(names):
    one, other = names
    for sheet in (f"Round,{one},{other}\n1,0,12\n2,30,0", f"Player,1,2\n{one},0,30\n{other},12,0"):
        assert results(sheet) == [("2025-07-05", {one: 30, other: 12})]


def test_what_the_file_says_goes_before_what_is_given():
    (game,) = summaries("Årets idrottsperson 18 maj 2024\nAda;Bo\n5;3")
    assert (game["game"], game["date"]) == ("athlete", "2024-05-18")


def test_the_game_and_the_date_are_asked_for():
    _, interview = interviewed("Round,Ada,Bo\n1,0,12\n2,30,0", {})
    assert [asked.key for asked in interview.unanswered] == ["game", "date:1"]


def test_notes_and_titles_are_kept():
    (game,) = read("Påske på hytta\nRunde;Ada;Bo;Notat\n1;0;12;regn\n2;30;0;\nKommentar;Bo sovnet")
    assert game.notes == "Påske på hytta\nregn\nBo sovnet"


def test_a_game_that_stops_is_short_and_chosen_rounds_are_a_house_rule():
    (stopped,) = read("Runde;Ada;Bo\n1;0;12\n2;30;0")
    (chosen,) = read("Runde;Ada;Bo\n1 kort;0;12\n1 kort + 1 lang;30;0\n2 korte 2 lange;0;4")
    (by_cards,) = read("Runde;Ada;Bo\n3 kort;0;12\n5 kort;30;0\n6 kort;0;4")
    assert (stopped.short, stopped.options) == (True, {})
    assert (chosen.short, chosen.options) == (False, {"rounds": [1, 4, 12]})
    assert [played.contract for played in by_cards.rounds] == [1, 2, 3]


@pytest.mark.parametrize(
    "sheet",
    [
        "Medalj;Ada;Bo\n1;x;\n2;;X\n3;x;",
        "Round,Ada,Bo\n1,1,0\n2,0,1\n3,1,0\nTotal,2,1",
        "Ada,Bo\n1,0\n1,1\n2,1",
        "Namn;1;2;3;Medaljer\nAda;1;-;1;2\nBo;-;1;-;1",
    ],
)
def test_medals(sheet):
    (game,) = summaries(sheet, GIVEN | {"game": "athlete"})
    assert (game["rounds"], game["winners"]) == ([[1, 0], [0, 1], [1, 0]], ["Ada"])


def test_two_blanks_in_a_round_get_a_question():
    sheet = "Runde;Ada;Bo;Cai\n1;0;12;7\n2;;-;9\n3;4;5;0"
    asked = question(sheet)
    assert asked.text == "Row 3: In round 2, Ada, Bo have no points. Who went out?"
    (missed,) = read(sheet, GIVEN | {asked.key: "2"})
    assert (missed.rounds[1].scores, missed.rounds[1].out, missed.results.places) == ((None, 0, 9), 1, [None, 2, 1])
    assert read(sheet, GIVEN | {asked.key: "zero"})[0].rounds[1].scores == (0, 0, 9)


def test_a_column_that_stops_gets_a_question_so_that_nobody_wins_by_going_to_bed():
    sheet = "Runde;Ada;Bo;Ola\n1;0;12;7\n2;30;0;\n3;0;50;\n4;8;0;\nSum;38;62;7"
    asked = question(sheet)
    assert "Ola has no scores from round 2 on" in asked.text
    (game,) = summaries(sheet, GIVEN | {asked.key: "absent"})
    assert ([scores[2] for scores in game["rounds"]], game["winners"]) == ([7, None, None, None], ["Ada"])


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Runde;Ada;Bo;Ola\n1;0;12;\n2;30;0;\n3;9;5;0", "Ola has no scores until after round 2"),
        ("Runde;Ada;Bo\n1;0;12\n2;30;\n3;9;\n4;7;", "Bo has no scores from round 2 on"),
        ("Runde;Ada;Bo;Ola\n1;0;12;7\n2;30;12;16\n3;30;20;\n4;44;20;", "Ola has no scores from round 3 on"),
        ("Runde;Ada;Bo\n1;10;20\n2;15;30\n3;40;44", "The numbers rise from round to round"),
        ("Omgang;Ada;Bo\n1;410;388\n2;295;512", "What is each line of scores"),
        ("Runde;Ada;Bo\n1;-10;20\n2;15;0", "Ada has -10 points"),
        ("18.04.2025\nFerdig 01.05.2025\nRunde;Ada;Bo\n1;0;20", "several dates"),
    ],
)
def test_questions(sheet, words):
    assert words in question(sheet).text


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Runde;Ada;Bo\n1;0;12\n2;3O;0", "Row 3, column B: Ada has “3O”, which is not a score."),
        ("Navn;1;2\nAda;0;30\nBo;tolv;0", "Row 3, column B: Bo has “tolv”, which is not a score."),
        ("Ada,Bo\n0,12\nabc,\n9,0", "Row 3, column A: Ada has “abc”"),
        ("Runde;Ada;Bo\n1;0;12\n2;12,5;0", "Ada has “12,5”"),
        ("Runde;Ada;Bo\n1;0;12\n2;1.234;0", "Ada has “1.234”"),
        ("Runde;Ada;Bo\n1;0;12\n2;10-5;0", "Ada has “10-5”"),
        ("Runde;Ada;Bo\n1;0;12\n2;#REF!;0", "Ada has “#REF!”"),
        ("Runde;Ada;Bo\n1;0;12\n2;18.04.2025;0", "Ada has “18.04.2025”"),
        ("Navn;1;2;Sum\nAda;0;30;30\nBo;12;0;21", "Row 3, column D: Bo's total is “21”, but the rounds add up to 12."),
        ("Runde;Ada;Bo\n1;0;12\n2;30;0\n;30;21", "Bo's total is “21”"),
        ("Runde;Ada;Bo;\n1;0;12;8\n2;30;0;5", "Row 2, column D: There are scores here (“8”), but no player's name"),
        ("Runde;Ada;ADA\n1;0;12\n2;30;0", "ADA is in this game twice"),
        ("Runde;Ada;Bo\n1;0;12\n2;30;0\n2;0;5", "Row 4: Round 2 is here for the second time."),
        ("Runde;Ada;Bo\n12;0;12\n13;30;0", "no more than twelve rounds"),
        ("31.02.2025\nRunde;Ada;Bo\n1;0;12", "“31.02.2025” is not a date"),
        ("18.04.2052\nRunde;Ada;Bo\n1;0;12", "in the future"),
        ("Årets idrottsperson\nRunde;Ada;Bo\n1;0;120\n2;5;0", "Bo cannot have 120 medals"),
        ('Runde;Ada;Bo\n1;"0;12\n2;30;0', "Row 2: A quotation mark"),
        ("0,12\n30,0", "No scores were found"),
        ("", "No scores were found"),
    ],
)
def test_refusals_name_the_cause(sheet, message):
    assert message in refusal(sheet)


def test_a_slip_in_running_totals_is_pointed_out():
    rows = [[number * 30 + 1, number * 20 + 2, number * 10 + 3] for number in range(12)]
    rows[6][1] = 12
    sheet = "Ada,Bo,Cai\n" + "\n".join(",".join(map(str, row)) for row in rows)
    assert refusal(sheet) == "Row 8, column B: The sheet keeps running totals, but Bo's falls to “12”."
