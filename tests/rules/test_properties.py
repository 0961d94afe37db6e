"""What must hold at every move of every registered game, under random house rules and partly random play."""

import json
from collections import Counter
from dataclasses import fields, replace
from functools import cache
from random import Random

import pytest

from games.bots import choose
from games.rules.errors import IllegalMove
from games.rules.moves import Deal, SeatMove
from games.rules.records import Record
from games.rules.registry import GAMES
from tests.rules.support import answer, encoded

SEEDS = range(14)
MOST_MOVES = 220
# A new game needs a line in each of these.
HOUSE_RULES = {
    "athlete": lambda random: {"medals": random.randint(1, 5)},
    "kort-og-lang": lambda random: {
        "decks": random.randint(3, 4),
        "jokers": random.randint(2, 4),
        "rounds": sorted(random.sample(range(1, 13), random.randint(1, 3))),
        "wrap": random.random() < 0.5,
        "knock_limit": random.choice([None, None, 0, 2]),
        "knock_penalty": random.randint(0, 2),
        "joker_points": random.randint(0, 100),
    },
}
MOVE_NAMES = {
    "athlete": {"deal", "play", "shift", "end"},
    "kort-og-lang": {"deal", "draw", "take", "meld", "layoff", "swap", "discard", "knock", "allow", "refuse"},
}

pytestmark = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


def shuffler(random):
    return lambda cards: tuple(random.sample(cards, len(cards)))


def offered(rules, state):
    return [move for seat in range(len(state.hands)) for move in rules.offers(rules.view(state, seat))]


@cache
def played(rules, seed):
    """A record, and each of its states. A computer player makes most moves, so that rounds get somewhere."""
    random = Random(seed)
    players, options = rules.players[seed % len(rules.players)], HOUSE_RULES[rules.id](random)
    states, moves = [rules.begin(players, options)], []
    while (state := states[-1]).phase != "over" and len(moves) < MOST_MOVES:
        if state.phase == "deal":
            move = Deal()
        elif random.random() < 0.25:
            move = random.choice(offered(rules, state))
        else:
            move = choose(rules.id, rules.view(state, state.turn), "easy", seed)[0]
        state, move = rules.play(state, move, shuffler(random))
        states.append(state)
        moves.append(move)
    return Record(rules, tuple("ABCDEFGH"[:players]), options, tuple(moves)), states


def moments(rules, every=1):
    return [state for seed in SEEDS for state in played(rules, seed)[1][1::every]]


def cards_in(position):
    groups = [*position["hands"], *position.get("piles", []), position["stock"], position.get("discards", [])]
    return Counter(
        card for group in [*groups, *(meld["cards"] for meld in position.get("melds", []))] for card in group
    )


def test_these_games_try_every_kind_of_move_and_some_reach_the_end(rules):
    games = [played(rules, seed) for seed in SEEDS]
    assert {move.name for record, _ in games for move in record.moves} == MOVE_NAMES[rules.id]
    assert any(states[-1].winners for _, states in games)


def test_no_card_is_made_or_lost(rules):
    for seed in SEEDS:
        record, states = played(rules, seed)
        deck = Counter(record.moves[0].shuffle)
        assert all(cards_in(rules.position(state)) == deck for state in states[1:])


def test_every_offered_move_is_accepted_and_somebody_always_has_one(rules):
    shuffle = shuffler(Random(0))
    for state in moments(rules, every=3):
        moves = offered(rules, state)
        assert bool(moves) == (state.phase not in ("deal", "over"))
        assert all(rules.play(state, move, shuffle)[0] != state for move in moves)


def test_any_other_move_is_refused_and_changes_nothing(rules):
    random = Random(0)
    pool = [move for seed in SEEDS for move in played(rules, seed)[0].moves if isinstance(move, SeatMove)]
    for state in moments(rules, every=3):
        before, allowed = json.dumps(state), offered(rules, state)
        for move in random.sample(pool, 12):
            changes = {"seat": random.choice([state.turn, state.turn, random.randint(-1, 8)]), "shuffle": None}
            if "card" in {field.name for field in fields(move)} and state.hands[state.turn]:
                changes["card"] = random.choice(state.hands[state.turn])
            move = replace(move, **changes)
            # Laying down is never listed, and a set ignores the end that a lay-off names.
            if move in allowed or move.name == "meld" or (move.name == "layoff" and replace(move, end=None) in allowed):
                continue
            with pytest.raises(IllegalMove):
                rules.play(state, move, shuffler(random))
        assert json.dumps(state) == before


def test_a_record_replays_to_the_same_position(rules):
    for seed in SEEDS:
        record, states = played(rules, seed)
        assert answer(encoded(record.to_json())) == {"position": rules.position(states[-1])}


def test_a_stored_state_loads_as_itself(rules):
    assert all(rules.load(json.loads(json.dumps(state))) == state for state in moments(rules, every=5))


def test_a_view_holds_no_hidden_card(rules):
    """Replace every card that the seat has not seen, by what it saw of the moves. Its view must not notice."""
    for seed in SEEDS:
        record, states = played(rules, seed)
        seats = range(len(record.players))
        for move, before, state in zip(record.moves, states, states[1:], strict=False):
            if move.name == "deal":
                seen = [Counter() for _ in seats]
            elif move.name in ("take", "allow"):
                seen[getattr(move, "to", move.seat)][before.discards[-1]] += 1
            else:
                seen[move.seat] -= Counter(before.hands[move.seat]) - Counter(state.hands[move.seat])
                seen[move.seat]["JK"] += move.name == "swap"
            if len(state.scores) > len(before.scores) and rules.lowest_wins:
                continue  # the hands are shown, to be counted
            for seat in (None, seed % len(seats), state.turn):
                blanked = [hand if each == seat else blank(hand, seen[each]) for each, hand in enumerate(state.hands)]
                blind = state._replace(hands=tuple(blanked), stock=("?",) * len(state.stock))
                view = rules.view(state, seat)
                assert rules.view(blind, seat) == view
                assert all(Counter(known) == seen[each] for each, known in enumerate(getattr(view, "known", ())))


def blank(hand, seen):
    return (*seen.elements(), *"?" * (len(hand) - seen.total()))
