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
from games.rules.kort_og_lang.cards import RANKS
from games.rules.kort_og_lang.options import KNOCKINGS
from games.rules.moves import Deal, SeatMove
from games.rules.records import Record
from games.rules.registry import GAMES
from tests.rules.support import answer, encoded

GAMES_TRIED = 18
MOST_MOVES = 220


def athlete_rules(players):
    handicaps = st.lists(st.integers(0, 2), min_size=players, max_size=players)
    return st.fixed_dictionaries(
        {"medals": st.integers(1, 5)}, optional={"must_play": st.booleans(), "handicaps": handicaps}
    )


@st.composite
def kort_og_lang_rules(draw, players):
    contract = st.fixed_dictionaries(
        {"sets": st.lists(st.integers(3, 4), max_size=2), "runs": st.lists(st.integers(3, 6), max_size=2)},
        optional={"deal": st.integers(3, 12), "all_at_once": st.booleans()},
    ).filter(lambda each: each["sets"] or each["runs"])
    rounds = st.one_of(
        st.fixed_dictionaries({"contracts": st.lists(contract, min_size=1, max_size=3)}),
        st.fixed_dictionaries({"rounds": st.sets(st.integers(1, 12), min_size=1, max_size=3).map(sorted)}),
    )
    switches = "wrap", "first_lap_ban", "knock_when_down", "joker_limit", "wild_twos", "extra_melds"
    others = {
        "decks": st.integers(2 if players <= 4 else 4, 4),
        "jokers": st.sampled_from([4, 3, 2, 1, 0]),
        "knock_limit": st.sampled_from([None, None, 0, 2]),
        "knock_penalty": st.integers(0, 2),
        "joker_points": st.integers(0, 50).map(lambda half: 2 * half),
        "points": st.dictionaries(st.sampled_from(RANKS), st.integers(0, 99), max_size=3),
        "swap": st.sampled_from(["any", "runs", "none"]),
        "knocking": st.sampled_from(KNOCKINGS),
        "handicaps": st.lists(st.integers(0, 4), min_size=players, max_size=players),
        **dict.fromkeys(switches, st.booleans()),
    }
    return draw(rounds) | draw(st.fixed_dictionaries(others))


# A new game needs a line in each of these.
HOUSE_RULES = {"athlete": athlete_rules, "kort-og-lang": kort_og_lang_rules}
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
    return st.sampled_from(rules.players).flatmap(
        lambda players: st.fixed_dictionaries(
            {
                "most_moves": st.integers(1, 99).map(lambda root: min(root**2, MOST_MOVES)),
                "players": st.just(players),
                "house_rules": HOUSE_RULES[rules.id](players).map(json.dumps),
                "luck": st.integers(0, 99),
            }
        )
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
        elif random.random() < 0.3:
            offers = offered(rules, state)
            name = random.choice(sorted({move.name for move in offers}))  # or discards would drown the rarer moves
            move = random.choice([move for move in offers if move.name == name])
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


def test_these_games_try_every_house_rule_away_from_its_default(rules):
    tried = [states[0].options for _, states in games_tried(rules)]
    default = type(tried[0])()
    assert [
        name for name in default._fields if all(getattr(each, name) == getattr(default, name) for each in tried)
    ] == []


@for_any_game
def test_house_rules_as_written_read_as_themselves(rules, record, states):
    players = len(record.players)
    assert rules.begin(players, json.loads(json.dumps(rules.house_rules(players, record.options)))) == states[0]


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
            if move.name == "swap":
                seen[move.seat] += Counter(state.hands[move.seat]) - Counter(before.hands[move.seat])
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
