"""The organiser's side, through the admin's own requests."""

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from games.ledger.models import Game
from games.tournaments.admin.urls import ROUTES
from games.tournaments.models import Round, Tournament
from games.tournaments.queries import Step
from games.tournaments.services import matches
from tests.support.forms import submit, text_of
from tests.support.households import client_for
from tests.tournaments.events import Event, by_strength, in_seat_order, names

ADD, LIST = (reverse(f"admin:tournaments_tournament_{name}") for name in ("add", "changelist"))


def settings(family, **changes):
    return {
        "name": "Easter",
        "family": family.pk,
        "kind": "athlete",
        "medals": 3,
        "format": "rounds",
        "table_size": 4,
        "round_count": 3,
        "advance": 2,
        "final_size": 4,
        "scheme": "share",
        **changes,
    }


def post(client, url, **data):
    return client.post(url, data, follow=True).text


def totals(table, given):
    return {"game": table.match.game_id, **{f"total_{entrant}": total for entrant, total in given.items()}}


def test_the_form_saves_house_rules_and_ordered_tie_breaks(organiser, berg):
    berg.family.house_rules = {"kort-og-lang": {"joker_points": 37}}
    berg.family.save()
    assert 'value="37"' in organiser.get(ADD).text
    order = {"tie_breaks_0": "margin", "tie_breaks_2": "lot", "tie_breaks_3": "margin"}
    answer = organiser.post(ADD, settings(berg.family, joker_points="belongs to the other game", **order))
    tournament = Tournament.objects.get()
    assert answer.url == tournament.desk_url
    assert (tournament.options, tournament.tie_breaks) == ({"medals": 3}, ["margin", "lot"])
    assert (tournament.hints, tournament.stand_ins) == (False, False)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"table_size": 6}, "Athlete of the Year is played by 2 to 5 players at a table."),
        ({"format": "knockout", "advance": 5}, "a table seats only 4"),
        ({"format": "final", "expected": 3}, "More would go on to the final than there are entrants."),
        ({"medals": 9}, "Select a valid choice"),
        ({"kind": "kort-og-lang"}, "This field is required"),
        ({"table_size": "", "format": "knockout"}, "This field is required"),
    ],
)
def test_the_form_and_its_forecast_refuse_with_the_reason(organiser, berg, changes, reason):
    assert reason in post(organiser, ADD, **settings(berg.family, **changes))
    assert reason in post(
        organiser, reverse("admin:tournaments_tournament_forecast"), **settings(berg.family, **changes)
    )
    assert not Tournament.objects.exists()


def test_the_form_shows_the_likely_length(organiser, berg):
    page = post(
        organiser, reverse("admin:tournaments_tournament_forecast"), **settings(berg.family, name="", expected=13)
    )
    assert "About 1 h 10 min with 13 entrants" in page
    assert "3 rounds at 1 table of 4 and 3 tables of 3" in page


def test_what_has_been_played_by_stays_fixed(organiser, berg):
    event = Event(berg.family, 4)
    event.play_round()
    event.play_round()
    event.draw()
    rules = {"rounds": [1], "jokers": 3, "knock_penalty": 1, "joker_points": 20}
    assert "Round 2 has already been" in post(
        organiser, event.url("change"), **settings(berg.family, round_count=1, **rules)
    )
    post(organiser, event.url("change"), **settings(berg.family, format="knockout", round_count=2, **rules))
    saved = Tournament.objects.get()
    assert (saved.kind, saved.format, event.step, event.progress.draft) == ("kort-og-lang", "rounds", Step.FINISH, None)
    assert set(Game.objects.values_list("occasion", flat=True)) == {"Easter"}
    assert "Easter cannot be deleted: a round has been published" in post(organiser, event.url("delete"), post="yes")


def test_only_a_tournament_with_nothing_published_can_be_deleted(organiser, berg):
    started, drawn = Event(berg.family, 3), Event(berg.family, 3)
    started.open_round()
    drawn.draw()
    refused, asked = (
        submit(organiser, LIST, "Go", action="delete_selected", _selected_action=event.tournament.pk, follow=True)
        for event in (started, drawn)
    )
    assert ("its games are in the score book" in refused.text, "permission" in text_of(refused)) == (True, False)
    assert "Club night · Berg" in text_of(asked)
    submit(organiser, asked, "Yes")
    assert Tournament.objects.get() == started.tournament


def test_an_organiser_reaches_nothing_of_another_family(organiser, berg, lund):
    theirs, ours = Event(lund.family, 4, name="Lund cup", players=[lund.child]), Event(berg.family, 4)
    parts = {"round_id": theirs.open_round(), "match_id": theirs.tables[0].match, "entrant_id": theirs.entrant("P01")}
    for name, (route, _) in ROUTES.items():
        objects = [part for argument, part in parts.items() if argument in route]
        for request in (organiser.get, organiser.post):
            assert request(theirs.url(name, *objects)).status_code == 404, name
            if objects:
                assert request(ours.url(name, *objects)).url == ours.tournament.desk_url, name
        assert client_for(berg.grandma).post(ours.url(name, *objects)).status_code == 403
    assert (LogEntry.objects.count(), theirs.step) == (0, Step.WAIT)
    for url in (LIST, ADD, ours.url("entrants"), ours.url("substitute", ours.entrant("P01"))):
        page = organiser.get(url).text
        assert "Lund" not in page
        assert "Elsa" not in page
    assert "Select a valid choice" in post(organiser, ours.url("entrants"), players=[lund.adult.pk])
    post(organiser, ADD, **settings(lund.family))
    assert Tournament.objects.count() == 2


def test_the_sites_admin_runs_a_desk_without_being_in_the_family(berg):
    event, client = Event(berg.family, 4), Client()
    client.force_login(User.objects.create_superuser("root"), backend="accounts.backends.NameBackend")
    event.open_round()
    table = event.tables[0]
    assert "The next round can be drawn" in post(
        client, event.url("result", table.match), **totals(table, by_strength(table))
    )


def test_the_list_searches_filters_and_copies_after_a_preview(organiser, berg):
    done = Event(berg.family, 3, name="Easter", players=[berg.child], round_count=1, time_limit=9)
    done.play_out()
    Event(berg.family, 4, name="Midsummer")
    for query in ({"q": "ola"}, {"state": "finished"}):
        found = organiser.get(LIST, query).context["cl"].result_list
        assert [(tournament.name, tournament.entrant_count) for tournament in found] == [("Easter", 3)]
    action = {"action": "copy", "_selected_action": done.tournament.pk}
    assert "3 entrants" in post(organiser, LIST, **action)
    assert Tournament.objects.count() == 2
    post(organiser, LIST, confirmed="yes", **action)
    copy = Tournament.objects.get(name="Easter, again")
    assert (copy.entrants.count(), copy.time_limit, copy.finished_at, copy.rounds.count()) == (3, 9, None, 0)


def test_a_double_click_draws_and_publishes_once(organiser, berg):
    event = Event(berg.family, 8)
    assert "the seating is drawn" in post(organiser, event.url("draw"), number=1)
    assert "already been drawn" in post(organiser, event.url("draw"), number=1)
    draft = event.url("draft", Round.objects.get())
    assert "Tick exactly two" in post(organiser, draft, do="swap", version=0)
    organiser.post(event.url("modes", Round.objects.get()), {"version": 0, "online": [1]})
    assert [table.match.online for table in event.progress.draft.tables] == [True, False]
    assert "its tables are open" in post(organiser, draft, do="publish", version=0, online=[2])
    assert "already published" in post(organiser, draft, do="publish", version=0)
    assert [table.match.game.source for table in event.tables] == ["pad", "live"]
    assert (Game.objects.count(), LogEntry.objects.count()) == (2, 3)


@pytest.mark.parametrize("by_lot", [False, True])
def test_a_tie_at_the_cut_is_settled_by_choice_or_by_lot(organiser, berg, by_lot):
    event = Event(berg.family, 4, format="final", round_count=1, final_size=2)
    event.open_round()
    table = event.tables[0]
    matches.enter_result(table.match, in_seat_order(table, 0, 5, 5, 5))
    level = [seat.entrant.pk for seat in table.seats[1:]]
    assert "1 of these goes on" in organiser.get(event.url("draw")).text
    assert "Tick exactly 1" in post(organiser, event.url("draw"), number=2, tie_0=level[:2])
    page = post(organiser, event.url("draw"), number=2, **({"lots": "yes"} if by_lot else {"tie_0": level[2]}))
    [chosen] = event.progress.named(event.progress.draft.seats.keys() & level)
    assert f"{'The lot' if by_lot else 'The organiser'} let {chosen} go on" in page
    assert by_lot or chosen.pk == level[2]


def test_a_correction_is_previewed_before_anything_changes(organiser, berg):
    event = Event(berg.family, 4, format="final", round_count=1, final_size=3)
    event.play_round()
    table = event.tables[0]
    event.open_round()
    url = event.url("correct", table.match)
    data = totals(table, by_strength(table) | {event.entrant("P04").pk: 25}) | {"reason": "Added up wrong"}
    warning = "P04 would have gone on, not P03"
    assert warning in post(organiser, url, **data)
    assert (event.standings["P04"].points, LogEntry.objects.count()) == (0, 0)
    assert warning in post(organiser, url, confirmed="yes", **data)
    assert event.standings["P04"].points * 3 == 1
    assert table.match.game.amendments.filter(reason="Added up wrong", author__player=berg.adult).exists()
    assert "Nothing was changed" in post(organiser, url, confirmed="yes", **data)
    assert warning not in post(organiser, event.url("let_stand", event.progress.current.round))


def test_every_event_of_the_night_has_its_page_and_is_logged(organiser, berg):
    event = Event(berg.family, 8, round_count=2)
    round = event.open_round()
    leaver, other = (table.seats[0].entrant for table in event.tables)

    def act(name, /, *objects, **data):
        assert organiser.get(event.url(name, *objects), follow=True).status_code == 200
        if objects and name in ("restart", "stop"):
            data["game"] = next(table.match.game_id for table in event.tables if table.match == objects[0])
        assert organiser.post(event.url(name, *objects), data).url == event.tournament.desk_url

    act("withdraw", leaver, leaves_table="on")
    assert event.tables[0].match.game.participants.count() == 3
    act("rejoin", leaver)
    act("take_back", round)
    act("draft", round, do="publish", version=1)
    act("substitute", other, name="Tor")
    first, second = (table.match for table in event.tables)
    act("restart", first, absent=[leaver.pk])
    act("stop", first, do="abandon")
    act("stop", first, do="share")
    act("stop", second, do="share")
    act("link", change="close")
    act("finish")
    act("reopen")
    assert (LogEntry.objects.filter(user=berg.adult.user).count(), event.step) == (12, Step.DRAW)
    assert f"Tor has taken over from {other}" in organiser.get(event.url("history")).text
    Player.objects.filter(name="Tor").update(name="Somebody")
    assert "Tor " not in organiser.get(event.url("history")).text


@pytest.mark.parametrize(("kind", "line"), [("athlete", "Medal 5"), ("kort-og-lang", "Deal 16 cards")])
def test_score_sheets_are_printed_for_the_tables_with_real_cards(organiser, berg, kind, line):
    event = Event(berg.family, 8, kind=kind)
    round = event.open_round(online=[2])
    sheets, seating = (organiser.get(event.url(name, round)).text for name in ("sheets", "seating"))
    paper, online = map(names, event.tables)
    assert sheets.count(line) == 1
    assert [f">{name}<" in sheets for name in paper + online] == [True] * 4 + [False] * 4
    assert [seating.count(f">{name}<") for name in paper + online] == [2] * 8


def test_saving_is_confirmed_in_a_whole_sentence(organiser):
    organiser.defaults["HTTP_ACCEPT_LANGUAGE"] = "nb"
    page = submit(organiser, ADD, "Lagre", name="Julecup", follow=True)
    assert "Turneringen «Julecup» er opprettet." in text_of(page)
    change = reverse("admin:tournaments_tournament_change", args=[Tournament.objects.get().pk])
    page = submit(organiser, change, "Lagre", follow=True)
    assert "Innstillingene for «Julecup» er lagret." in text_of(page)
    assert page.wsgi_request.path == Tournament.objects.get().desk_url
