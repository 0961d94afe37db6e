from itertools import combinations, product
from random import Random

import pytest

from games.tournaments.seating import bracket, knockout_round, plan, plans, swiss_round, table_sizes
from games.tournaments.seating.fields import arithmetic
from games.tournaments.seating.shapes import first_seats, meetings, repeats, small_turns


@pytest.fixture
def small_budget(monkeypatch):
    """What every plan promises must not depend on how long the search ran."""
    monkeypatch.setattr(plans, "SWAPS_TO_WEIGH", 8000)
    monkeypatch.setattr(plans, "ROTATION_STEPS", 1000)


def spread(counts, players):
    return max(counts[player] for player in players) - min(counts[player] for player in players)


def assert_seats_everybody(seating, players, size):
    assert sorted(player for table in seating for player in table) == sorted(players)
    sizes = sorted(map(len, seating))
    if size == 2:
        assert sizes == [2] * (len(players) // 2 - 1) + [2 + len(players) % 2]
    else:
        assert len(sizes) == -(-len(players) // size)
        assert 2 <= sizes[0] <= sizes[-1] <= min(size, sizes[0] + 1)


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(9, 3, 4), (16, 4, 5), (20, 4, 4), (25, 5, 6), (28, 4, 5), (32, 4, 6), (15, 4, 5), (15, 3, 7), (14, 2, 13)],
)
def test_no_pair_meets_twice(players, size, rounds, seed):
    found = plan(range(players), size, rounds, seed=seed)
    assert len(found) == rounds
    for seating in found:
        assert_seats_everybody(seating, range(players), size)
    assert max(meetings(found).values()) == 1
    assert spread(first_seats(found), range(players)) <= 1


@pytest.mark.usefixtures("small_budget")
def test_any_plan_seats_everybody_and_shares_small_tables_and_first_seats():
    random = Random(7)
    fields = [
        *product(range(2, 18), range(2, 9)),
        *((random.randint(18, 200), random.randint(2, 8)) for _ in range(12)),
    ]
    for players, size in fields:
        rounds = random.randint(1, 9)
        found = plan(range(players), size, rounds, seed=random.randrange(99))
        assert len(found) == rounds
        for seating in found:
            assert_seats_everybody(seating, range(players), size)
        assert spread(small_turns(found), range(players)) <= 1, (players, size, rounds)
        assert spread(first_seats(found), range(players)) <= 1, (players, size, rounds)


@pytest.mark.parametrize(("players", "size", "rounds"), [(5, 3, 4), (6, 3, 3), (7, 4, 3), (5, 2, 3), (8, 4, 3)])
def test_two_table_plans_repeat_as_little_as_brute_force(players, size, rounds):
    everybody = range(players)
    seatings = [
        [list(table), [player for player in everybody if player not in table]]
        for table in combinations(everybody, table_sizes(players, size)[0])
    ]
    candidates = ([seatings[0], *rest] for rest in product(seatings, repeat=rounds - 1))
    fewest = min(repeats(found) for found in candidates if spread(small_turns(found), everybody) <= 1)
    assert repeats(plan(everybody, size, rounds)) == fewest


def test_a_seed_decides_the_plan():
    assert plan(range(13), 4, 3, seed=5) == plan(range(13), 4, 3, seed=5) != plan(range(13), 4, 3, seed=6)


def test_a_plan_drawn_one_round_at_a_time_stays_perfect():
    players, past, intended = range(100, 125), [], []
    for left in range(6, 0, -1):
        first, *intended = plan(players, 5, left, seed=left, past=past, intended=intended)
        past.append(first)
    assert repeats(past) == 0
    assert spread(first_seats(past), players) <= 1


def test_the_rest_is_planned_again_when_the_field_changes():
    first, *intended = plan(range(22), 4, 4)
    field = [*range(2, 22), 30]
    rest = plan(field, 4, 3, past=[first], intended=intended)
    for seating in rest:
        assert_seats_everybody(seating, field, 4)
    assert repeats([first, *rest]) == 0
    assert spread(small_turns([first, *rest]), field) <= 1


@pytest.mark.parametrize("order", [2, 4, 5, 8, 9, 16, 25, 27, 32, 49, 64])
def test_prime_powers_give_fields(order):
    add, times = arithmetic(order)
    assert all(sorted(row) == list(range(order)) for row in (*add, *times[1:]))
    a = order - 1
    assert all(times[a][add[b][c]] == add[times[a][b]][times[a][c]] for b, c in product(range(order), repeat=2))


def test_swiss_seats_players_by_standing():
    seating = swiss_round({player: (12 - player) / 4 for player in range(12)}, 4)
    assert [sorted(table) for table in seating] == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


def test_swiss_pairs_avoid_a_rematch():
    past = [[[0, 1], [2, 3]], [[0, 2], [1, 3]]]
    assert [sorted(table) for table in swiss_round({0: 2, 1: 1, 2: 1, 3: 0}, 2, past=past)] == [[0, 3], [1, 2]]


@pytest.mark.parametrize(("players", "size"), [(3, 2), (7, 2), (13, 4), (14, 4), (23, 5), (41, 8)])
def test_swiss_shares_small_tables_and_first_seats(players, size):
    random, past, points = Random(1), [], dict.fromkeys(range(players), 0.0)
    for number in range(5):
        seating = swiss_round(dict(sorted(points.items(), key=lambda item: -item[1])), size, seed=number, past=past)
        assert_seats_everybody(seating, range(players), size)
        before = first_seats(past)
        past.append(seating)
        assert spread(small_turns(past), range(players)) <= 1
        for table in seating:
            assert before[table[0]] == min(before[player] for player in table)
            for beaten, player in enumerate(random.sample(table, len(table))):
                points[player] += beaten / (len(table) - 1)


@pytest.mark.parametrize(("size", "advance"), [(size, advance) for size in range(2, 9) for advance in range(1, size)])
def test_every_bracket_ends_at_one_table(size, advance):
    for players in range(3, 61):
        *stages, final = bracket(players, size, advance)
        left = players
        for stage in stages:
            assert sum(stage.sizes) + stage.byes == left
            assert advance < min(stage.sizes) <= max(stage.sizes) <= min(size, min(stage.sizes) + 1)
            left = advance * len(stage.sizes) + stage.byes
        assert (final.sizes, final.byes) == ((left,), 0)
        assert 2 <= left <= size


def test_byes_come_first_and_go_to_the_best_seeds():
    assert [stage.byes for stage in bracket(13, 2, 1)] == [3, 0, 0, 0]
    tables, byes = knockout_round(range(6), 2, 1)
    assert (tables, byes) == ([[2, 5], [3, 4]], [0, 1])


def test_nobody_gets_a_bye_when_all_can_play():
    assert [(stage.sizes, stage.byes) for stage in bracket(10, 4, 2)] == [((4, 3, 3), 0), ((3, 3), 0), ((4,), 0)]


def test_a_knockout_gives_the_smaller_table_to_those_who_have_not_had_one():
    past = [[[0, 1, 20], [2, 3, 21, 22], [4, 5, 6, 23]]]
    tables, _ = knockout_round(range(7), 4, 2, past=past)
    assert {0, 1} <= set(max(tables, key=len))
