from fractions import Fraction
from random import Random

import pytest

from games.tournaments.ranking import Cut, Finish, Scheme, TieBreak, cut, standings, table_points


def table(*entrants):
    return [Finish(entrant, place) for place, entrant in enumerate(entrants, 1)]


def places(lines):
    return [(line.entrant, line.place) for line in lines]


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [(Scheme.SHARE, "5/6 5/6 1/3 0"), (Scheme.BEATEN, "5/2 5/2 1 0"), (Scheme.WINNER, "1/2 1/2 0 0")],
)
def test_points_with_a_shared_win(scheme, expected):
    points = table_points([Finish(0, 1), Finish(1, 1), Finish(2, 3), Finish(3, 4)], scheme)
    assert list(points.values()) == [Fraction(value) for value in expected.split()]


def test_every_table_size_is_worth_half_a_point_a_seat():
    random = Random(3)
    for size in [*range(2, 9)] * 20:
        points = table_points([Finish(seat, random.randint(1, size)) for seat in range(size)])
        assert sum(points.values()) == Fraction(size, 2)


def test_a_walkover_is_a_win():
    assert table_points(table(7)) == {7: 1}


def test_lines_that_nothing_splits_share_their_place():
    assert places(standings(range(4), [table(0, 1), table(2, 3)])) == [(0, 1), (2, 1), (1, 3), (3, 3)]


def test_the_order_of_the_tie_breaks_decides():
    # 0 and 1 have 1.5 points each. Only 0 has a win, but 1 finished ahead when they met.
    tables = [table(2, 1, 0), table(0, 3, 4), table(5, 0, 6), table(7, 1, 8), table(9, 1, 10)]
    by_wins = standings(range(11), tables, tie_breaks=[TieBreak.WINS, TieBreak.HEAD_TO_HEAD])
    by_meeting = standings(range(11), tables, tie_breaks=[TieBreak.HEAD_TO_HEAD, TieBreak.WINS])
    assert (places(by_wins)[:2], by_wins[0].split_by) == ([(0, 1), (1, 2)], TieBreak.WINS)
    assert (places(by_meeting)[:2], by_meeting[0].split_by) == ([(1, 1), (0, 2)], TieBreak.HEAD_TO_HEAD)


def test_stronger_opponents_break_a_tie():
    lines = standings(range(5), [table(0, 1), table(2, 3), table(3, 4)], tie_breaks=[TieBreak.OPPONENTS])
    assert places(lines)[:3] == [(2, 1), (3, 2), (0, 3)]


def test_the_margin_is_measured_against_the_table():
    tables = [[Finish(0, 1, -10), Finish(1, 2, -20)], [Finish(2, 1, -100), Finish(3, 2, -160)]]
    lines = standings(range(4), tables, tie_breaks=[TieBreak.MARGIN])
    assert [(line.entrant, line.margin) for line in lines] == [(2, 30), (0, 5), (1, -5), (3, -30)]


def test_the_lot_splits_everything():
    lines = standings([3, 2, 1, 0], [table(0, 1), table(2, 3)], tie_breaks=[TieBreak.WINS, TieBreak.LOT])
    assert places(lines) == [(2, 1), (0, 2), (3, 3), (1, 4)]


def test_getting_further_outranks_points():
    assert places(standings(range(2), [table(0, 1)], reached={1: (2,)})) == [(1, 1), (0, 2)]


def test_a_tie_at_the_cut_waits_for_a_choice():
    ranks = {10: (1,), 11: (2,), 12: (2,), 13: (2,), 14: (5,)}
    assert cut(ranks, 1) == Cut((10,))
    assert cut(ranks, 2) == Cut((10,), (11, 12, 13), 1)
    assert cut(ranks, 2, preferred={13, 14}) == Cut((10, 13))
    assert cut(ranks, 3, preferred={13}) == Cut((10,), (13, 11, 12), 2)
    assert cut(ranks, 9) == Cut((10, 11, 12, 13, 14))
