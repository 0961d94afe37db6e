"""What the numbers in a column, or in a row, say of it beside the players' scores."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from operator import gt, lt

from games.ledger.sheets.reading.cells import round_label

Values = Sequence[int | None]

LOWEST_LIKELY_TOTAL = 100
LOWEST_TELLING_SCORE = 20  # below it, a player's real scores differ from the others' by any factor
ROWS_IN_A_SEASON = 200
# What people work out from a game's sorted scores: margins, the mean, the best, the worst, the sum and how many played.
_WORKED_OUT: list[Callable[[list[int]], float]] = [
    lambda row: row[1] - row[0],
    lambda row: row[-1] - row[-2],
    lambda row: row[-1] - row[0],
    lambda row: sum(row) / len(row),
    min,
    max,
    sum,
    len,
]


def _rows(values: Values, scores: Sequence[Values]) -> Iterator[tuple[int, list[int]]]:
    """Each value that is there, with the scores beside it in order."""
    for value, *beside in zip(values, *scores, strict=True):
        if value is not None and (row := sorted(score for score in beside if score is not None)):
            yield value, row


def count_up(texts: list[str]) -> bool:
    numbers = [label.number for label in map(round_label, texts[:12]) if label and not label.kind]
    start = min(numbers[0], 1) if numbers else 1
    return len(numbers) * 2 > len(texts[:12]) and numbers == list(range(start, start + len(numbers)))


def come_in_runs(cells: list[str]) -> bool:
    """Whether each text is repeated, or left blank, in the rows below it, as a game's number is for its players."""
    written = list(filter(None, cells))
    changes = sum(one != other for one, other in pairwise(written))
    return changes > 0 and (changes + 1) * 2 <= len(cells)


def is_sum(values: Values, parts: Sequence[Values], share: float = 0.5) -> bool:
    """Whether more than the share of the values add up their rows, so that a slip hides no total."""
    fits = [value == sum(row) for value, row in _rows(values, parts)]
    return any(values) and (all(fits) or sum(fits) > len(fits) * share)


def is_running_total(values: Values, points: Values) -> bool:
    sums = accumulate(score or 0 for score in points)
    return all(value in (None, total) for value, total in zip(values, sums, strict=True))


def keep_growing(rows: Sequence[Values]) -> bool:
    """Whether everyone's numbers only grow from game to game, to several times the first, as standings do."""
    columns = [known for column in zip(*rows, strict=True) if len(known := list(filter(None, column))) > 3]
    return len(columns) > 1 and all(one == sorted(one) and one[-1] > one[0] * 2 > 0 for one in columns)


def is_total(values: Values, scores: Sequence[Values], *, strictly: bool = False) -> bool:
    """Whether the values add up the players' scores, or one player's so far. `strictly` rules out chance."""
    if strictly and max(filter(None, values), default=0) < LOWEST_TELLING_SCORE:
        return False
    if sum(value is not None for value in values) < (3 if strictly else 1):
        return False
    return is_sum(values, scores, 1 if strictly else 0.5) or any(is_running_total(values, one) for one in scores)


def is_worked_out(values: Values, scores: Sequence[Values]) -> bool:
    """Whether every value follows from the scores beside it. Small numbers do so by chance, but not for long."""
    fitting, rows = _WORKED_OUT, []
    for value, row in _rows(values, scores):
        if len(row) > 1:
            if not (fitting := [work for work in fitting if abs(abs(value) - work(row)) < 1]):
                return False
            rows.append((abs(value), row))
    enough = 2 if all(row[0] >= LOWEST_LIKELY_TOTAL for _, row in rows) else 6
    return sum(value > 1 for value, _ in rows) >= enough


def are_records(values: Values, above: Sequence[Values]) -> bool:
    """Whether the row repeats each player's lowest score, or each one's highest, of the latest rows above it."""
    known = {seat: value for seat, value in enumerate(values) if value is not None}
    if len(known) < 2 or max(known.values()) < LOWEST_TELLING_SCORE:
        return False
    for beats in (lt, gt):
        unmet = set(known)
        for row in islice(reversed(above), ROWS_IN_A_SEASON):
            if any((score := row[seat]) is not None and beats(score, value) for seat, value in known.items()):
                break
            if not (unmet := {seat for seat in unmet if row[seat] != known[seat]}):
                return True
    return False


def _span(columns: Sequence[Values]) -> tuple[int, int]:
    known = [value for column in columns for value in column if value is not None]
    return min(known, default=0), max(known, default=0)


def _usual(column: Values) -> tuple[int, int]:
    """The span without the odd rows at either end, such as a sum or a count of wins."""
    known = sorted(value for value in column if value is not None) or [0]
    return known[len(known) // 4], known[-1 - len(known) // 4]


def stands_apart(values: Values, scores: Sequence[Values]) -> bool:
    """Whether the values lie far below or above those of at least two players, and of most."""
    steps = [later - earlier for earlier, later in pairwise(filter(None, values))]
    if len(steps) > 3 and min(steps) > 0 and max(steps) > 1:
        return False  # the running totals of a player who is far ahead
    low, high = _span([values])[0], _usual(values)[1]
    factor = 2 if sum(value is not None for value in values) > 1 else 5
    # In one game's rounds, which someone went out of, one player may well have far less than the rest.
    is_one_game = len(values) < 13 and not all(all(column) for column in [values, *scores])
    telling = LOWEST_LIKELY_TOTAL if is_one_game else LOWEST_TELLING_SCORE
    spans = (_usual([score for score, value in zip(one, values, strict=True) if value is not None]) for one in scores)
    far = sum(least >= telling and (high * factor < least or low > most * factor * 2) for least, most in spans)
    return far >= 2 and far * 2 >= len(scores) and any(values)


def is_among(values: Values, scores: Sequence[Values]) -> bool:
    """Whether the values are of the same size as the scores."""
    (low, high), (least, most) = _span([values]), _span(scores)
    return least <= high * 2 and low <= most * 2 and high * 4 >= most and high <= most * 3


def is_always_extreme(values: Values, scores: Sequence[Values]) -> bool:
    rows = list(_rows(values, scores))
    if len(rows) < 3:
        return False
    is_constant = len({value for value, _ in rows}) == 1
    return is_constant or all(value < row[0] for value, row in rows) or all(value > row[-1] for value, row in rows)
