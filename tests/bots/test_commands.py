import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.bots.selfplay import play_game
from games.rules.records import read_record

KNOCKABLE = {
    "format": "kortkveld/1",
    "game": "kort-og-lang",
    "players": ["Ada", "Bo", "Cai"],
    "start": {
        "round": 4,
        "turn": 0,
        "turns": 6,
        "hands": [["2C", "2D"], ["5H", "6H", "7H", "8H", "3S", "3D", "3C", "KD"], ["4S"]],
        "stock": ["6D", "6C"],
        "discards": ["9H"],
    },
    "moves": [],
}


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def suggest(tmp_path):
    def suggest(record, *flags):
        (tmp_path / "record.json").write_text(json.dumps(record))
        return json.loads(run("suggest", *flags, str(tmp_path / "record.json")))

    return suggest


def test_suggest_speaks_for_the_seat_in_turn_or_the_one_named(suggest):
    assert suggest(KNOCKABLE) == {"moves": [{"move": "draw", "seat": 0}]}
    assert suggest({**KNOCKABLE, "seat": 1}) == {"moves": [{"move": "knock", "seat": 1}]}
    assert suggest({**KNOCKABLE, "seat": 1}, "--level", "normal", "--seed", "5") == {"moves": []}
    assert suggest({**KNOCKABLE, "seat": 2}) == {"moves": []}


def test_suggest_has_no_moves_for_a_finished_game(suggest):
    assert suggest(play_game("athlete", ["normal"] * 2, 1, options={"medals": 1}).to_json()) == {"moves": []}


@pytest.mark.parametrize("seat", [3, -1, "1", True])
def test_suggest_refuses_a_seat_that_is_not_there(suggest, seat):
    with pytest.raises(SystemExit, match="1"):
        suggest({**KNOCKABLE, "seat": seat})


def test_simulate_counts_the_wins_of_the_games_that_it_would_record():
    command = (
        "simulate",
        "athlete",
        "--bots",
        "easy,normal",
        "--games",
        "3",
        "--seed",
        "4",
        "--options",
        '{"medals": 2}',
    )
    ends = [read_record(json.loads(line)).replay() for line in run(*command, "--records").splitlines()]
    wins = [sum(seat in end.winners for end in ends) for seat in range(2)]
    assert (sum(wins), max(ends[0].medals)) == (3, 2)
    assert json.loads(run(*command, "--json"))["wins"] == wins
    assert run(*command).splitlines()[2].split()[:3] == ["1", "normal", str(wins[1])]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--bots", "easy"], "takes 2 to 5 players, not 1"),
        (["--bots", "easy,clever"], "'clever' is no level"),
        (["--bots", "easy,easy", "--games", "0"], "at least 1"),
        (["--bots", "easy,easy", "--options", "[]"], "--options"),
        (["--bots", "easy,easy", "--options", '{"medals": 9}'], "medals"),
    ],
)
def test_simulate_names_what_is_wrong(flags, message):
    with pytest.raises(CommandError, match=message):
        run("simulate", "athlete", *flags)


@pytest.mark.process
def test_a_seed_gives_the_same_game_in_another_process(tmp_path):
    command = ["simulate", "kort-og-lang", "--bots", "easy,normal,strong", "--options", '{"rounds": [7]}', "--records"]
    environment = {**os.environ, "PYTHONHASHSEED": "1", "KORTKVELD_DATA": str(tmp_path)}
    manage = Path(__file__).parents[2] / "manage.py"
    assert subprocess.check_output([sys.executable, manage, *command], env=environment, text=True) == run(*command)
