import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def schedule(line):
    printed = StringIO()
    call_command("schedule", *line.split(), stdout=printed)
    return printed.getvalue()


def test_the_plan_is_printed_as_json_or_for_people_without_a_database():
    line = "--players 7 --table-size 4 --rounds 2 --seed 3"
    rounds = json.loads(schedule(f"{line} --json"))["rounds"]
    assert [[len(table) for table in seating] for seating in rounds] == [[4, 3], [4, 3]]
    assert f"Round 2\n  Table 1: {', '.join(map(str, rounds[1][0]))}\n" in schedule(line)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--players 201 --table-size 4 --rounds 2", "--players must be from 2 to 200"),
        ("--players 9 --table-size 1 --rounds 2", "--table-size must be from 2 to 8"),
        ("--players 9 --table-size 3 --rounds 0", "--rounds must be from 1 to 100"),
    ],
)
def test_an_impossible_plan_is_refused(line, message):
    with pytest.raises(CommandError, match=message):
        schedule(line)
