from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError

from games.ledger.models import Game
from games.tournaments.forecast import forecast
from games.tournaments.models import Tournament
from games.tournaments.queries import Step
from games.tournaments.queries.boards import bracket_columns
from games.tournaments.seating.shapes import first_seats, repeats, small_turns
from tests.tournaments.events import Event, names


def seatings(event):
    return [result.seating for result in event.progress.published]


def test_fixed_rounds_drawn_one_at_a_time_keep_the_perfect_plan(berg):
    event = Event(berg.family, 9, table_size=3, round_count=4)
    assert event.play_out() == ["P01"]
    assert repeats(seatings(event)) == 0
    assert [line.points for line in event.standings.values()] == [Fraction(8 - n, 2) for n in range(9)]
    assert Game.objects.filter(family=berg.family, occasion="Club night", status="finished").count() == 12


def test_small_tables_and_first_seats_are_shared_across_draws(berg):
    event = Event(berg.family, 10, round_count=4)
    event.play_out()
    for counts in (small_turns(seatings(event)), first_seats(seatings(event))):
        turns = [counts[entrant] for entrant in event.progress.entrants]
        assert max(turns) - min(turns) <= 1


def test_swiss_seats_the_winners_together(berg):
    event = Event(berg.family, 16, format="swiss", round_count=2)
    event.play_round()
    winners = {str(table.in_order[0].entrant) for table in event.tables}
    event.open_round()
    assert set(names(event.tables[0])) == winners


def test_a_knockout_gives_byes_and_ends_at_one_table(berg):
    event = Event(berg.family, 6, format="knockout", table_size=2, advance=1)
    assert [column.stage.sizes for column in bracket_columns(event.progress)] == [(2, 2), (2, 2), (2,)]
    event.play_round()
    first = event.progress.current
    assert len(first.byes) == 2
    going_on = {seat.entrant.pk for seat in first.byes} | {table.in_order[0].entrant.pk for table in first.tables}
    assert bracket_columns(event.progress)[0].going_on == going_on
    assert event.play_out() == ["P01"]
    assert set(event.progress.published[1].seats) == going_on
    assert [str(result.round) for result in event.progress.published] == ["Round 1", "Round 2", "Final"]
    assert list(event.standings)[:2] == sorted(names(event.tables[0]))


def test_the_final_table_decides_the_top_places_and_gives_no_points(berg):
    event = Event(berg.family, 9, format="final", table_size=3, round_count=4, final_size=3)
    for _ in range(4):
        event.play_round()
    assert event.open_round().is_final
    assert sorted(names(event.tables[0])) == ["P01", "P02", "P03"]
    event.score(upside_down=True)
    assert event.step == Step.FINISH
    top = [(name, line.points) for name, line in event.standings.items()][:4]
    assert top == [("P03", 3), ("P02", 3.5), ("P01", 4), ("P04", 2.5)]


@pytest.mark.parametrize(
    ("settings", "field", "reason"),
    [
        ({"kind": "athlete", "table_size": 6}, "table_size", "2 to 5 players"),
        ({"table_size": 9}, "table_size", "2 to 8 players"),
        ({"table_size": 1}, "table_size", "2 to 8 players"),
        ({"format": "knockout", "advance": 5}, "advance", "a table seats only 4"),
        ({"format": "knockout", "advance": 4}, "advance", "at least one must go out"),
        ({"format": "knockout", "advance": 0}, "advance", "At least one must go on"),
        ({"format": "final", "kind": "athlete", "final_size": 6}, "final_size", "2 to 5 players"),
    ],
)
def test_an_impossible_set_up_is_refused_with_the_reason(berg, settings, field, reason):
    with pytest.raises(ValidationError) as refusal:
        Event(berg.family, 9, **settings)
    assert reason in refusal.value.message_dict[field][0]


def test_the_forecast_follows_the_rules_and_the_time_limit():
    assert forecast(Tournament(round_count=1), 12).minutes == 75
    assert forecast(Tournament(round_count=3, time_limit=30), 12).minutes == 3 * 35 + 2 * 5
    assert forecast(Tournament(round_count=1, options={"rounds": [1, 4, 7, 12]}), 12).minutes == 25
    knockout = forecast(Tournament(format="knockout", kind="athlete", options={"medals": 3}), 16)
    assert ([stage.sizes for stage in knockout.stages], knockout.minutes) == ([(4,) * 4, (4, 4), (4,)], 70)
