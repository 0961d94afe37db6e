"""The log, further back than the table remembers."""

import pytest
from django.urls import reverse

from games.rules.athlete.moves import End, Play, Shift
from games.rules.kort_og_lang.moves import Discard, Draw, LayOff, Swap
from games.tables.services import moves
from games.tables.services.locking import lock_table
from games.tables.services.moves import make_move
from games.tables.storage import history
from tests.support.forms import soup_of
from tests.support.households import client_for
from tests.support.tables import KORT_OG_LANG, athlete_table, played_table, rummy_table

pytestmark = pytest.mark.django_db


def lines(table, player, language="en"):
    answer = client_for(player).get(reverse("tables:log", args=[table.pk]), headers={"Accept-Language": language})
    return [line.text for line in soup_of(answer).select("li")]


def test_the_medal_games_log_says_where_each_card_went_and_leaves_out_what_was_undone(three):
    table = athlete_table(three, "R4 B3 P1|R1|R2", piles="Y4|B2|G6 G7|O7|R10", stock="")
    make_move(table.pk, 0, [Play(0, "R4", 0)])
    make_move(table.pk, 0, [Play(0, "B3", 1)])
    with lock_table(table.pk) as sitting:
        moves.undo(sitting, 0)
    for gesture in [Shift(0, 2, 3)] * 2, [Play(0, "P1", 2)], [End(0)]:
        make_move(table.pk, 0, gesture)
    assert lines(table, three[1]) == [
        "The cards are dealt.",
        "Ola played the red 4 on the yellow 4.",
        "Ola moved 2 cards onto the orange 7.",
        "Ola put the purple 1 into a hole.",
        "The played cards are shuffled into a new stock.",
        "Ola ended the turn.",
    ]


def test_kort_og_langs_log_names_the_meld_but_never_a_drawn_card(three):
    melds = [(0, "set", "9S 9D 9H"), (1, "run", "3C JK 5C 6C 7C")]
    table = rummy_table(three, "9C 4C|2S|3S", melds=melds, stock="KH")
    for move in Draw(0), LayOff(0, "9C", 0), Swap(0, "4C", 1), LayOff(0, "JK", 1, "high"):
        make_move(table.pk, 0, [move])
    assert lines(table, three[1], "nb")[2] == "Ola la kløver 9 på sin egen kort."
    assert "KH" not in str(history.since_the_deal(table.pk))
    make_move(table.pk, 0, [Discard(0, "KH")])
    assert lines(table, three[1])[1:] == [
        "Ola drew a card.",
        "Ola laid off the 9 of clubs on their own set.",
        "Ola swapped the 4 of clubs for a joker in Kari's run.",
        "Ola laid off the joker on Kari's run.",
        "Ola discarded the king of hearts.",
        "Ola went out!",
    ]


def test_a_round_reaches_back_to_its_own_deal_and_the_history_to_the_first(three, monkeypatch):
    monkeypatch.setattr(history, "GESTURES_AT_A_TIME", 7)
    table = played_table(KORT_OG_LANG, three, options={"rounds": [1, 2]})
    everything, last_round = list(history.newest_first(table.pk))[::-1], history.since_the_deal(table.pk)
    assert [event.number for event in everything] == list(range(1, len(everything) + 1))
    deals = [index for index, event in enumerate(everything) if event.what == "deal"]
    assert (len(deals), last_round) == (2, everything[deals[1] :])
