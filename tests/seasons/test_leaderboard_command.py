import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Family
from tests.seasons.support import play


def leaderboard(*args):
    out = StringIO()
    call_command("leaderboard", *args, stdout=out)
    return out.getvalue()


def test_json_and_text(berg):
    play(berg, {berg.adult: 5, berg.grandma: 5, berg.child: 90})
    play(berg, {berg.grandma: 5, berg.child: 4}, kind="athlete")
    rows = json.loads(leaderboard("--family", "berg", "--year", "2024", "--json"))
    assert rows[0].items() >= {"place": 1, "player": "Åse", "points": 2.5, "wins": 2, "medals": 5, "games": 2}.items()
    assert [row["player"] for row in rows] == ["Åse", "Kari", "Ola"]
    text = leaderboard("--family", "Berg", "--year", "2024", "--game", "athlete")
    assert [line.split() for line in text.splitlines()[2:]] == [
        ["1", "Åse", "1", "1", "5", "1"],
        ["2", "Ola", "0", "0", "4", "1"],
    ]
    assert json.loads(leaderboard("--family", "Berg", "--year", "1999", "--json")) == []


@pytest.mark.parametrize(
    ("family", "year", "message"),
    [("Nobody", "2024", "no family called"), ("Berg", "24", "four digits"), ("Twins", "2024", "more than one")],
)
def test_a_mistake_gets_one_clear_message(berg, family, year, message):
    Family.objects.bulk_create([Family(name="Twins"), Family(name="Twins")])
    with pytest.raises(CommandError, match=message):
        leaderboard("--family", family, "--year", year)
