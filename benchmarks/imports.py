"""Times `import_scores` on 1,000 and 10,000 games in each format. Run as `python -m benchmarks.imports`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from uuid import UUID

SIZES = (1_000, 10_000)
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 30, 300, 11
NAMES = ("Kari", "Åse", "Ola", "Bjørn")
MANAGE = Path(__file__).parent.parent / "manage.py"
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


def run(data: Path, *arguments: object) -> tuple[str, float, float, float]:
    """A whole command in a process of its own: its output, seconds, CPU seconds and peak megabytes."""
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {"KORTKVELD_DATA": str(data)}
    command, began = [sys.executable, str(MANAGE), *map(str, arguments)], time.perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return output, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def measure(folder: Path, count: int) -> dict[str, tuple[float, float]]:
    games, figures = random_games(count), {}
    for name in [*WRITERS, *EXPORTS]:
        file, data = folder / name, folder / f"{name}-{count}"
        if name in WRITERS:
            file.write_text(WRITERS[name](games), encoding="utf-8")
        else:
            run(folder / f"sheets.csv-{count}", "export_scores", "--family", "Berg", "--output", file)
        run(data, "migrate", "--verbosity", 0)
        output, seconds, cpu, peak = run(data, "import_scores", file, "--family", "Berg", "--create-family", "-v", 0)
        if f"Added {count} of {count}" not in output:
            sys.exit(f"{name} did not give {count} games.")
        figures[name] = seconds, peak
        size = file.stat().st_size / 2**20
        print(f"{name:<14}{count:>7}{size:>9.1f}{seconds:>9.1f}{cpu:>7.1f}{peak:>9.0f}", flush=True)
    return figures


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    print(f"{'File':<14}{'Games':>7}{'File MB':>9}{'Seconds':>9}{'CPU':>7}{'Peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(Path(folder), count) for count in SIZES)
    missed = [
        name
        for name, (seconds, peak) in large.items()
        if seconds > min(MOST_SECONDS, small[name][0] * MOST_GROWTH) or peak > MOST_MEGABYTES
    ]
    if missed:
        sys.exit(f"Over {MOST_SECONDS} s or {MOST_MEGABYTES} MB, or growing faster than the games: {', '.join(missed)}")


if __name__ == "__main__":
    main()
