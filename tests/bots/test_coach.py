import pytest

from games.bots import coach
from games.bots.base import Goal
from games.bots.kort_og_lang.levels import contract_in_hand
from games.bots.selfplay import play_game
from games.rules.athlete import ATHLETE
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang.moves import Discard, Draw, LayDown, Take
from games.rules.records import Record
from tests.bots.positions import after, athlete, cards, kort_og_lang, meld


@pytest.mark.parametrize(("hand", "goal"), [("B10", Goal.MEDAL), ("", Goal.MEDAL), ("B10 G8 O2", Goal.GOOD_MOVE)])
def test_hints_in_the_medal_game(hand, goal):
    state = athlete(hand, "R3|Y3|G5|O7|P1")
    hint = coach.hint("athlete", ATHLETE.view(state, 0))
    assert hint.goal == goal
    assert after(ATHLETE, state, hint.moves).medals == (goal == Goal.MEDAL, 0)
    assert coach.hint("athlete", ATHLETE.view(state, 1)) is None


@pytest.mark.parametrize(
    ("hand", "phase", "goal", "first"),
    [
        ("7S 7H 7D KD", "act", Goal.GO_OUT, LayDown),
        ("7S 7H KD", "draw", Goal.GO_OUT, Take),
        ("7S 7H 7D KD 2C 3H", "act", Goal.LAY_DOWN, LayDown),
        ("7S 7H KD 2C 3H", "draw", Goal.LAY_DOWN, Take),
        ("7S 7H KD 2C", "act", Goal.GOOD_MOVE, Discard),
        ("8S 8H 2C", "draw", Goal.GOOD_MOVE, Draw),
    ],
)
def test_hints_in_kort_og_lang(hand, phase, goal, first):
    state = kort_og_lang(hand, phase=phase, discards="7C")
    hint = coach.hint("kort-og-lang", KORT_OG_LANG.view(state, 0))
    assert (hint.goal, type(hint.moves[0])) == (goal, first)
    assert (after(KORT_OG_LANG, state, hint.moves).hands[0] == ()) == (goal == Goal.GO_OUT)


def test_the_contract_in_hand():
    def found(hand, seat=0, **fields):
        return contract_in_hand(KORT_OG_LANG.view(kort_og_lang(hand, **fields), seat))

    assert found("4H 9H 5H 6H JK 8H KS", round=2) == (meld("4H 5H 6H JK 8H 9H"),)
    assert found("4H 9H 5H 6H 8H KS", round=2) is None
    assert found("7S 7H 7D KS", own=["2S 2S 2H"]) is None
    assert found("7S 7H 7D KS", seat=None) is None
    whole = "2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 9D 9D 9C JC JC JD KD"
    assert len(found(whole, round=12)) == 4
    assert found(whole + " AC", round=12) is None


@pytest.mark.parametrize("game", ["athlete", "kort-og-lang"])
def test_only_the_careless_miss_chances_and_each_can_be_played(game):
    record = play_game(game, ["easy", "normal", "easy"], seed=1)
    states, chances = list(record.states()), coach.missed_chances(record)
    assert chances
    for chance in chances:
        assert chance.seat != 1
        assert chance.seat == record.moves[chance.end].seat == states[chance.start].turn
        steps = [move for move in chance.moves if move.name != "end"]
        assert after(record.rules, states[chance.start], steps).hands[chance.seat] == ()


@pytest.mark.parametrize(
    ("stock", "discards", "moves", "start"),
    [
        pytest.param("7D", "2C", [Draw(0), Discard(0, "KD")], 1, id="after drawing"),
        pytest.param("2C", "7D", [Draw(0), Discard(0, "KD")], 0, id="by taking the discard"),
        pytest.param("2C", "7D", [Take(0), Discard(0, "KD")], 0, id="after taking it"),
        pytest.param("7D", "2C", [Take(0), Discard(0, "KD")], None, id="the stock is hidden"),
        pytest.param("7D", "7C", [Draw(0), LayDown(0, (meld("7S 7H 7D"),)), Discard(0, "KD")], None, id="went out"),
        pytest.param("7D", "2C", [Draw(0)], None, id="the turn is not over"),
    ],
)
def test_a_missed_going_out(stock, discards, moves, start):
    position = {"round": 1, "turn": 0, "hands": [["7S", "7H", "KD"], ["3C"]], "stock": [stock], "discards": [discards]}
    chances = coach.missed_chances(Record(KORT_OG_LANG, cards("Ada Bo"), {}, tuple(moves), position))
    assert [chance[:4] for chance in chances] == ([] if start is None else [(0, Goal.GO_OUT, start, 1)])
