"""Times moves from sending to their arrival on the last screen: Kortkveld, the floor and boardgame.io.

A machine's speed drifts, so the contenders take turns at each load, and are compared within a run.
"""

import argparse
import asyncio
import json
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from benchmarks.live import contenders, loads, report
from benchmarks.live.contenders import FLOOR, SITE, Contender
from benchmarks.live.loads import BUSY_TABLES, CROWD_TABLES, Figures
from config.hosting.serving.ports import allow_many_sockets


class Effort(NamedTuple):
    runs: int
    saturated_moves: int  # at each table
    crowd_moves: int

    @property
    def tables(self) -> int:
        return self.runs * (1 + BUSY_TABLES) + (CROWD_TABLES if self.crowd_moves else 0)


QUICK, FULL = Effort(1, 40, 0), Effort(5, 100, 8)


def in_turn(field: Sequence[Contender], run: int) -> Sequence[Contender]:
    return field[::-1] if run % 2 else field


async def race(field: Sequence[Contender], effort: Effort) -> report.Runs:
    runs: dict[str, list[Figures]] = {each.name: [{} for _ in range(effort.runs)] for each in field}
    for run in range(effort.runs):
        for each in in_turn(field, run):
            runs[each.name][run] |= await loads.one_table(each)
        for each in in_turn(field, run):
            runs[each.name][run] |= await loads.saturated(each, effort.saturated_moves)
    if not effort.crowd_moves:
        return runs
    # Seating a crowd takes long, so those whom the target compares keep theirs, and the others have one run.
    compared = [each for each in field if each.name in (SITE, FLOOR)]
    for group, times in [(compared, effort.runs), *(([each], 1) for each in field if each not in compared)]:
        crowds = {each.name: each.tables(CROWD_TABLES) for each in group}
        async with loads.seated([table for crowd in crowds.values() for table in crowd]):
            for run in range(times):
                for each in in_turn(group, run):
                    runs[each.name][run] |= await loads.crowd(each, crowds[each.name], effort.crowd_moves)
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one run, without the 250 tables and boardgame.io")
    parser.add_argument("--cluster", action="store_true", help="also two processes on PostgreSQL and Redis")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    effort = QUICK if options.quick else FULL
    allow_many_sockets()

    with ExitStack() as stack:
        field = [stack.enter_context(contenders.site(effort.tables)), stack.enter_context(contenders.floor())]
        if not options.quick and shutil.which("node") and shutil.which("npm"):
            field.append(stack.enter_context(contenders.peer()))
        if options.cluster:
            field.append(stack.enter_context(contenders.site(effort.tables, cluster=True)))
        runs = asyncio.run(race(field, effort))
    print(json.dumps(report.as_json(runs)) if options.json else report.as_text(runs))


if __name__ == "__main__":
    main()
