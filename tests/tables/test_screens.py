"""What screens are sent, through a real server's pages, sockets and POST fallback."""

import json
import random
import re

import pytest
from django.urls import reverse
from websockets.exceptions import InvalidStatus

from benchmarks.harness.server import wait_until
from games.ledger.models import Game
from games.rules.athlete.moves import End, Play
from games.rules.kort_og_lang.moves import Discard, Draw, Knock
from games.tables.models import Table
from games.tables.services.ending import abandon
from games.tables.services.moves import make_move
from games.tables.storage.snapshot import dump_state
from tests.support.forms import soup_of, text_of
from tests.support.screens import device_of, open_screen, parts_of, status_of
from tests.support.tables import ATHLETE, KORT_OG_LANG, athlete_table, played_table, rummy_table, snapshot, state

pytestmark = pytest.mark.django_db(transaction=True)


def post(table, player, request, **options):
    body = request if isinstance(request, str) else json.dumps({"seen": snapshot(table).version, **request})
    return device_of(player).post(reverse("tables:ask", args=[table.pk]), body, "application/json", **options)


def rearranged(position, seat, chance):
    """The same position to this seat's eyes, with every card that it cannot see somewhere else."""
    known = getattr(position, "known", [()] * len(position.hands))
    hidden, kept = list(position.stock), []
    for other, hand in enumerate(position.hands):
        kept.append(list(hand if other == seat else known[other]))
        unseen = list(hand)
        for card in kept[other]:
            unseen.remove(card)
        hidden += unseen
    chance.shuffle(hidden)
    hands = [
        (*cards, *(hidden.pop() for _ in hand[len(cards) :])) for cards, hand in zip(kept, position.hands, strict=True)
    ]
    return position._replace(hands=tuple(hands), stock=tuple(hidden))


@pytest.mark.parametrize(("kind", "up_to"), [(ATHLETE, 9), (KORT_OG_LANG, 14), (KORT_OG_LANG, 15)])
def test_rearranging_the_hidden_cards_changes_nothing_that_a_seat_is_sent(server, three, kind, up_to):
    options = {"rounds": [9]} if kind == KORT_OG_LANG else {}
    table = played_table(kind, three, options=options, up_to=up_to, hints=True)
    real, chance = state(table), random.Random(1)
    for seat, player in [*enumerate(three), (None, three[1])]:
        sent = []
        for position in real, rearranged(real, seat, chance):
            Table.objects.filter(pk=table.pk).update(state=dump_state(position))
            url = reverse("tables:tv" if seat is None else "tables:table", args=[table.pk])
            page = re.sub(r"\b([A-Za-z0-9]{64}|[a-f0-9]{32})\b", "a form's key", device_of(player).get(url).text)
            with open_screen(server, table, player, tv=seat is None) as screen:
                answers = [screen.ask("hint", stage=3), screen.ask("move", seat=0, moves=[], seen=0)]
                sent.append((position, page, screen.first_frame, answers))
        assert sent[0][0] != sent[1][0]
        assert sent[0][1:] == sent[1][1:]


def test_another_players_moves_show_nothing_of_the_cards_they_get(server, three):
    frames = []
    for stock in "3D 4D 5D", "KH QS JK":
        table = rummy_table(three, "9S 8S|2S|3S", stock=stock)
        with open_screen(server, table, three[1]) as watcher, open_screen(server, table, three[0]) as mover:
            mover.ask("move", seat=0, moves=[{"move": "draw", "seat": 0}])
            mover.ask("move", seat=0, moves=[{"move": "discard", "seat": 0, "card": "9S"}])
            seen = watcher.frames_up_to(mover.status["version"])
            frames.append([frame for frame in seen if "news" in parts_of(frame)])
    assert len(frames[0]) == 2
    assert frames[0] == frames[1]


def test_a_move_sends_only_the_parts_that_changed_in_each_players_language(server, three):
    table = athlete_table(three, "R4 P1|R1|R2")
    with open_screen(server, table, three[1], language="nn") as watcher, open_screen(server, table, three[0]) as mover:
        own = mover.ask("move", seat=0, moves=[{"move": "play", "seat": 0, "card": "R4", "pile": 0}])
        sent = parts_of(watcher.frames_up_to(mover.status["version"])[-1])
    assert set(sent) == {"seat-0", "pile-0", "news", "status"}
    assert "Ola la" in sent["news"]
    assert "Ola played the red 4 on the yellow 4." in own


def test_a_socket_is_refused_to_other_families_strangers_and_foreign_pages(server, three, lund):
    table = athlete_table(three, "R4|R1|R2")
    for player, origin in (lund.adult, None), (None, None), (three[0], "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus), open_screen(server, table, player, origin=origin):
            pass
    assert post(table, lund.adult, {"do": "ping"}).status_code == 404


def test_the_tv_cannot_move_and_shows_no_hand(server, three):
    table = athlete_table(three, "R4|R1|R2")
    with open_screen(server, table, three[0], tv=True) as tv:
        assert "your own seat" in tv.ask("move", seat=0, moves=[{"move": "end", "seat": 0}])
        assert "R4" not in tv.first_frame


def test_a_screen_that_missed_a_broadcast_catches_up_when_it_pings(server, three):
    table = athlete_table(three, "R4|R1|R2")
    with open_screen(server, table, three[1]) as screen:
        make_move(table.pk, 0, [End(0)])  # in another process than the server's
        assert "Ola ended the turn." in parts_of(screen.ask("ping"))["news"]


def test_a_move_by_post_works_and_an_illegal_one_gets_a_sentence_in_the_players_language(three):
    table = athlete_table(three, "R4 P1|R1|R2")
    move = {"do": "move", "seat": 0, "moves": [{"move": "play", "seat": 0, "card": "P1", "pile": 0}]}
    assert "samma siffra" in parts_of(post(table, three[0], move, headers={"Accept-Language": "sv"}).text)["notice"]
    move["moves"][0]["card"] = "R4"
    assert status_of(post(table, three[0], move).text)["version"] == snapshot(table).version
    assert state(table).hands[0] == ("P1",)
    assert post(table, three[0], {"do": "ping"}).status_code == 204


def test_garbage_is_answered_and_changes_nothing(three):
    table = rummy_table(three, "9S|2S|3S", hints=True)
    before = snapshot(table)
    odd = [None, True, -1, 99, 10**30, 1.5, "", "x", [], {}, [[]], [{"move": "draw"}]]
    bodies = ["", "[", "null", "[" * 5000, '{"do": 1}', '{"do": "dance"}', '{"do": "move", "id": "x"}']
    for do, field in ("move", "moves"), ("look", "seat"), ("hint", "stage"), ("pace", "pace"), ("react", "reaction"):
        bodies += [json.dumps({"do": do, "seat": 0, "seen": before.version, field: value}) for value in odd]
    client, url = device_of(three[0]), reverse("tables:ask", args=[table.pk])
    assert {client.post(url, body, "application/json").status_code for body in bodies} == {200}
    assert client.post(url, " " * 9000, "application/json").status_code == 413
    assert snapshot(table) == before


def test_a_hint_comes_in_stages_follows_the_player_and_marks_the_game(server, three):
    table = athlete_table(three, "R4 R5 P1|R1|R2", hints=True)
    with open_screen(server, table, three[1]) as waiting:
        assert "no hint" in waiting.ask("hint", stage=1)
    assert not Game.objects.get().with_hints
    with open_screen(server, table, three[0]) as screen:
        stages = [parts_of(screen.ask("hint", stage=stage)) for stage in (1, 2, 3)]
        steps = [stage["coach"].count("<li>") for stage in stages]
        assert "A medal is possible!" in stages[0]["coach"]
        assert steps[:2] == [0, 1]
        assert steps[2] >= 5
        name, what, pile = json.loads(stages[1]["offers"])["pointed"]
        fields = {"card": what, "pile": pile} if name == "play" else {"from": what, "to": pile}
        after = parts_of(screen.ask("move", seat=0, moves=[{"move": name, "seat": 0, **fields}]))
        assert after["coach"].count("<li>") == steps[2] - 1
    assert Game.objects.get().with_hints


def test_a_player_without_hints_gets_none(three):
    table = athlete_table(three, "R4|R1|R2")
    assert "no hint" in post(table, three[0], {"do": "hint", "stage": 1}).text


def test_a_shared_device_is_sent_one_hand_at_a_time(server, three):
    table = rummy_table(three, "9S 8S|KH|QD")
    table.seats.filter(number=1).update(holder=three[0])
    with open_screen(server, table, three[0]) as device:
        assert not re.search("9S|KH|QD", device.first_frame)
        assert "your own seat" in device.ask("look", seat=2)
        assert "9S" in parts_of(device.ask("look", seat=0))["dealt"]
        for move in Draw(0), Discard(0, "8S"):
            frame = device.ask("move", seat=0, moves=[move.to_json()])
        assert (parts_of(frame)["dealt"], "KH" in frame) == ("", False)
        assert "Pass the device to Kari." in frame


def test_a_restart_returns_everyone_to_the_same_position(server, three):
    table = rummy_table(three, "9S 8S|KH|QD")
    for move in Draw(0), Discard(0, "8S"), Knock(2):
        make_move(table.pk, move.seat, [move])
    with_robot = athlete_table([three[0], "normal"], "R4 P1|R1")
    with open_screen(server, table, three[1]) as screen:
        before = screen.first_frame
    server.kill()
    for move in Play(0, "R4", 0), End(0):
        make_move(with_robot.pk, 0, [move])
    server.start()
    with open_screen(server, table, three[1]) as screen:
        assert screen.first_frame == before
    wait_until(lambda: state(with_robot).turn == 0, "the computer to play with nobody looking")


@pytest.mark.parametrize(("kind", "up_to"), [(ATHLETE, 2), (ATHLETE, 60), (KORT_OG_LANG, 2), (KORT_OG_LANG, 60)])
def test_an_abandoned_game_gives_nobody_a_place(three, kind, up_to):
    table = played_table(kind, three, up_to=up_to)
    abandon(table, three[1])
    client = device_of(three[1])
    for view in "tables:table", "tables:tv":
        summary = soup_of(client.get(reverse(view, args=[table.pk]))).select_one(".summary__paper")
        assert [name.text for name in summary.select(".standing__name")] == ["Ola", "Kari", "Åse"]
        assert not summary.select(".place, .trophy")
    last = text_of(client.get(reverse("replays:game", args=[table.game_id]), {"at": up_to}))
    assert "Åse" in last
    assert "Winner" not in last
