import json
from pathlib import Path
from random import Random

import pytest

from benchmarks.bots.puzzles import going_out_puzzle, medal_puzzle, solves
from games.rules.records import read_record


@pytest.mark.parametrize("name", ["go-out", "win-a-medal"])
def test_strong_solves_every_stored_puzzle(name):
    lines = (Path(__file__).parent / "puzzles" / f"{name}.jsonl").read_text().splitlines()
    records = [read_record(json.loads(line)) for line in lines]
    assert [solves(record.rules.id, record.replay()) for record in records] == [True] * 25


def test_strong_solves_fresh_medal_puzzles():
    random = Random(1)
    assert all(solves("athlete", medal_puzzle(random)) for _ in range(10))


@pytest.mark.parametrize(("extra", "jokers"), [(8, 0.15), (20, 0.3)])
def test_strong_solves_fresh_going_out_puzzles(extra, jokers):
    random = Random(2)
    assert all(solves("kort-og-lang", going_out_puzzle(random, extra, jokers)) for _ in range(60))
