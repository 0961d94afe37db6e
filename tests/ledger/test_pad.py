from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts.models import Role
from config.runtime.refusal import Refused
from games import catalog
from games.athlete.pad import award_medal
from games.ledger.models import Game, Score
from games.ledger.pad import Pad
from games.ledger.queries import revision, sheet_of
from games.ledger.questions import Question
from games.ledger.scoring_side import Scoring
from games.ledger.services.games import Occasion, close_game
from games.ledger.services.pads import finish_pad, join, leave, resume_pad
from games.ledger.services.scorekeeping import enter_score
from games.ledger.sheets.reading.importing import Importing
from games.ledger.sums import EMPTY, Mark
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for, person
from tests.support.ledger import everyone, pad, results, score_round

pytestmark = pytest.mark.usefixtures("monkeypatch", "adds_up")  # a game added by a test is still there for the audit


def post(player, name, game, **data):
    return client_for(player).post(reverse(f"ledger:{name}", args=[game.pk]), data)


def cup(minutes=None):
    return Occasion("Easter cup", "/cup/", None if minutes is None else timezone.now() + timedelta(minutes=minutes))


def test_a_pad_seats_the_players_in_the_order_chosen(berg, lund):
    client, url = client_for(berg.child), reverse("ledger:new_pad") + "?kind=athlete"
    assert "Choose 2 to 5 players" in client.post(url, {"players": [berg.child.pk] * 2, "rules-medals": 3}).text
    assert client.post(url, {"players": [berg.child.pk, lund.child.pk], "rules-medals": 3}).status_code == 200
    answer = client.post(url, {"players": [berg.child.pk, berg.adult.pk], "rules-medals": 3})
    game = Game.objects.get()
    assert answer.url == reverse("ledger:pad", args=[game.pk])
    assert (game.options, results(game)) == ({"medals": 3}, [("Ola", None, None), ("Kari", None, None)])


def test_only_finished_rounds_count_and_an_early_end_is_short(berg):
    game = pad(berg)
    with pytest.raises(Refused):
        finish_pad(game, by=berg.child)
    score_round(game, 1, 0, "15+10+4", 7)
    score_round(game, 2, 50, 0)
    finish_pad(game, by=berg.child)
    assert (game.short, results(game)) == (True, [("Kari", 0, 1), ("Åse", 29, 3), ("Ola", 7, 2)])
    assert "ended early by Ola" in client_for(berg.adult).get(reverse("ledger:history")).text
    assert post(berg.child, "enter", game, number=2, seat=2, value="5").status_code == 422
    assert post(berg.child, "enter", game, number=2, seat=0, value="50").status_code == 204  # a resend


def test_a_child_retypes_a_score_and_both_entries_stay(berg):
    game = pad(berg)
    score_round(game, 1, 0, 29, 7)
    before = revision(berg.family.pk)
    assert post(berg.child, "enter", game, number=1, seat=1, value="19", seen="29").status_code == 204
    assert [entry.value for entry in Score.objects.filter(participant__seat=1).order_by("pk")] == [29, 19]
    assert revision(berg.family.pk) > before


def test_nobody_overwrites_what_they_have_not_seen(berg):
    game = pad(berg)
    for _resent in range(2):
        assert post(berg.adult, "enter", game, number=1, seat=1, value="20+3").status_code == 204
    assert Score.objects.count() == 1
    question = post(berg.child, "enter", game, number=1, seat=1, value="25").json()
    assert question["text"] == "Kari has just written 23 for Åse in round 1. Which is right?"
    post(berg.adult, "enter", game, number=1, seat=1, value="24", seen="23")
    again = post(berg.child, "enter", game, number=1, seat=1, value="25", confirmed=question["topic"]).json()
    assert post(berg.child, "enter", game, number=1, seat=1, value="25", confirmed=again["topic"]).status_code == 204


def test_entries_at_the_same_moment_all_count_or_are_asked_about(berg, transactional_db):
    game_id = pad(berg).pk

    def enter(seat, value):
        try:
            enter_score(Game.objects.get(pk=game_id), 1, seat, Mark(value), by=berg.child, confirmed=["nobody out"])
        except Question as question:
            return question.topic
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as phones:
        [asked] = filter(None, phones.map(enter, (0, 1, 2, 2), (5, 6, 7, 8)))
    [scores] = sheet_of(Game.objects.get()).scores
    assert (scores[:2], asked) == ([5, 6], f"overwrite {scores[2]}")


@pytest.mark.parametrize(
    ("number", "earlier", "value", "topic"),
    [
        (1, (), 1, "low"),
        (1, (), -5, "low"),
        (12, (), 31, "low"),
        (1, (), 61, "high"),
        (1, (0,), 0, "two out"),
        (1, (5, 9), 4, "nobody out"),
    ],
)
def test_an_odd_entry_gets_a_question_and_then_goes_in(berg, number, earlier, value, topic):
    game, mark = pad(berg), Mark(value, went_out=value == 0)
    score_round(game, number, *earlier)
    with pytest.raises(Question) as asked:
        enter_score(game, number, 2, mark, by=berg.child)
    assert (asked.value.topic, sheet_of(game).row(number).cells[2].mark) == (topic, EMPTY)
    enter_score(game, number, 2, mark, by=berg.child, confirmed=[topic])
    assert sheet_of(game).row(number).cells[2].mark == mark


@pytest.mark.parametrize("entry", [{"value": "ten"}, {"number": 13}, {"number": 0}, {"seat": 3}, {"seat": -1}])
def test_a_bad_entry_gets_a_sentence(berg, entry):
    answer = post(berg.child, "enter", pad(berg), **{"number": 1, "seat": 0, "value": "5"} | entry)
    assert (answer.status_code, Score.objects.count()) == (422, 0)
    assert answer.json()["text"].endswith(".")


def test_nobody_wins_by_going_to_bed_or_coming_late(berg):
    game, late = pad(berg, rounds=[1, 2, 3, 4]), person(berg.family, "Bjørn")
    score_round(game, 1, 9, 8, 0)
    score_round(game, 2, 0)
    leave(game, berg.child, by=berg.adult)
    join(game, late, by=berg.adult)
    score_round(game, 2, None, 5, None, 2)
    score_round(game, 3, 20, 10, None, 0)
    join(game, berg.child, by=berg.adult)
    score_round(game, 4, 4, 4, 0, 4)
    finish_pad(game, by=berg.adult)
    sheet = sheet_of(game)
    assert sheet.scores == [[9, 8, 0, None], [0, 5, None, 2], [20, 10, None, 0], [4, 4, 0, 4]]
    assert results(game) == [("Kari", 33, 2), ("Åse", 27, 1), ("Ola", 0, None), ("Bjørn", 6, None)]
    assert [(str(deal.dealer), deal.cards) for deal in Pad(sheet).deals] == [
        ("Kari", 3),
        ("Åse", 5),
        ("Bjørn", 6),
        ("Kari", 8),
    ]


def test_the_last_two_cannot_leave(berg):
    game = pad(berg)
    post(berg.child, "seats", game, leave=berg.child.pk)
    post(berg.child, "seats", game, leave=berg.adult.pk)
    assert [seat.away for seat in game.participants.all()] == [False, False, True]


def test_medals(berg):
    game = pad(berg, "athlete", medals=2)
    for _both_phones in range(2):
        award_medal(game, 1, 2, by=berg.child)
    with pytest.raises(Question):
        award_medal(game, 1, 0, by=berg.adult)
    award_medal(game, 2, 1, by=berg.adult)
    for number, seat in ((1, None), (4, 0)):
        with pytest.raises(Refused):
            award_medal(game, number, seat, seen=2, by=berg.adult)
    award_medal(game, 2, None, seen=1, by=berg.adult)
    award_medal(game, 2, 2, by=berg.adult)
    with pytest.raises(Refused, match="already won"):
        award_medal(game, 3, 0, by=berg.adult)
    finish_pad(game, by=berg.child)
    assert (game.short, results(game)) == (False, [("Kari", 0, 2), ("Åse", 0, 2), ("Ola", 2, 1)])


def test_a_game_entered_afterwards_with_totals_only(berg):
    client = client_for(berg.adult)
    chosen = {"players": [player.pk for player in everyone(berg)], "rules-medals": 5, "totals_only": "on"}
    url = reverse("ledger:new_pad") + "?kind=athlete"
    assert "up to today" in client.post(url, chosen | {"played_on": "2999-01-01"}).text
    url = client.post(url, chosen | {"played_on": "1998-12-26"}).url
    totals = {"seat-0": "2+2", "seat-1": "3", "seat-2": ""}
    asked = client.post(url, totals)
    assert "Save again" in asked.text
    client.post(url, totals | {"asked_about": asked.context["form"]["asked_about"].value()})
    game = Game.objects.get()
    assert (game.status, game.played_on, game.short) == ("finished", date(1998, 12, 26), True)
    assert results(game) == [("Kari", 4, 1), ("Åse", 3, 2), ("Ola", None, None)]


@pytest.mark.parametrize("chosen_day", [None, date(2020, 1, 5)])
def test_a_game_that_was_ended_early_can_be_resumed(berg, chosen_day):
    game = pad(berg, rounds=[1, 2], played_on=chosen_day)
    score_round(game, 1, 0, 5, 9)
    close_game(game, short=True, ended_at=None if chosen_day else datetime(2024, 12, 31, 23, 30, tzinfo=UTC))
    assert game.played_on == (chosen_day or date(2025, 1, 1))
    assert post(berg.child, "resume", game).status_code == 403
    resume_pad(game, by=berg.adult)
    score_round(game, 2, 30, 0, 9)
    finish_pad(game, by=berg.adult)
    assert (game.short, game.played_on) == (False, chosen_day or timezone.localdate(timezone=berg.family.zone))
    with pytest.raises(Refused):
        resume_pad(game, by=berg.adult)


def test_a_tournaments_pad_is_kept_by_its_table_and_ruled_by_its_organiser(berg):
    guest, onlooker = (person(berg.family, name, Role.GUEST) for name in ("Gjest", "Nabo"))
    game = pad(berg, occasion=cup(minutes=30), players=[guest, berg.adult])
    pad(berg, occasion=cup(), players=[onlooker, berg.child])
    seen = client_for(onlooker).get(game.get_absolute_url()).text
    assert 'href="/cup/"' in seen
    assert "data-cell" not in seen
    assert post(onlooker, "enter", game, number=1, seat=0, value="5").status_code == 403
    assert post(guest, "enter", game, number=1, seat=0, value="5").status_code == 204
    assert post(guest, "seats", game, join=berg.child.pk).status_code == 404
    score_round(game, 1, None, 0)
    assert [post(berg.adult, name, game).status_code for name in ("finish", "abandon")] == [403, 403]
    organiser = person(berg.family, "Arne", is_organiser=True)
    post(organiser, "finish", game)
    assert [post(berg.adult, name, game).status_code for name in ("correct_void", "resume", "undo")] == [403] * 3
    post(organiser, "correct_void", game, reason="Wrong table")
    assert Game.objects.get(pk=game.pk).status == "voided"


def test_after_the_time_limit_the_deal_in_hand_is_the_last(berg):
    game = pad(berg, occasion=cup(minutes=30))
    score_round(game, 1, 0, 5, 9)
    Game.objects.update(closes_at=timezone.now())
    enter_score(game, 1, 1, Mark(6), seen=Mark(5), by=berg.child)
    score_round(game, 2, 20, 0)
    assert game.status == "open"
    score_round(game, 2, None, None, 3)
    assert (game.status, game.short, results(game)) == (
        "finished",
        True,
        [("Kari", 20, 3), ("Åse", 6, 1), ("Ola", 12, 2)],
    )


def test_after_the_time_limit_the_table_ends_a_medal_game_itself(berg):
    game = pad(berg, "athlete", occasion=cup(minutes=-1))
    post(berg.child, "finish", game)
    assert results(game) == [("Kari", 0, 1), ("Åse", 0, 1), ("Ola", 0, 1)]


def test_a_child_abandons_only_an_empty_pad(berg):
    empty, begun = pad(berg), pad(berg)
    score_round(begun, 1, 0)
    assert [post(berg.child, "abandon", game).status_code for game in (empty, begun)] == [302, 403]
    assert "Abandoned by Ola" in client_for(berg.adult).get(reverse("ledger:history")).text


def test_an_abandoned_game_gives_nobody_a_place(berg):
    game, client = pad(berg), client_for(berg.adult)
    score_round(game, 1, 0, 5, 9)
    pages = [reverse(f"ledger:{name}", args=[game.pk]) for name in ("game", "pad", "tv")]
    assert all(soup_of(client.get(path)).select("[data-place]") for path in pages)
    assert str(berg.family) in soup_of(client.get(pages[1])).select_one("#abandon")["data-confirm"]
    submit(client, pages[1], "Abandon the game")
    for path in (*pages, reverse("ledger:history")):
        assert not soup_of(client.get(path)).select("[data-place], .result--winner")


def test_finishing_does_not_cut_short_a_game_whose_last_medal_was_taken_back(berg):
    game, client = pad(berg, "athlete", medals=2), client_for(berg.child)
    for number in (1, 2):
        award_medal(game, number, 0, by=berg.child)
    page = client.get(game.get_absolute_url())
    award_medal(game, 2, None, seen=0, by=berg.adult)
    assert "not over yet" in text_of(submit(client, page, "Finish the game", follow=True))
    assert Game.objects.get().status == "open"


@pytest.fixture
def plain_game(monkeypatch):
    """Nothing but the defaults: any number of rounds, and the highest total wins."""
    monkeypatch.setitem(catalog.GAME_TYPES, "plain", catalog.GameType("plain", "Plain", Scoring(), Importing()))
    return catalog.scoring("plain")


def test_a_game_without_an_end_offers_one_more_round_and_is_whole_when_the_players_stop(berg, plain_game):
    game, phone = pad(berg, "plain"), client_for(berg.adult)
    assert post(berg.adult, "enter", game, number=2, seat=0, value="1").status_code == 422
    for number in (1, 2):
        assert soup_of(phone.get(game.get_absolute_url())).select("[data-round] h2")[0].text == f"Round {number}"
        for seat, value in enumerate(("0", "0", "4+3")):
            assert post(berg.adult, "enter", game, number=number, seat=seat, value=value).status_code == 204
    submit(phone, game.get_absolute_url(), "Finish the game")
    game.refresh_from_db()
    assert (game.status, game.short) == ("finished", False)
    assert results(game) == [("Kari", 0, 2), ("Åse", 0, 2), ("Ola", 14, 1)]

    submit(
        phone, reverse("ledger:correct_scores", args=[game.pk]), "Save the correction", reason="Oops", **{"2-2": "0"}
    )
    assert "Ola, round 2: 7 → 0" in text_of(phone.get(game.get_absolute_url()))
    assert not Score.objects.filter(went_out=True).exists()


def test_a_game_with_a_target_offers_no_round_after_it_is_reached(berg, plain_game):
    plain_game.target = lambda options: 10
    game = pad(berg, "plain")
    score_round(game, 1, 6, 2, 1)
    assert not sheet_of(game).whole
    score_round(game, 2, 6, 2, 1)
    with pytest.raises(Refused, match="no such round"):
        score_round(game, 3, 1)
    assert sheet_of(game).played_out
