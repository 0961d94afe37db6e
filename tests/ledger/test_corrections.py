from datetime import date
from random import Random

import pytest
from django.urls import reverse

from games.ledger.errors import LedgerError
from games.ledger.models import Game, Score
from games.ledger.queries import finished_games, sheet_of
from games.ledger.services import corrections, seats
from games.ledger.services.games import open_game
from games.ledger.sheet import ABSENT, Mark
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
    open_form(berg.adult, "scores", medals)({"medal-2": "2"})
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
        with pytest.raises(LedgerError, match="changed again"):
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
        except LedgerError:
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
    with pytest.raises(LedgerError, match="at its table"):
        corrections.void_game(game, by=berg.adult, reason="Bored")
