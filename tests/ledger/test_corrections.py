import re
from datetime import date
from random import Random

import pytest
from django.urls import reverse

from config.runtime.refusal import Refused
from games.athlete.pad import award_medal
from games.bots.selfplay import play_game
from games.ledger.models import Game, Score
from games.ledger.queries import finished_games, sheet_of
from games.ledger.services import corrections, pads, seats
from games.ledger.services.games import close_game, open_game, record_round
from games.ledger.sums import ABSENT, Mark
from tests.support.forms import submit, text_of
from tests.support.households import client_for, person
from tests.support.ledger import DAY, everyone, finished, pad, results, score_round

pytestmark = pytest.mark.usefixtures("adds_up")
ROUNDS = [[0, 23, 10], [41, 0, 20]]
AS_WRITTEN = [("Kari", 41, 3), ("Åse", 23, 1), ("Ola", 30, 2)]


def open_form(player, what, game):
    """Opens a correction's page, and returns the way to send it with some fields changed."""
    client, url = client_for(player), reverse(f"ledger:correct_{what}", args=[game.pk])
    shown = {field.name: field.value() for field in client.get(url).context["form"] if field.value() is not None}
    shown |= {f"initial-{name}": value for name, value in shown.items()}
    return lambda changes: client.post(url, shown | {"reason": "Miscounted"} | changes, follow=True)


def correction_page(client, what, game):
    return client.get(reverse(f"ledger:correct_{what}", args=[game.pk]))


def save(client, page, **typed):
    return submit(client, page, "Save the correction", follow=True, reason="Miscounted", **typed)


def correct(client, what, game, **typed):
    return save(client, correction_page(client, what, game), **typed)


def medal_game(home, winners, **details):
    return finished(home, [[int(seat == won) for seat in range(3)] for won in winners], kind="athlete", **details)


def test_a_corrected_score_shows_what_changed_and_can_be_undone(berg):
    game = finished(berg, ROUNDS)
    send = open_form(berg.adult, "scores", game)
    assert "required" in send({"1-1": "33", "reason": ""}).text
    assert "or a dash" in send({"1-1": ""}).text
    assert "is not a number" in send({"1-1": "3o"}).text
    assert "Nothing was changed" in send({}).text
    page = send({"1-1": "23+10"}).text
    assert all(part in page for part in ("<del>23</del> → <b>33</b>", "<q>Miscounted</q>", "Kari ·"))
    assert results(game) == [("Kari", 41, 3), ("Åse", 33, 2), ("Ola", 30, 1)]
    undo = {"amendment": game.amendments.last().pk}
    assert client_for(berg.child).post(reverse("ledger:undo", args=[game.pk]), undo).status_code == 403
    for _double_tap in range(2):
        client_for(berg.grandma).post(reverse("ledger:undo", args=[game.pk]), undo)
    assert (results(game), Score.objects.count()) == (AS_WRITTEN, 8)


def test_two_adults_correct_different_scores_at_once(berg):
    game = finished(berg, ROUNDS)
    first, second = (open_form(player, "scores", game) for player in (berg.adult, berg.grandma))
    first({"1-1": "24"})
    second({"2-2": "-"})
    assert sheet_of(game).scores == [[0, 24, 10], [41, 0, None]]


def test_medals_totals_and_places_are_corrected_too(berg):
    medals = finished(berg, [[1, 0, 0], [1, 0, 0]], kind="athlete")
    client = client_for(berg.adult)
    submit(client, correct(client, "scores", medals, **{"medal-2": "2"}), "Yes, save it")
    assert sheet_of(medals).scores == [[1, 0, 0], [0, 0, 1]]
    bare = finished(berg, totals=[10, 20, 30], places=[1, 2, 3])
    open_form(berg.adult, "scores", bare)({"total-0": "", "place-0": "3", "place-2": "1"})
    assert results(bare) == [("Kari", None, 3), ("Åse", 20, 2), ("Ola", 30, 1)]


def test_changing_the_players_keeps_the_scores(berg, lund):
    game, uncle = finished(berg, ROUNDS), person(berg.family, "Bjørn")
    send = open_form(berg.adult, "players", game)
    assert "only one seat" in send({"seat-0": berg.child.pk}).text
    assert "valid choice" in send({"seat-0": lund.child.pk}).text
    assert "at least two" in send({"seat-0": "", "seat-1": ""}).text
    assert results(game) == AS_WRITTEN
    send({"seat-0": berg.child.pk, "seat-1": berg.adult.pk, "seat-2": uncle.pk})
    assert results(game) == [("Ola", 41, 3), ("Kari", 23, 1), ("Bjørn", 30, 2)]
    open_form(berg.adult, "players", game)({"seat-1": "", "added": berg.grandma.pk})
    assert results(game) == [("Ola", 41, 2), ("Bjørn", 30, 1), ("Åse", None, None)]


def test_a_new_date_moves_the_game_in_play_order(berg):
    first, second = finished(berg, ROUNDS), finished(berg, ROUNDS)
    page = open_form(berg.adult, "date", second)({"day": "1995-07-01", "year_only": "on"}).text
    assert "2025</del> → <b>1995</b>" in page
    assert list(finished_games(berg.family)) == [second, first]


def test_a_correction_that_was_built_on_cannot_be_undone_first(berg):
    game, signed = finished(berg, ROUNDS), {"by": berg.adult, "reason": "Typo"}
    uncle, aunt = person(berg.family, "Bjørn"), person(berg.family, "Liv")
    for change, values in (
        (lambda value: corrections.correct_scores(game, {(1, 1): Mark(value)}, **signed), (24, 25)),
        (lambda day: corrections.correct_date(game, day, **signed), (date(2001, 1, 1), date(2002, 1, 1))),
        (lambda player: seats.replace_participant(game, 0, player, **signed), (uncle, aunt)),
    ):
        earlier, later = map(change, values)
        with pytest.raises(Refused, match="changed again"):
            corrections.undo(earlier, **signed)
        corrections.undo(later, **signed)
        corrections.undo(earlier, **signed)
    assert (results(game), game.played_on) == (AS_WRITTEN, DAY)


@pytest.mark.parametrize("seed", range(4))
def test_undoing_any_corrections_in_reverse_restores_the_game(berg, seed):
    random, game, signed = Random(seed), finished(berg, ROUNDS), {"by": berg.adult, "reason": "Why not"}
    players = [*everyone(berg), person(berg.family, "Bjørn"), person(berg.family, "Liv")]
    changes = [
        lambda seat: corrections.correct_scores(game, {(seat, 2): random.choice([Mark(7), Mark(9), ABSENT])}, **signed),
        lambda seat: corrections.correct_date(game, date(2000 + seat, 1, 1), **signed),
        lambda seat: corrections.void_game(game, **signed),
        lambda seat: seats.replace_participant(game, seat, random.choice(players), **signed),
        lambda seat: seats.add_participant(game, random.choice(players), **signed),
        lambda seat: seats.remove_participant(game, seat, **signed),
    ]
    made = []
    while len(made) < 8:
        before = (results(game), game.facts)
        try:
            made.append((random.choice(changes)(random.choice(sheet_of(game).participants).seat), before))
        except Refused:
            assert (results(game), game.facts) == before
    for amendment, before in reversed(made):
        corrections.undo(amendment, **signed)
        assert (results(game), game.facts) == before


def test_voiding_many_games_touches_only_the_familys_own(berg, lund):
    own, theirs = finished(berg, ROUNDS), finished(lund, ROUNDS)
    assert corrections.void_games(berg.family, [own.pk, theirs.pk], by=berg.adult, reason="Wrong file") == 1
    assert list(Game.objects.order_by("pk").values_list("status", flat=True)) == ["voided", "finished"]
    corrections.undo(own.amendments.last(), by=berg.adult)
    assert list(finished_games(berg.family)) == [own]


def test_an_organiser_settles_a_game_by_totals_or_places(berg):
    game = pad(berg)
    score_round(game, 1, 0, 5, 9)
    corrections.enter_totals(game, [300, 200, 100], by=berg.adult)
    assert (game.status, results(game)) == ("finished", [("Kari", 300, 3), ("Åse", 200, 2), ("Ola", 100, 1)])
    corrections.enter_places(game, [1, 1, None], by=berg.adult, reason="Ola was not entered")
    assert results(game) == [("Kari", 300, 1), ("Åse", 200, 1), ("Ola", 100, None)]


def test_a_game_at_its_table_is_not_corrected(berg):
    game = open_game(berg.family, "athlete", [berg.adult, "easy"], source="live", options={})
    with pytest.raises(Refused, match="at its table"):
        corrections.void_game(game, by=berg.adult, reason="Bored")


def test_a_game_known_by_its_year_is_given_its_day(berg):
    game, client = finished(berg, ROUNDS, played_on=date(1998, 1, 1), year_only=True), client_for(berg.adult)
    assert "Nothing was changed" in text_of(correct(client, "date", game, day="1998-07-04", year_only="on"))
    page = text_of(correct(client, "date", game, day="1998-07-04"))
    game.refresh_from_db()
    assert (game.played_on, game.year_only) == (date(1998, 7, 4), False)
    assert "1998 → 1998" not in page
    assert f"in the score book of {berg.family}" in page


@pytest.mark.parametrize(
    ("given", "typed", "question"),
    [
        ({"totals": [300, 200, 100]}, {"total-0": "-400"}, "below zero"),
        ({"rounds": ROUNDS}, {"1-1": "230"}, "more than the cards dealt"),
        ({"rounds": ROUNDS}, {"1-1": "-4"}, "as little as -4"),
        ({"rounds": ROUNDS}, {"1-1": "0"}, "Kari already went out"),
        ({"rounds": ROUNDS}, {"1-0": "5"}, "Nobody went out"),
        ({"kind": "athlete", "totals": [5, 4, 2]}, {"total-1": "5"}, "one player has 5 medals"),
    ],
)
def test_a_correction_gets_the_pads_questions(berg, given, typed, question):
    game, client = finished(berg, **given), client_for(berg.adult)
    before = results(game)
    asked = correct(client, "scores", game, **typed)
    assert question in text_of(asked)
    assert results(game) == before
    submit(client, asked, "Yes, save it")
    assert results(game) != before


def test_a_yes_covers_only_what_was_asked_about(berg):
    game, client = finished(berg, totals=[300, 200, 100]), client_for(berg.adult)
    asked = correct(client, "scores", game, **{"total-0": "-400"})
    assert "below zero" in text_of(submit(client, asked, "Yes, save it", **{"total-0": "-4000"}))
    assert results(game)[0] == ("Kari", 300, 3)


def test_moving_who_went_out_needs_no_question(berg):
    game = finished(berg, ROUNDS)
    correct(client_for(berg.adult), "scores", game, **{"1-0": "23", "1-1": "0"})
    assert sheet_of(game).scores[0] == [23, 0, 10]


def test_nobody_corrects_over_a_correction_that_they_have_not_seen(berg):
    game, client = finished(berg, ROUNDS), client_for(berg.adult)
    page = correction_page(client, "scores", game)
    correct(client_for(berg.grandma), "scores", game, **{"1-1": "24"})
    asked = save(client, page, **{"1-1": "25"})
    assert "Someone else has just corrected “Åse, 1”" in text_of(asked)
    submit(client, asked, "Yes, save it")
    assert sheet_of(game).scores[0] == [0, 25, 10]


def test_an_old_page_of_players_leaves_later_corrections_alone(berg):
    game, client = finished(berg, ROUNDS), client_for(berg.adult)
    uncle, aunt, cousin = (person(berg.family, name) for name in ("Bjørn", "Liv", "Per"))
    page = correction_page(client, "players", game)
    correct(client_for(berg.grandma), "players", game, added=cousin.pk, **{"seat-0": uncle.pk})
    save(client, page, **{"seat-2": aunt.pk})
    assert [name for name, _total, _place in results(game)] == ["Bjørn", "Åse", "Liv", "Per"]


def test_a_missed_medal_makes_a_short_game_whole(berg):
    game, client = medal_game(berg, [0, 1, 2], options={"medals": 2}, short=True), client_for(berg.adult)
    page = correct(client, "scores", game, **{"medal-4": "1"})
    game.refresh_from_db()
    assert (game.short, results(game)) == (False, [("Kari", 1, 2), ("Åse", 2, 1), ("Ola", 1, 2)])
    submit(client, page, "Undo")
    game.refresh_from_db()
    assert (game.short, len(sheet_of(game).rows)) == (True, 3)


def test_a_corrected_medal_is_told_as_who_lost_and_won_it(berg):
    game, client = medal_game(berg, [0, 1, 0], options={"medals": 2}), client_for(berg.adult)
    page = correct(client, "scores", game, **{"medal-3": "2", "medal-4": "0"})
    told = ["Medal 3: Kari → Ola", "Medal 4: Nobody → Kari"]
    assert re.findall(r"Medal \d: \w+ → \w+", text_of(page)) == told
    assert text_of(page).count("→") == len(told)
    submit(client, page, "Undo")
    undone = text_of(client.get(game.get_absolute_url()))
    assert "Medal 3: Ola → Kari Medal 4: Kari → Nobody" in undone


def test_a_missed_medal_in_a_live_game_passes_the_audit(berg):
    record = play_game("athlete", ["easy", "easy"], 1, options={"medals": 1})
    game = open_game(berg.family, "athlete", [berg.adult, berg.child], source="live", options=record.options)
    [scores] = record.replay().scores
    record_round(game, 1, scores, contract=None, out=scores.index(1))
    close_game(game, record=record.to_json())
    client = client_for(berg.adult)
    submit(client, correct(client, "scores", game, **{"medal-2": scores.index(0)}), "Yes, save it")
    assert results(game) == [("Kari", 1, 1), ("Ola", 1, 1)]


def test_four_four_two_is_never_a_whole_game(berg):
    corrected, settled = medal_game(berg, [0, 1] * 4 + [2, 2, 0]), pad(berg, "athlete")
    client = client_for(berg.adult)
    asked = correct(client, "scores", corrected, **{"medal-11": ""})
    assert "marked as a short game" in text_of(asked)
    submit(client, asked, "Yes, save it")
    corrections.enter_totals(settled, [4, 4, 2], by=berg.adult)
    assert list(Game.objects.values_list("status", "short")) == [("finished", True)] * 2


def test_a_pad_goes_on_past_a_medal_that_was_taken_away(berg):
    game, client = pad(berg, "athlete", medals=2), client_for(berg.adult)
    for number, seat in ((1, 0), (2, 0)):
        award_medal(game, number, seat, by=berg.adult)
    pads.finish_pad(game, by=berg.adult)
    page = submit(client, correct(client, "scores", game, **{"medal-1": ""}), "Yes, save it", follow=True)
    assert 'data-winners=",0"' in submit(client, page, "Resume the game", follow=True).text
    award_medal(game, 3, 1, by=berg.adult)
    assert sheet_of(game).scores == [[1, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_an_impossible_date_is_refused(berg, day):
    client = client_for(berg.adult)
    corrected = correct(client, "date", finished(berg, ROUNDS), day=day)
    players = [player.pk for player in everyone(berg)]
    opened = submit(client, reverse("ledger:new_pad"), "Open the score pad", players=players, played_on=day)
    assert all("from 1900 up to today" in text_of(page) for page in (corrected, opened))


def test_a_huge_id_is_nobody(berg):
    game, client, huge = finished(berg, ROUNDS), client_for(berg.adult), int("9" * 25)
    assert "valid choice" in text_of(correct(client, "players", game, added=huge, **{"seat-0": huge}))
    assert "valid choice" in text_of(submit(client, reverse("ledger:new_pad"), "Open the score pad", players=huge))
    for name in ("ledger:game", "ledger:pad", "ledger:player", "ledger:head_to_head", "sheets:preview"):
        assert client.get(reverse(name, args=[huge])).status_code == 404
    assert client.get(reverse("ledger:head_to_head", args=[berg.child.pk]), {"rival": huge}).status_code == 404
    for query in ({"player": huge}, {"year": huge}, {"year": 1}, {"year": 9999}, {"page": huge}):
        assert client.get(reverse("ledger:history"), query).status_code == 200
    for kind, field in (("athlete", "value"), ("kort-og-lang", "seat")):
        entry = {"number": 1, "value": 5, field: huge}
        assert client.post(reverse("ledger:enter", args=[pad(berg, kind).pk]), entry).status_code == 422
