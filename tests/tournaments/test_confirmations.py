"""The desk saves what its page showed, and says so when it cannot."""

import pytest
from django.urls import reverse

from config.runtime.once import KEY_FIELD
from games.ledger.models import Game
from games.ledger.services.games import record_round
from games.tournaments.models import Tournament
from games.tournaments.queries import Step
from games.tournaments.queries.advancing import upsets
from games.tournaments.services import drawing, entries, matches
from tests.support.forms import form_on, submit, text_of
from tests.tournaments.events import Event, by_strength, in_seat_order

ADD = reverse("admin:tournaments_tournament_add")
CHANGED = "This has changed since the page was shown"


def typed(totals):
    return {f"total_{entrant}": total for entrant, total in totals.items()}


def stored_totals(event):
    return [seat.total for seat in event.tables[0].seats]


def test_a_new_tournament_has_the_four_tie_breaks_and_a_stored_one_keeps_its_own(organiser, berg):
    submit(organiser, ADD, "Save", name="Easter")
    assert Tournament.objects.get().tie_breaks == ["wins", "head_to_head", "opponents", "margin"]
    stored = Event(berg.family, 3, tie_breaks=[])
    submit(organiser, stored.url("change"), "Save", name="Renamed")
    assert Tournament.objects.get(name="Renamed").tie_breaks == []


def test_only_the_totals_that_were_previewed_are_saved(organiser, berg):
    event = Event(berg.family, 3)
    event.open_round()
    table = event.tables[0]
    matches.enter_result(table.match, in_seat_order(table, 10, 20, 30))
    first, second = (typed(in_seat_order(table, total, 20, 30)) for total in (25, 99))
    preview = submit(organiser, event.url("correct", table.match), "Preview", reason="Misread", **first)
    assert "10 → 25" in text_of(preview)
    again = submit(organiser, preview, "Save the correction", **second)
    assert ("Nothing is saved yet" in again.text, "10 → 99" in text_of(again)) == (True, True)
    assert stored_totals(event) == [10, 20, 30]
    submit(organiser, again, "Save the correction")
    assert stored_totals(event) == [99, 20, 30]


def test_a_correction_does_not_overwrite_one_made_since_its_preview(organiser, berg):
    event = Event(berg.family, 3)
    event.play_round()
    table = event.tables[0]
    mine = typed(in_seat_order(table, 1, 2, 3))
    preview = submit(organiser, event.url("correct", table.match), "Preview", reason="Misread", **mine)
    matches.correct_result(table.match, in_seat_order(table, 7, 8, 9), "Another organiser")
    assert CHANGED in submit(organiser, preview, "Save the correction").text
    assert stored_totals(event) == [7, 8, 9]


def test_results_and_corrections_ask_the_pads_questions(organiser, berg):
    event = Event(berg.family, 3, kind="athlete")
    event.open_round()
    table, question = event.tables[0], "A whole game ends when one player has 5 medals"
    page = organiser.get(event.url("result", table.match))
    for totals, words in (((-400, 5, 2), "greater than or equal to 0"), ((4, 4, 2), question), ((5, 5, 2), question)):
        page = submit(organiser, page, "Save the result", **typed(in_seat_order(table, *totals)))
        assert (words in page.text, event.step) == (True, Step.WAIT)
    submit(organiser, page, "Save the result")
    assert stored_totals(event) == [5, 5, 2]

    short = typed(in_seat_order(table, 4, 4, 2))
    preview = submit(organiser, event.url("correct", table.match), "Preview", reason="Misread", **short)
    assert question in preview.text
    submit(organiser, preview, "Save the correction")
    assert stored_totals(event) == [4, 4, 2]


@pytest.mark.parametrize("button", ["Publish the round", "Discard the draw"])
@pytest.mark.parametrize("change", ["swap", "substitute", "redraw"])
def test_a_draft_that_changed_in_another_tab_is_left_alone(organiser, berg, button, change):
    event = Event(berg.family, 4)
    round = event.draw()
    desk = organiser.get(event.tournament.desk_url)
    {
        "swap": lambda: drawing.swap_seats(round, 0, event.entrant("P01").pk, event.entrant("P02").pk),
        "substitute": lambda: entries.substitute(event.entrant("P01"), berg.grandma),
        "redraw": event.draw,
    }[change]()
    assert "changed a moment ago" in submit(organiser, desk, button, follow=True).text
    assert event.step == Step.PUBLISH


def test_only_the_winner_who_was_shown_is_crowned(organiser, berg):
    event = Event(berg.family, 3, round_count=1)
    event.play_round()
    page = organiser.get(event.url("finish"))
    assert "Berg · Club night" in text_of(page)
    matches.correct_result(event.tables[0].match, by_strength(event.tables[0], upside_down=True), "Upside down")
    again = submit(organiser, page, "Crown the winner")
    assert (CHANGED in again.text, event.step) == (True, Step.FINISH)
    assert "P03 has won" in submit(organiser, again, "Crown the winner", follow=True).text


@pytest.mark.parametrize(("action", "button"), [("restart", "Start the table again"), ("stop", "Share the points")])
def test_scores_that_the_page_did_not_show_are_not_thrown_away(organiser, berg, action, button):
    event = Event(berg.family, 3)
    event.open_round()
    page = organiser.get(event.url(action, event.tables[0].match))
    record_round(event.tables[0].match.game, 1, [20, 0, 5], contract=1, out=1)
    assert CHANGED in submit(organiser, page, button).text
    assert Game.objects.get().status == "open"


def test_a_substitute_is_not_withdrawn_in_anothers_name(organiser, berg):
    event = Event(berg.family, 3)
    page = organiser.get(event.url("withdraw", event.entrant("P01")))
    entries.substitute(event.entrant("P01"), berg.grandma)
    assert "Withdraw Åse" in text_of(submit(organiser, page, "Withdraw"))
    assert event.entrant("Åse").is_active


def test_only_the_upset_that_was_shown_is_let_stand(organiser, berg):
    event = Event(berg.family, 4, format="final", round_count=1, final_size=2)
    event.play_round()
    table = event.tables[0]
    event.open_round()
    matches.correct_result(table.match, by_strength(table) | {event.entrant("P03").pk: 15}, "Misread")
    desk = organiser.get(event.tournament.desk_url)
    matches.correct_result(table.match, by_strength(table, upside_down=True), "Upside down")
    desk = submit(organiser, desk, "Let it stand", follow=True)
    assert upsets(event.progress)
    submit(organiser, desk, "Let it stand")
    assert not upsets(event.progress)


@pytest.mark.parametrize("moment", ["0001-01-01", "0001-01-01T00:00+14:00", "9999-12-31T23:59"])
def test_a_start_outside_the_calendar_is_refused(organiser, moment):
    assert "Choose a year from 1900 to 2199" in submit(organiser, ADD, "Save", name="Easter", starts_at=moment).text


def test_no_field_at_the_desk_breaks_on_an_absurd_value(organiser, berg):
    event, drawn = Event(berg.family, 6, table_size=3), Event(berg.family, 3)
    event.open_round()
    event.score(event.tables[0])
    drawn.draw()
    played, playing = (table.match for table in event.tables)
    forms = [
        (event.url("entrants"), "Add entrants", {"players": "", "names": ""}),
        (event.url("substitute", event.entrant("P01")), "Put the substitute in", {}),
        (event.url("correct", played), "Preview", {"reason": "Misread"}),
        (event.url("restart", playing), "Start the table again", {"absent": "0"}),
        (drawn.tournament.desk_url, "Swap the two", {"swap": "", "online": ""}),
        (drawn.tournament.desk_url, "Draw again", {"number": 2}),
        (ADD, "Save", {"name": "Easter"}),
    ]
    for url, button, extra in forms:
        form = form_on(organiser.get(url), button)
        fields = {name: value for name, value in (form.fields | extra).items() if name != KEY_FIELD}
        for name in fields:
            for absurd in ("9" * 25, "-1\0"):
                assert organiser.post(form.action, fields | {name: absurd}).status_code < 500
                if url == ADD:
                    forecast = reverse("admin:tournaments_tournament_forecast")
                    assert organiser.post(forecast, fields | {name: absurd}).status_code < 500
