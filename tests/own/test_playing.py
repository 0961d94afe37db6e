from http import HTTPStatus

import pytest
from django.urls import reverse

from games.ledger import audit
from games.ledger.queries import sheet_of
from games.ledger.services.pads import finish_pad, leave
from tests.own.helpers import own_game, places
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for
from tests.support.ledger import pad, results, score_round


def enter(client, game, seat, value, **more):
    return client.post(
        reverse("ledger:enter", args=[game.pk]), {"number": "place", "seat": seat, "value": value} | more
    )


@pytest.mark.parametrize(
    ("rounds", "over_after"),
    [({"rounds": 2}, 2), ({"rounds": 1, "round_names": ("Pass",)}, 1), ({"target": 30}, 3), ({}, None)],
)
def test_each_kind_of_rounds_ends_where_it_should(berg, rounds, over_after):
    game = pad(berg, own_game(berg, **rounds).kind)
    for number in range(1, (over_after or 4) + 1):
        assert not sheet_of(game).played_out
        score_round(game, number, 10, "-3", "2-9")
    assert sheet_of(game).played_out == bool(over_after)
    assert sheet_of(game).rows[0].name == "".join(rounds.get("round_names", ()))
    finish_pad(game, by=berg.adult)
    assert (game.short, places(game)) == (False, [1, 2, 3])


def test_lines_filled_in_any_order_are_added_up_at_once(berg):
    game = pad(berg, own_game(berg, "Yatzy", rounds=3, round_names=("Ones", "Twos", "Chance")).kind)
    kari = client_for(berg.adult)
    for number, seat, value in ((3, 0, "22"), (2, 1, "8"), (1, 0, "3"), (3, 2, "27")):
        assert enter(kari, game, seat, value, number=number).status_code == HTTPStatus.NO_CONTENT
    sheet, tv = (soup_of(kari.get(reverse(name, args=[game.pk]))) for name in ("ledger:pad", "ledger:tv"))
    assert [cell.text.strip() for cell in sheet.select("tfoot td")] == ["25", "8", "27", "2", "3", "1"]
    assert [total.text for total in tv.select(".tv-standings b")] == ["27", "25", "8"]
    assert not tv.select(".deal")
    assert places(game) == [None, None, None]


def test_totals_alone_may_be_below_zero_or_large(berg):
    game = pad(berg, own_game(berg, target=10_000).kind)
    kari = client_for(berg.adult)
    page = kari.get(reverse("ledger:totals", args=[game.pk]))
    assert soup_of(page).select_one("[name=seat-0]")["inputmode"] == "text"
    submit(kari, page, "Save the game", **{"seat-0": "10250", "seat-1": "−500", "seat-2": "0"})
    assert results(game) == [("Kari", 10250, 1), ("Åse", -500, 3), ("Ola", 0, 2)]


def test_places_are_entered_asked_about_and_corrected(berg):
    own, kari = own_game(berg, wins="places"), client_for(berg.adult)
    game = pad(berg, own.kind)
    assert enter(kari, game, 0, 4).status_code == HTTPStatus.UNPROCESSABLE_ENTITY
    enter(kari, game, 0, 3)
    assert enter(kari, game, 0, 2).status_code == HTTPStatus.CONFLICT
    enter(kari, game, 0, 2, seen=3)
    enter(kari, game, 1, 1)
    assert "Finish the game" not in text_of(kari.get(game.get_absolute_url()))
    enter(kari, game, 2, 2)
    submit(kari, game.get_absolute_url(), "Finish the game")
    assert results(game) == [("Kari", None, 2), ("Åse", None, 1), ("Ola", None, 2)]
    assert enter(kari, game, 2, 3, seen=2).status_code == HTTPStatus.UNPROCESSABLE_ENTITY
    submit(kari, reverse("ledger:correct_scores", args=[game.pk]), "Save", reason="Ola was last", **{"place-2": "3"})
    assert places(game) == [2, 1, 3]
    assert "Most wins Åse 1" in text_of(kari.get(reverse("ledger:records"), {"kind": own.kind}))
    assert list(audit.mismatches()) == []


def test_one_loser_leaves_the_others_level(berg):
    own, kari = own_game(berg, wins="loser"), client_for(berg.adult)
    game = pad(berg, own.kind)
    enter(kari, game, 0, "×")
    question = enter(kari, game, 1, "×").json()
    assert question["text"] == "Kari is marked as the loser. Did Åse lose instead?"
    enter(kari, game, 1, "×", confirmed=question["topic"])
    finish_pad(game, by=berg.adult)
    assert places(game) == [1, 3, 1]
    page = submit(kari, reverse("ledger:correct_scores", args=[game.pk]), "Save", follow=True, loser="2", reason="No")
    assert places(game) == [1, 1, 3]
    assert "Loser: Åse → Ola" in text_of(page)
    assert "Lost most often Ola 1" in text_of(kari.get(reverse("ledger:records"), {"kind": own.kind}))


def test_a_loser_can_be_rubbed_out_and_whoever_left_is_unplaced(berg):
    game, kari = pad(berg, own_game(berg, wins="loser").kind), client_for(berg.adult)
    enter(kari, game, 0, "×")
    enter(kari, game, 0, "")
    assert places(game) == [None] * 3
    leave(game, berg.child, by=berg.adult)
    enter(kari, game, 0, "×")
    finish_pad(game, by=berg.adult)
    assert places(game) == [2, 1, None]
