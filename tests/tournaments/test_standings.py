"""The standings say only what is true, and why."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from games.ledger.services.corrections import void_game
from games.ledger.services.seats import replace_participant
from games.tournaments.models import Chair
from games.tournaments.services import entries, lifecycle, matches
from tests.support.forms import soup_of, submit
from tests.tournaments.events import Event, by_strength


def rows(client, event):
    """What stands beside each name, from the top."""
    page = soup_of(client.get(event.tournament.get_absolute_url()))
    return [" ".join(row.get_text(" ").split()) for row in page.select("#standings tbody .person > span:last-child")]


def points(event):
    return {name: line.points for name, line in event.standings.items()}


def fill_chairs_as_an_upgrade_does():
    Chair.objects.update(player=None)
    import_module("games.tournaments.migrations.0003_fill_chair_player").fill_chairs(apps, None)


def upset_in_the_final(family):
    event = Event(family, 4, format="final", round_count=1, final_size=3)
    event.play_round()
    event.open_round()
    event.score(upside_down=True)
    lifecycle.finish(event.tournament)
    return event


def test_the_standings_say_that_the_final_decided(organiser, berg):
    event = upset_in_the_final(berg.family)
    assert rows(organiser, event) == ["P03 Final: place 1", "P02 Final: place 2", "P01 Final: place 3", "P04"]


def test_a_voided_final_leaves_no_winner_until_it_is_played_again(organiser, berg):
    event = upset_in_the_final(berg.family)
    void_game(event.tables[0].match.game, by=None, reason="Marked cards")
    url = event.tournament.get_absolute_url()
    for address in (url, f"{url}screen/", reverse("tournaments:list"), event.tournament.desk_url):
        page = organiser.get(address)
        assert "Final, Table 1 has no result" in page.text
        assert ("has won" in page.text, soup_of(page).select(".podium, #standings [data-place]")) == (False, [])
    submit(organiser, event.tournament.desk_url, "Reopen")
    submit(organiser, event.url("restart", event.tables[0].match), "Start the table again")
    event.score(upside_down=True)
    assert event.play_out() == ["P03"]


@pytest.mark.parametrize(("format", "winners"), [("rounds", []), ("final", ["P01"])])
def test_an_earlier_voided_game_unsettles_the_win_only_without_a_final(berg, format, winners):
    event = Event(berg.family, 3, format=format, round_count=2)
    event.play_out()
    void_game(event.progress.published[0].tables[0].match.game, by=None, reason="Marked cards")
    assert list(map(str, event.progress.winners)) == winners


def test_the_tie_break_that_decided_the_cut_stays(organiser, berg):
    event = Event(berg.family, 6, format="final", table_size=3, round_count=1, final_size=3)
    event.open_round()
    for table, totals in zip(event.tables, [(0, 10, 50), (0, 40, 50)], strict=True):
        matches.enter_result(table.match, dict(zip(by_strength(table), totals, strict=True)))
    assert [row[4:] for row in rows(organiser, event)[2:4]] == ["Margin: 10", "Margin: −10"]
    event.play_round()
    told = [row.partition("At the cut after round 1 · ")[2] for row in rows(organiser, event)]
    assert sorted(filter(None, told)) == ["Margin: 10", "Margin: −10"]


def test_a_knockouts_cut_that_the_organiser_settled_says_so(organiser, berg):
    event = Event(berg.family, 8, format="knockout")
    event.open_round()
    table = event.tables[0]
    totals = dict(zip(by_strength(table), (0, 10, 10, 30), strict=True))
    matches.enter_result(table.match, totals)
    event.score()
    event.draw(preferred=[list(totals)[1]])
    event.open_round()
    settled = {row[:3] for row in rows(organiser, event) if "settled by the organiser" in row}
    assert settled == set(map(str, event.progress.named(list(totals)[1:3])))


def test_somebody_who_returns_for_another_does_not_bring_their_old_points(berg):
    event = Event(berg.family, 3)
    event.play_round()
    event.open_round()
    first = event.entrant("P01").player
    entries.substitute(event.entrant("P01"), berg.grandma)
    entries.substitute(event.entrant("P03"), first)
    assert points(event) == {"Åse": 1, "P02": 0.5, "P01": 0}
    event.score(upside_down=True)
    assert points(event) == {"Åse": 2, "P02": 1, "P01": 0}
    fill_chairs_as_an_upgrade_does()
    assert points(event) == {"Åse": 2, "P02": 1, "P01": 0}


def test_an_upgrade_keeps_results_that_were_swapped_in_the_score_book(berg):
    event = Event(berg.family, 3)
    event.play_round()
    game = event.tables[0].match.game
    replace_participant(game, game.participants.get(place=1).seat, event.entrant("P03").player, by=None)
    entries.substitute(event.entrant("P02"), berg.grandma)
    fill_chairs_as_an_upgrade_does()
    assert points(event) == {"P03": 1, "Åse": 0.5, "P01": 0}
