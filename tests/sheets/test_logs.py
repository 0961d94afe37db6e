import pytest

from tests.sheets.files import GIVEN, interviewed, question, read, refusal, results, summaries

TWO_GAMES = [("2025-04-18", {"Ada": 410, "Dag": 388}), ("2025-04-19", {"Ada": 295, "Dag": 512, "Bo": 300})]
LOGS = {
    "norwegian": "Dato;Spill;Ada;Dag;Bo;Sted\n18.04.2025;Kort og lang;410;388;-;Åre\n19.4.25;KORT & LANG;295;512;300;",
    "swedish": "Datum;Ada;Dag;Bo;Vinnare\n18 april 2025;410;388;;Dag\nlördag 19 apr. 2025;295;512;300;Ada",
    "american": "Date,Ada,Dag,Bo\n4/18/2025,410,388,\n4/19/2025,295,512,300",
    "a google form": "Timestamp,Ada,Dag,Bo\n18/04/2025 21:03:11,410,388,\n19/04/2025 09:00:00,295,512,300",
    "day numbers": "Date,Ada,Dag,Bo\n45765,410,388,\n45766.8,295,512,300",
    "no heading for dates": ",Ada,Dag,Bo\n2025-04-18,410,388,\n2025-04-19,295,512,300",
    "dates last": "Ada,Dag,Bo,Date\n410,388,,2025-04-18\n295,512,300,2025-04-19",
    "numbered": "Nr;Dato;Ada;Dag;Bo\n1;18.04.2025;410;388;\n2;19.04.2025;295;512;300",
    "year in a column": "År;Dato;Ada;Dag;Bo\n2025;18.4.;410;388;\n2025;19. april;295;512;300",
    "year as a section": "Dato;Ada;Dag;Bo\n2025\n18. april;410;388;\n19. april;295;512;300",
    "sums below": "Dato;Ada;Dag;Bo\n18.04.2025;410;388;\n19.04.2025;295;512;300\nSnitt;352,5;450;300\n;705;900;300",
    "a night without a game": "Dato;Ada;Dag;Bo\n18.04.2025;410;388;\n19.04.2025;295;512;300\n20.04.2025;;;",
    "an unknown column": "Dato;Ada;Dag;Bo;Kake\n18.04.2025;410;388;;sjokolade\n19.04.2025;295;512;300;",
    "a game in each column": "Navn;18.04.2025;19.04.2025;Sum\nAda;410;295;705\nDag;388;512;900\nBo;;300;300",
    "how long it took": "Date,Ada,Dag,Bo,Rounds,Time (min)\n2025-04-18,410,388,,12,95\n2025-04-19,295,512,300,12,80",
    "other games": "Date,Game,Ada,Dag,Bo\n2025-04-18,Kort og lang,410,388,\n2025-04-18,Ludo,won,2,3\n"
    "2025-04-19,kort-og-lang,295,512,300",
}


@pytest.mark.parametrize("log", LOGS)
def test_logs_as_people_keep_them(log):
    assert results(LOGS[log], {"game": "kort-og-lang"}) == TWO_GAMES


def test_game_names_in_three_languages():
    names = ["Athlete of the Year", "ÅRETS IDROTTSPERSON", "årets idrettsutøver", "Kort och lång", "Short and long"]
    log = "Datum;Spel;Ada;Bo\n" + "\n".join(f"2025-01-01;{name};5;3" for name in names)
    assert [game.kind for game in read(log, {})] == ["athlete"] * 3 + ["kort-og-lang"] * 2


def test_other_games_are_counted_and_a_misspelt_one_is_asked_about():
    assert interviewed(LOGS["other games"])[1].warnings == [
        "Plays of other games were skipped: 1. They are of Ludo (1)."
    ]
    assert question(LOGS["other games"].replace("Ludo,won", "Kort og lnag,1")).text == "Which game is “Kort og lnag”?"


def test_a_year_alone():
    games = read("År;Ada;Bo\n1998;410;388\n1999;295;512")
    assert [(game.day.year, game.when.year_only) for game in games] == [(1998, True), (1999, True)]


def test_slashes_are_read_as_the_file_settles_them_or_asked_about():
    log = "Date,Ada,Bo\n03/04/2025,410,388\n{},295,512"
    assert results(log.format("25/06/2025"))[0][0] == "2025-04-03"
    assert results(log.format("06/25/2025"))[0][0] == "2025-03-04"
    assert question(log.format("05/06/2025")).choices == {"dmy": "3 April 2025", "mdy": "4 March 2025"}
    assert "different orders" in refusal(log.format("25/06/2025,1,200\n06/25/2025"))


def test_a_blank_date_is_the_one_above_only_if_the_user_says_so():
    log = "Dato;Ada;Bo\n18.04.2025;410;388\n;295;512"
    assert question(log, {"game": "kort-og-lang"}).key == "blank-date"
    assert results(log, {"game": "kort-og-lang", "blank-date": "above"})[1][0] == "2025-04-18"
    assert results(log)[1][0] == GIVEN["date"]


def test_bare_places():
    log = "Dato;Ada;Bo;Cai\n18.04.2025;2;1;3\n19.04.2025;1;1;3"
    games = summaries(log, GIVEN | {question(log).key: "places"})
    assert [(game["totals"], game["winners"]) for game in games] == [([None] * 3, ["Bo"]), ([None] * 3, ["Ada", "Bo"])]
    (ticked,) = read("Dato;Ada;Bo;Cai;Vinner\n18.04.2025;x;x;;Bo")
    assert (ticked.totals, ticked.results.places) == ([None, None], [2, 1])


def test_notes_may_hold_separators_and_lines():
    (game,) = read('Date;Ada;Bo;Notes\n2025-04-18;410;388;"rain; ""again""\nall day"')
    assert game.notes == 'rain; "again" all day'


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("Dato;Ada;Bo;Vinner\n18.04.2025;410;388;Ada", "given as Ada, but by the scores it is Bo"),
        ("Dato;Ada;Bo;Cai\n18.04.2025;410;388;0\n19.04.2025;0;300;200", "Cai has a total of 0"),
        ("Dato;Ada;Bo\n18.04.2025;410;388\n19.04.2025;300;", "Row 3: Fewer than two players"),
        ("Dato;Ada;Bo\n18.04.2025;0;12\n18.04.2025;30;0\n18.04.2025;9;0", "What is each line of scores"),
    ],
)
def test_questions(log, words):
    assert words in question(log).text


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ("Dato;Ada;Bo\n18.04.2025;410;388\ni går;295;512", "Row 3, column A: “i går” is not a date"),
        ("Dato;Ada;Bo\n18.04;410;388", "“18.04” is not a date"),
        ("Dato;Ada;Bo;Cai\n18.04.2025;410;388;syk", "Row 2, column D: Cai has “syk”"),
        ("Dato;Ada;Bo\n18.04.2025;410;388\n19.04.2025;vant;tapte\n20.04.2025;1;200", "Ada has “vant”"),
    ],
)
def test_refusals_name_the_cause(log, message):
    assert message in refusal(log)


def test_the_source_key_is_the_content_and_its_occurrence():
    first, twin = read("Dato;Ada;Bo\n18.04.2025;410;388\n18.04.2025;410;388")
    _, resaved = read("Date,BO,ADA,Notes\n2025-01-01,1,200,\n2025-04-18,388,410,rain")
    assert first.source_key == resaved.source_key != twin.source_key
