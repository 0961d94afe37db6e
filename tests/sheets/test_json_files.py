"""BG Stats files and game records."""

import json
from uuid import uuid4

import pytest

from games.bots.selfplay import play_game
from tests.sheets.files import interviewed, question, read, refusal

PLAYERS = [
    {"id": 1, "name": "Anonymous player", "isAnonymous": True},
    {"id": 2, "name": "Åse", "isAnonymous": False},
    {"id": 3, "name": "Bo", "isAnonymous": 0, "metaData": '{"isNpc":0}'},
    {"id": 4, "name": "Cai"},
]
GAMES = [
    {"id": 7, "name": "Kort og Lang"},
    {"id": 8, "name": "Årets idrottsperson"},
    {"id": 9, "name": "Magical Athlete"},
]


def play(*scores, **fields):
    seats = [{"playerRefId": n, "rank": 0, "winner": False, **score} for n, score in enumerate(scores, start=2)]
    return {"uuid": str(uuid4()), "gameRefId": 7, "playDate": "2025-03-01 19:30:00", "playerScores": seats, **fields}


def backup(*plays):
    return json.dumps({"about": "A play file", "players": PLAYERS, "games": GAMES, "plays": plays}).encode()


@pytest.mark.parametrize(
    ("scores", "fields", "totals", "places"),
    [
        ([{"score": 412}, {"score": "200+50-3"}, {"score": "455,0"}], {}, [412, 247, 455], [2, 1, 3]),
        ([{"score": 12.5}, {"score": "2*10"}], {}, [13, 20], [1, 2]),
        ([{"winner": 1}, {"winner": 1}, {"score": ""}], {}, [None] * 3, [1, 1, 3]),
        ([{"rank": 2}, {"rank": "3"}, {"rank": 1}], {}, [None] * 3, [2, 3, 1]),
        ([{"score": "0"}, {"score": "0", "winner": True}], {}, [None] * 2, [2, 1]),
        ([{"score": "300", "winner": True}, {"score": None}], {}, [300, None], [1, 2]),
        (
            [{"score": "9"}, {"score": "8"}, {"score": "30", "winner": True}],
            {"manualWinner": True},
            [9, 8, 30],
            [3, 2, 1],
        ),
        ([{"score": "9"}, {"score": "9", "winner": True}], {}, [9, 9], [2, 1]),
        ([{"score": "300"}, {"score": "500", "winner": True}], {}, [300, 500], [1, 2]),
    ],
)
def test_scores_ranks_and_winners(scores, fields, totals, places):
    (game,) = read(backup(play(*scores, **fields)))
    assert game.results == (totals, places)


def test_one_anonymous_player_in_several_seats():
    anonymous = {"playerRefId": 1, "score": "300"}
    (game,) = read(backup(play({"score": "200"}, anonymous, anonymous, anonymous | {"metaData": '{"isNpc":1}'})))
    assert [(seat.name, seat.guest) for seat in game.seats[:3]] == [
        ("Åse", False),
        ("Anonymous player", True),
        ("Anonymous player 2", True),
    ]
    assert game.seats[3].bot_level == "normal"


def test_what_is_skipped_is_counted():
    scores = {"score": "5"}, {"score": "3"}
    plays = play(*scores, gameRefId=9), play(*scores, ignored=1), play(scores[0]), play({}, {}), play(playerScores=None)
    games, interview = interviewed(backup(*plays, play(*scores, gameRefId=8, comments="regn")))
    assert [(game.kind, game.notes) for game in games] == [("athlete", "regn")]
    assert interview.warnings == [
        "Plays of other games were skipped: 1. They are of Magical Athlete (1).",
        "Plays that are ignored in BG Stats were skipped: 1.",
        "Plays without two players or without a result were skipped: 3.",
    ]


def test_an_added_game_s_unreadable_play_is_counted():
    plays = (play({"score": score}, {"score": "3"}, gameRefId=9) for score in ("5", "1000000"))
    (game,), interview = interviewed(backup(*plays), {"add:magical athlete": "highest"})
    assert (game.totals, interview.warnings) == ([5, 3], ["Plays that cannot be read were skipped: 1."])


def test_a_score_sheet_gives_the_rounds():
    rows = [{"scores": {"a": str(number % 2 * 10), "b": "" if number % 2 else "7"}} for number in range(12)]
    sheet = json.dumps({"groups": [{"rows": [*rows, {"scores": {}}]}]})
    seats = [{"score": score, "metaData": json.dumps({"scoreUuid": key})} for key, score in [("a", "60"), ("b", "42")]]
    (game,) = read(backup(play(*seats, scoresheet=sheet)))
    assert [played.scores for played in game.rounds] == [(0, 7), (10, 0)] * 6


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (backup(play({"score": "many"}, {"score": "3"})), "plays[0] (2025-03-01): Åse has “many”"),
        (backup(play({"playerRefId": 99}, {})), "plays[0].playerScores[0].playerRefId must be the id of"),
        (backup(play({}, {}))[:-20], "not JSON"),
        (b'{"hello": 1}', "not from BG Stats"),
    ],
)
def test_refusals_name_the_cause(data, message):
    assert message in refusal(data)


@pytest.mark.parametrize(("kind", "options"), [("athlete", {"medals": 2}), ("kort-og-lang", {"rounds": [1, 3]})])
def test_a_record_is_replayed_for_its_scores(kind, options):
    record = play_game(kind, ["easy", "easy"], 1, options=options, players=["Ada", "Bo"])
    (game,) = read(json.dumps(record.to_json() | {"date": "2025-01-02", "computers": [None, "easy"]}), {})
    assert tuple(played.scores for played in game.rounds) == record.replay().scores
    assert [played.contract for played in game.rounds if played.contract] == options.get("rounds", [])
    assert (str(game.day), game.short, game.options, game.seats[1].bot_level) == ("2025-01-02", False, options, "easy")


def test_records_a_line_each_and_records_that_stop_or_cheat():
    record = play_game("kort-og-lang", ["easy", "easy"], 1, options={"rounds": [1, 2]}, players=["A", "B"]).to_json()
    assert len(read(f"{json.dumps(record)}\n{json.dumps(record)}\n")) == 2
    assert "stops before the game is over" in question(json.dumps(record | {"moves": record["moves"][:-1]})).text
    assert "no finished round" in refusal(json.dumps(record | {"moves": []}))
    assert refusal(json.dumps(record | {"moves": record["moves"][1:]})) == "Move 1 of the record breaks the rules."
