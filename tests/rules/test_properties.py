"""What must hold at every move of every registered game, under random house rules and partly random play."""

import json
from collections import Counter
from dataclasses import fields, replace
from functools import cache, partial
from random import Random

import pytest
from hypothesis import given, note, seed, settings
from hypothesis import strategies as st

from games.bots import choose
from games.rules.errors import IllegalMove
from games.rules.moves import Deal, SeatMove
from games.rules.records import Record
from games.rules.registry import GAMES
from tests.rules.support import answer, encoded

GAMES_TRIED = 14
MOST_MOVES = 220
# A new game needs a line in each of these.
HOUSE_RULES = {
    "athlete": {"medals": st.integers(1, 5)},
    "kort-og-lang": {
        "decks": st.integers(3, 4),
        "jokers": st.integers(2, 4),
        "rounds": st.sets(st.integers(1, 12), min_size=1, max_size=3).map(sorted),
        "wrap": st.booleans(),
        "knock_limit": st.sampled_from([None, None, 0, 2]),
        "knock_penalty": st.integers(0, 2),
        "joker_points": st.integers(0, 50).map(lambda half: 2 * half),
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


def setups(rules):
    """Most games run their full length, and one that fails shrinks to a short one.

    Every number drawn is below 100. Hypothesis borrows larger ones from whichever modules are loaded.
    """
    return st.fixed_dictionaries(
        {
            "most_moves": st.integers(1, 99).map(lambda root: min(root**2, MOST_MOVES)),
            "players": st.sampled_from(rules.players),
            "house_rules": st.fixed_dictionaries(HOUSE_RULES[rules.id]).map(json.dumps),
            "luck": st.integers(0, 99),
        }
    )


def for_any_game(check):
    """Makes a test of `check(rules, record, states)`. All share one seed, so that each game is played only once."""

    def test(rules):
        @seed(0)
        @settings(max_examples=GAMES_TRIED)
        @given(setups(rules))
        def holds(setup):
            record, states = played(rules, **setup)
            note(f"Its record: {json.dumps(record.to_json())}")
            check(rules, record, states)

        holds()

    return test


@cache
def played(rules, most_moves, players, house_rules, luck):
    """A record, and each of its states. A computer player makes most moves, so that rounds get somewhere."""
    random, options = Random(luck), json.loads(house_rules)
    states, moves = [rules.begin(players, options)], []
    while (state := states[-1]).phase != "over" and len(moves) < most_moves:
        if state.phase == "deal":
            move = Deal()
        elif random.random() < 0.25:
            move = random.choice(offered(rules, state))
        else:
            move = choose(rules.id, rules.view(state, state.turn), "easy", luck)[0]
        state, move = rules.play(state, move, shuffler(random))
        states.append(state)
        moves.append(move)
    return Record(rules, tuple("ABCDEFGH"[:players]), options, tuple(moves)), states


def cards_in(position):
    groups = [*position["hands"], *position.get("piles", []), position["stock"], position.get("discards", [])]
    return Counter(
        card for group in [*groups, *(meld["cards"] for meld in position.get("melds", []))] for card in group
    )


@cache
def games_tried(rules):
    games = []
    for_any_game(lambda _rules, *game: games.append(game))(rules)
    return games


def test_these_games_try_every_kind_of_move_and_some_reach_the_end(rules):
    assert {move.name for record, _ in games_tried(rules) for move in record.moves} == MOVE_NAMES[rules.id]
    assert any(states[-1].winners for _, states in games_tried(rules))


@for_any_game
def test_no_card_is_made_or_lost(rules, record, states):
    deck = Counter(record.moves[0].shuffle)
    assert all(cards_in(rules.position(state)) == deck for state in states[1:])


@for_any_game
def test_every_offered_move_is_accepted_and_somebody_always_has_one(rules, record, states):
    shuffle = shuffler(Random(0))
    for state in states[1::3]:
        moves = offered(rules, state)
        assert bool(moves) == (state.phase not in ("deal", "over"))
        assert all(rules.play(state, move, shuffle)[0] != state for move in moves)


def test_any_other_move_is_refused_and_changes_nothing(rules):
    pool = [move for record, _ in games_tried(rules) for move in record.moves if isinstance(move, SeatMove)]
    for_any_game(partial(refuses_what_is_not_offered, pool))(rules)


def refuses_what_is_not_offered(pool, rules, record, states):
    random = Random(len(states))
    for state in states[1::3]:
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


@for_any_game
def test_a_record_replays_to_the_same_position(rules, record, states):
    assert answer(encoded(record.to_json())) == {"position": rules.position(states[-1])}


@for_any_game
def test_a_stored_state_loads_as_itself(rules, record, states):
    assert all(rules.load(json.loads(json.dumps(state))) == state for state in states[1::5])


@for_any_game
def test_a_view_holds_no_hidden_card(rules, record, states):
    """Replace every card that the seat has not seen, by what it saw of the moves. Its view must not notice."""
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
        for seat in (None, len(states) % len(seats), state.turn):
            blanked = [hand if each == seat else blank(hand, seen[each]) for each, hand in enumerate(state.hands)]
            blind = state._replace(hands=tuple(blanked), stock=("?",) * len(state.stock))
            view = rules.view(state, seat)
            assert rules.view(blind, seat) == view
            assert all(Counter(known) == seen[each] for each, known in enumerate(getattr(view, "known", ())))


def blank(hand, seen):
    return (*seen.elements(), *"?" * (len(hand) - seen.total()))
