"""What a screen is told about the turn timer."""

import json

import pytest

from games.rules.kort_og_lang.moves import Discard, Draw, LayOff
from games.tables.models import DAY
from games.tables.services.moves import make_move
from tests.support.forms import soup_of
from tests.support.screens import device_of
from tests.support.tables import athlete_table, rummy_table, set_up

WAITS = "The game waits, for days if need be."
STANDS_IN = "without a move, the computer plays"
DEALS = "The next round is dealt"


def told(table, player):
    page = soup_of(device_of(player).get(table.get_absolute_url()))
    return json.loads(page.select_one("#status").text)["timer"], page.select_one("#menu").text


@pytest.mark.parametrize(
    ("opponent", "settings", "in_turn", "between_rounds", "sentences"),
    [
        (None, {"turn_timer": 0}, None, None, [WAITS]),
        (None, {"turn_timer": 30}, (30, 10), 30, [f"After 30 seconds {STANDS_IN}", f"{DEALS} after 30 seconds"]),
        ("easy", {"turn_timer": 180}, None, 180, [WAITS, f"{DEALS} after 3 minutes"]),
        (None, {"is_unhurried": True}, None, 30, [WAITS, f"{DEALS} after 30 seconds"]),
        (None, {"is_unhurried": True, "turn_timer": DAY}, (DAY, DAY / 2), 30, [f"After 1 day {STANDS_IN}", DEALS]),
    ],
)
def test_the_clock_and_the_menu_say_what_the_server_will_do(
    berg, opponent, settings, in_turn, between_rounds, sentences
):
    table = rummy_table([berg.adult, opponent or berg.child], "4H|AS 5H", melds=[(0, "set", "9S 9H 9C")], stock="9D")
    set_up(table, **settings)
    timer, menu = told(table, berg.adult)
    assert (timer and (timer["length"], timer["warning"])) == in_turn
    assert all(sentence in menu for sentence in sentences)
    assert sum(each in menu for each in (WAITS, STANDS_IN, DEALS)) == len(sentences)

    for move in Draw(0), LayOff(0, "9D", 0), Discard(0, "4H"):
        make_move(table.pk, 0, [move])
    timer, _ = told(table, berg.adult)
    assert (timer and timer["length"]) == between_rounds


def test_the_menu_promises_no_deal_in_a_game_of_one_round(berg):
    _, menu = told(set_up(athlete_table([berg.adult, berg.child], "R4|R1"), turn_timer=60), berg.adult)
    assert f"After 1 minute {STANDS_IN}" in menu
    assert DEALS not in menu
