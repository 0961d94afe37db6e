"""The runs' figures, and how they stand to the targets."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.live.contenders import FLOOR, PEER, SITE
from benchmarks.live.loads import BUSY_TABLES, CROWD_TABLES, ENDS, Figures

Runs = Mapping[str, Sequence[Figures]]  # each contender's figures, run by run

LABELS = {
    "p50_ms": "One table, median (ms)",
    "p95_ms": "One table, 95th percentile (ms)",
    "cpu_ms": "One table, processor for a move (ms)",
    "moves_per_s": f"{BUSY_TABLES} saturated tables (moves/s)",
    "saturated_cpu_ms": f"{BUSY_TABLES} tables, processor for a move (ms)",
    "crowd_p50_ms": f"{CROWD_TABLES} tables, median (ms)",
    "crowd_p95_ms": f"{CROWD_TABLES} tables, 95th percentile (ms)",
    "crowd_mb": f"{CROWD_TABLES} tables, memory (MB)",
    "bytes_p50": "Bytes to a screen, median",
    "bytes_p95": "Bytes to a screen, 95th percentile",
    "first_ms": f"First {ENDS} moves of a game, median (ms)",
    "last_ms": f"Last {ENDS} moves of a game, median (ms)",
    "closing_ms": "The move that closes the game (ms)",
}


class Target(NamedTuple):
    """A bound on one of Kortkveld's figures, over a figure of the same run."""

    label: str
    figure: str
    against: tuple[str, str]  # whose, and which
    bound: float
    is_most: bool = True

    def ratios(self, runs: Runs) -> list[float]:
        name, figure = self.against
        pairs = zip(runs[SITE], runs.get(name, []), strict=False)
        return [ours[self.figure] / theirs[figure] for ours, theirs in pairs if self.figure in ours]

    def is_met_by(self, ratio: float) -> bool:
        return ratio <= self.bound if self.is_most else ratio >= self.bound


TARGETS = (
    Target("One table's median, to boardgame.io's", "p50_ms", (PEER, "p50_ms"), 0.7),
    Target("Saturated moves, to boardgame.io's", "moves_per_s", (PEER, "moves_per_s"), 1, is_most=False),
    Target(f"{CROWD_TABLES} tables' 95th, to the floor's", "crowd_p95_ms", (FLOOR, "crowd_p95_ms"), 1.5),
    Target("The closing move, to its game's median", "closing_ms", (SITE, "p50_ms"), 5),
)


def medians(runs: Sequence[Figures]) -> Figures:
    values = {key: [run[key] for run in runs if key in run] for key in LABELS}
    return {key: round(median(each), 2) for key, each in values.items() if each}


def as_json(runs: Runs) -> dict[str, object]:
    ratios = {target.figure: [round(ratio, 2) for ratio in target.ratios(runs)] for target in TARGETS}
    return {**{name: medians(each) for name, each in runs.items()}, "ratios": ratios}


def as_text(runs: Runs) -> str:
    columns = [medians(each) for each in runs.values()]
    lines = [f"{'Medians':42}" + "".join(f"{name:>15}" for name in runs)]
    for key in columns[0]:
        lines.append(f"{LABELS[key]:42}" + "".join(f"{figures.get(key, ''):>15}" for figures in columns))
    lines.append(f"\n{'Ratios':42}{'median':>15}{'range':>15}{'target':>15}")
    for target in TARGETS:
        if ratios := target.ratios(runs):
            middle, spread = median(ratios), f"{min(ratios):.2f} to {max(ratios):.2f}"
            bound = f"at {'most' if target.is_most else 'least'} {target.bound}"
            verdict = "met" if target.is_met_by(middle) else "missed"
            lines.append(f"{target.label:42}{middle:>15.2f}{spread:>15}{bound:>15}  {verdict}")
    return "\n".join(lines)
