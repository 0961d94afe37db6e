import pytest
from django.urls import reverse

from games.athlete.table.hints import HINTS
from games.tables.models import Table
from games.tables.services import ending, lobby, opening
from games.tables.services.locking import lock_table
from games.tables.storage.records import record_of
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.ledger import finished
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table, played_table, state


def test_the_lobby_suggests_an_adult_decides_and_the_handicap_follows_its_player(berg):
    table, adult, child = lobby.open_lobby(berg.child, ATHLETE), client_for(berg.adult), client_for(berg.child)
    lobby.sit(table, berg.adult)
    assert not soup_of(adult.get(table.get_absolute_url())).select_one("#handicaps").has_attr("open")
    for _game in range(4):
        finished(berg, kind=ATHLETE, totals=[5, 3, 0])
    page = adult.get(table.get_absolute_url())
    assert soup_of(page).select_one("#handicaps").has_attr("open")
    assert "suggest 1 free play a turn" in text_of(page)
    assert not table.seats.filter(handicap__gt=0)

    assert not soup_of(child.get(table.get_absolute_url())).select("#handicaps")
    give = form_on(page, "1 free play")
    assert give.send(child, csrfmiddlewaretoken=None).status_code == 403
    assert give.send(adult, handicap="one").status_code == 400
    give.send(adult)
    assert "1 free play a turn" in text_of(child.get(table.get_absolute_url()))
    lobby.move_up(table, table.seats.last().pk)
    lobby.sit(table, "casual")
    table = opening.start(table)
    assert state(table).options.handicaps == (0, 1, 0)
    assert (table.game.with_handicaps, table.game.ruleset) == (True, "")

    with lock_table(table.pk) as sitting:
        ending.stop(sitting, berg.adult, keep_scores=False)
    rematch = lobby.open_rematch(Table.objects.get(pk=table.pk), berg.child)
    lobby.leave(rematch, rematch.seats.first().pk)
    assert state(opening.start(rematch)).options.handicaps == (1, 0)


def test_a_hint_tells_which_step_takes_the_star(berg):
    table = athlete_table([berg.child, berg.adult], "P1|R1", piles="Y4|B2|G7|O9|R10", options={"handicaps": [1, 0]})
    view = table.rules.view(state(table), 0)
    first, *_rest = HINTS.directions(view, HINTS.find(view).moves)
    assert str(first).startswith("Tap the star")


def test_the_replay_tells_of_a_free_play(berg):
    table = played_table(ATHLETE, [berg.child, berg.adult], options={"medals": 1, "handicaps": [2, 0]})
    states = enumerate(record_of(table).states())
    spent = next(at for at, after in states if after.phase == "play" and (after.turn, after.free_plays) == (0, 1))
    client, url = client_for(berg.adult), reverse("replays:frame", args=[table.game_id])
    assert ["uses a free play" in client.get(url, {"at": at}).text for at in (spent - 1, spent)] == [False, True]


@pytest.mark.parametrize("page", ["home", "tables:new"])
def test_a_game_against_the_computer_offers_the_level_and_remembers_it_for_each_player_and_game(berg, page):
    def levels(player):
        return [
            option["value"]
            for option in soup_of(client_for(player).get(reverse(page))).select("[name=level] [selected]")
        ]

    submit(client_for(berg.child), reverse(page), "Play against the computer", level="casual")
    table = Table.objects.get()
    assert {seat.bot_level for seat in table.seats.filter(player=None)} == {"casual"}
    opening.open_lesson(berg.child, table.kind)
    opening.open_started_table(berg.family, table.kind, [berg.child, berg.adult, "strong"], options={}, host=berg.child)
    assert (levels(berg.child), levels(berg.adult)) == (["casual", "easy"], ["easy", "easy"])
    assert client_for(berg.child).post(reverse("tables:quick", args=[KORT_OG_LANG]), {"level": "x"}).status_code == 400
