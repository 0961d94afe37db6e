"""Times `import_scores` on 1,000 and 10,000 games in each format. Run as `python -m benchmarks.imports`."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from uuid import UUID

SIZES = (1_000, 10_000)
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 30, 300, 1.1
NAMES = ("Kari", "Åse", "Ola", "Bjørn")
HERE = Path(__file__).resolve().parent.parent
Game = tuple[date, list[list[int]]]


def random_games(count: int) -> list[Game]:
    """Twelve rounds of kort og lang for four, the most entries that a usual game has."""
    random, games = Random(count), []
    for index in range(count):
        rounds = [[random.randint(2, 30 + number * 10) for _ in NAMES] for number in range(12)]
        for scores in rounds:
            scores[random.randrange(len(NAMES))] = 0
        games.append((date(1995, 1, 1) + timedelta(days=index), rounds))
    return games


def totals(rounds: list[list[int]]) -> list[int]:
    return [sum(column) for column in zip(*rounds, strict=True)]


def as_lines(rows: list[list[object]]) -> str:
    return "".join(";".join(map(str, row)) + "\n" for row in rows)


def round_sheets(games: list[Game]) -> str:
    rows: list[list[object]] = [["Kort og lang"]]
    for day, rounds in games:
        rows += [[day], ["Runde", *NAMES]]
        rows += [[number, *scores] for number, scores in enumerate(rounds, start=1)]
        rows += [["Sum", *totals(rounds)], []]
    return as_lines(rows)


def log(games: list[Game]) -> str:
    return as_lines([["Dato", "Spill", *NAMES], *([day, "Kort og lang", *totals(rounds)] for day, rounds in games)])


def bg_stats(games: list[Game]) -> str:
    plays = [
        {
            "uuid": str(UUID(int=index)),
            "gameRefId": 1,
            "playDate": f"{day} 19:30:00",
            "playerScores": [{"playerRefId": seat, "score": str(total)} for seat, total in enumerate(totals(rounds))],
        }
        for index, (day, rounds) in enumerate(games)
    ]
    players = [{"id": seat, "name": name} for seat, name in enumerate(NAMES)]
    return json.dumps({"players": players, "games": [{"id": 1, "name": "Kort og lang"}], "plays": plays})


WRITERS: dict[str, Callable[[list[Game]], str]] = {"sheets.csv": round_sheets, "log.csv": log, "bgstats.json": bg_stats}
EXPORTS = ("export.json", "export.csv", "export.xlsx")


class Figures(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def run(checkout: Path, data: Path, *arguments: object) -> tuple[str, Figures]:
    """A whole command in a process of its own. Another checkout runs with its own `.venv`."""
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {"KORTKVELD_DATA": str(data)}
    python = sys.executable if checkout == HERE else str(checkout / ".venv" / "bin" / "python")
    command, began = [python, "manage.py", *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(command, cwd=checkout, env=env, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed in {checkout}.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return output, Figures(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def imported(checkout: Path, file: Path, count: int, empty: Path, data: Path) -> Figures:
    shutil.rmtree(data, ignore_errors=True)
    shutil.copytree(empty, data)
    output, figures = run(checkout, data, "import_scores", file, "--family", "Berg", "--create-family", "-v", 0)
    if f"Added {count} of {count}" not in output:
        sys.exit(f"{file.name} did not give {count} games in {checkout}.")
    return figures


def measure(folder: Path, count: int, names: list[str], checkouts: list[Path], runs: int) -> dict[str, list[Figures]]:
    """Each file's median figures in each checkout. They take turns, and all read what the last of them exported."""
    games, figures = random_games(count), {}
    empty = {checkout: folder / f"empty-{index}" for index, checkout in enumerate(checkouts)}
    for checkout, data in empty.items():
        run(checkout, data, "migrate", "--verbosity", 0)
    for name, write in WRITERS.items():
        (folder / name).write_text(write(games), encoding="utf-8")
    if exports := [name for name in names if name in EXPORTS]:
        imported(checkouts[-1], folder / "sheets.csv", count, empty[checkouts[-1]], folder / "data")
        for name in exports:
            run(checkouts[-1], folder / "data", "export_scores", "--family", "Berg", "--output", folder / name)
    for name in names:
        file, data = folder / name, folder / "data"
        turns = [
            [imported(checkout, file, count, empty[checkout], data) for checkout in checkouts] for _ in range(runs)
        ]
        figures[name] = [Figures(*map(median, zip(*own, strict=True))) for own in zip(*turns, strict=True)]
        ours, *others = figures[name]
        line = f"{name:<14}{count:>7}{ours.seconds:>9.1f}{ours.cpu:>7.1f}{ours.megabytes:>9.0f}"
        for other in others:
            line += f"{other.seconds:>9.1f}{ours.seconds / other.seconds:>7.2f}{ours.cpu / other.cpu:>11.2f}"
        print(line, flush=True)
    return figures


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another checkout, with a .venv, to compare")
    parser.add_argument("--games", type=int, nargs="+", default=SIZES)
    parser.add_argument("--files", nargs="+", choices=[*WRITERS, *EXPORTS], default=[*WRITERS, *EXPORTS])
    parser.add_argument("--runs", type=int, default=1)
    given = parser.parse_args()
    checkouts, sizes = [HERE, *([given.against.resolve()] if given.against else [])], sorted(given.games)
    compared = f"{'Other':>9}{'Ratio':>7}{'CPU ratio':>11}" if given.against else ""
    print(f"{'File':<14}{'Games':>7}{'Seconds':>9}{'CPU':>7}{'Peak MB':>9}{compared}")
    with tempfile.TemporaryDirectory() as folder:
        figures = [measure(Path(folder), count, given.files, checkouts, given.runs) for count in sizes]
    growth = MOST_GROWTH * sizes[-1] / sizes[0]
    missed = [
        name
        for name, (large, *_others) in figures[-1].items()
        if large.seconds > min(MOST_SECONDS, figures[0][name][0].seconds * growth) or large.megabytes > MOST_MEGABYTES
    ]
    if missed:
        sys.exit(f"Over {MOST_SECONDS} s or {MOST_MEGABYTES} MB, or growing faster than the games: {', '.join(missed)}")


if __name__ == "__main__":
    main()
