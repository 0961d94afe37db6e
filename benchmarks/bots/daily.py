"""Half a year of daily puzzles: how many are solvable, how hard each weekday's are, and what they cost to make."""

from calendar import day_abbr
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import median
from time import process_time

from benchmarks.bots.results import Result, percentiles_in_ms
from games.bots.athlete.puzzles import MedalPuzzles
from games.bots.kort_og_lang.puzzles import GoingOutPuzzles
from games.bots.puzzles import PuzzleMaker
from games.rules.records import Record, read_record

WEEKS = 26
WINS = 30  # with other luck than the maker had, so that its choice does not flatter the figure
MOST_TRIES = 10_000


def weeks(seed: int) -> Iterator[Result]:
    for maker in (MedalPuzzles(), GoingOutPuzzles()):
        yield from _weeks_of(maker, Random(seed))


def _weeks_of(maker: PuzzleMaker, random: Random) -> Iterator[Result]:
    name, seconds, solved, by_day = maker.rules.id, [], 0, []
    for level, day in enumerate(day_abbr):
        puzzles = []
        for _ in range(WEEKS):
            start = process_time()
            puzzles.append(read_record(maker.make(level, random.getrandbits(64))))
            seconds.append(process_time() - start)
        lengths = [maker.solution_length(puzzle) for puzzle in puzzles]
        efforts = [_effort(maker, puzzle, random) for puzzle in puzzles]
        cards = median(len(puzzle.replay().hands[0]) for puzzle in puzzles)
        solved += sum(map(bool, lengths))
        by_day.append(median(efforts))
        spread = f"{median(efforts):.1f} tries ({min(efforts):.1f} to {max(efforts):.1f})"
        yield Result(f"{name}, {day}: {spread}, {cards:.0f} cards, {median(lengths):.0f} moves")
    yield Result(f"{name}: {solved} of {len(seconds)} solved", "all", solved == len(seconds))
    yield Result(f"{name}: each day's median", "above the day before's", all(a < b for a, b in pairwise(by_day)))
    yield Result(f"{name}: made in a {percentiles_in_ms(seconds)[2]}")


def _effort(maker: PuzzleMaker, puzzle: Record, random: Random) -> float:
    state, wins, tries = puzzle.replay(), 0, 0
    while wins < WINS and tries < MOST_TRIES:
        tries += 1
        wins += maker.stumbles_through(state, random)
    return tries / max(wins, 1)
