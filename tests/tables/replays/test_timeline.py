from collections import Counter
from itertools import pairwise

import pytest

from games.bots.coach import missed_chances
from games.bots.selfplay import play_game
from games.ledger.faces import face_of
from games.rules.records import Record, read_record
from games.tables.replays.frames import Frame
from games.tables.replays.timeline import Timeline
from tests.support.replays import MISSED_GOING_OUT

PEOPLE = [face_of(seat, None) for seat in range(4)]


@pytest.fixture(scope="module", params=[("athlete", {"medals": 2}), ("kort-og-lang", {"rounds": [2, 4, 7]})])
def timeline(request):
    kind, options = request.param
    return Timeline(play_game(kind, ["easy", "easy", "normal", "strong"], 5, options=options))


def test_there_is_a_stop_for_each_round_and_each_turn(timeline):
    assert len(timeline.rounds) == len(timeline.states[-1].scores)
    stops = timeline.turn_stops()
    assert set(timeline.round_stops()) <= set(stops)
    for start, end in pairwise(stops):
        assert len({state.turn for state in timeline.states[start:end]}) == 1
        before, after = timeline.states[start], timeline.states[end]
        assert (before.turn, before.phase, before.scores) != (after.turn, after.phase, after.scores)


def test_every_frame_shows_every_hand_and_lights_only_what_arrived(timeline):
    for position in range(timeline.first, timeline.last + 1):
        frame = Frame.at(timeline, position, PEOPLE)
        assert frame.words
        for seat, hand, earlier in zip(frame.seats, frame.state.hands, frame.before.hands, strict=True):
            assert sorted(each.card for each in seat.hand) == sorted(hand)
            arrived = Counter() if frame.move.name == "deal" else Counter(hand) - Counter(earlier)
            assert Counter(each.card for each in seat.hand if each.is_lit) == arrived


def test_each_missed_way_lies_in_one_turn_and_ends_with_what_was_missed():
    records = [play_game("athlete", ["easy"] * 2, 1, options={"medals": 1}), read_record(MISSED_GOING_OUT)]
    for record, ending in zip(records, ["wins a medal!", "and goes out!"], strict=True):
        timeline, chances = Timeline(record), missed_chances(record)
        assert chances
        for chance in chances:
            assert timeline.turn_at(chance.start) == timeline.turn_at(chance.end)
            assert Frame.way(timeline, chance, PEOPLE)[-1].words.endswith(ending)


def test_a_game_abandoned_at_once_has_one_position(timeline):
    whole = timeline.record
    for moves in (0, 1):
        short = Timeline(Record(whole.rules, whole.players, whole.options, whole.moves[:moves]))
        assert short.turn_stops() == short.round_stops() == [short.clamp(99)] == [moves]
        assert len(Frame.at(short, moves, PEOPLE).seats) == 4
