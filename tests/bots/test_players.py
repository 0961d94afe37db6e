"""What holds for every level of both games."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.bots import LEVELS, choose
from games.bots.selfplay import play_game, play_moves
from games.rules.moves import Deal
from games.rules.records import read_record
from games.rules.registry import GAMES
from tests.bots.positions import after

SHORT = {"athlete": {"medals": 2}, "kort-og-lang": {"rounds": [4, 7]}}


def with_hidden_cards_redealt(state, seat, random):
    """The other hands and the stock mixed and dealt again, except for cards that everyone saw being picked up."""
    seen = list(getattr(state, "known", [()] * len(state.hands)))
    seen[seat] = state.hands[seat]
    unseen = [list((Counter(hand) - Counter(shown)).elements()) for hand, shown in zip(state.hands, seen, strict=True)]
    hidden = [*state.stock, *(card for cards in unseen for card in cards)]
    random.shuffle(hidden)
    hands = [(*shown, *(hidden.pop() for _ in cards)) for shown, cards in zip(seen, unseen, strict=True)]
    # Nor may the order of one's own hand matter.
    return state._replace(hands=tuple(tuple(random.sample(hand, len(hand))) for hand in hands), stock=tuple(hidden))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_changing_hidden_cards_never_changes_a_choice(game, level):
    rules, random, choices = GAMES[game], Random(1), 0
    for _, state in islice(play_moves(game, LEVELS, seed=1, options=SHORT[game]), 45):
        for seat in range(4) if state.phase not in ("deal", "over") else ():
            other = with_hidden_cards_redealt(state, seat, random)
            assert other.stock != state.stock
            moves = choose(game, rules.view(state, seat), level, seed=7)
            assert choose(game, rules.view(other, seat), level, seed=7) == moves
            choices += bool(moves)
    assert choices > 20


@pytest.mark.parametrize("game", GAMES)
def test_every_level_can_take_over_wherever_a_careless_player_stops(game):
    rules, random = GAMES[game], Random(2)
    state = rules.begin(4, SHORT[game])
    for step in range(240 if game == "kort-og-lang" else 45):
        if state.phase == "over":
            state = rules.begin(4, SHORT[game])
        if state.phase == "deal":
            state, _ = rules.play(state, Deal(), lambda cards: tuple(random.sample(cards, len(cards))))
        moves = choose(game, rules.view(state, state.turn), LEVELS[step % 4], seed=step)
        assert moves[-1].name in ("end", "draw", "allow", "discard") or not after(rules, state, moves).hands[state.turn]
        assert not {move.name for move in moves[:-1]} & {"end", "draw", "allow", "discard"}
        assert after(rules, state, moves) != state
        offers = [move for seat in range(4) for move in rules.offers(rules.view(state, seat))]
        state = after(rules, state, [random.choice([*offers, moves[0], moves[0]])])


@pytest.mark.parametrize(
    ("game", "levels", "options"),
    [
        ("athlete", ["easy"] * 5, {}),
        ("athlete", ["strong", "strong"], {"medals": 1}),
        ("kort-og-lang", ["normal"] * 4, {}),
        ("kort-og-lang", ["easy", "strong"], {"rounds": [1, 12], "jokers": 2, "joker_points": 100}),
        ("kort-og-lang", ["strong"] * 3, {"rounds": [6], "wrap": False, "knock_penalty": 0, "joker_points": 0}),
        ("kort-og-lang", [*LEVELS, *LEVELS], {"rounds": [9], "knock_limit": 1, "knock_penalty": 2}),
    ],
)
def test_games_end_and_their_records_replay(game, levels, options):
    *_, (_, end) = islice(play_moves(game, levels, seed=3, options=options), 3000)
    assert end.phase == "over"
    assert read_record(play_game(game, levels, seed=3, options=options).to_json()).replay() == end


def test_a_seed_deals_the_same_cards_whoever_plays():
    def deals(level, seed):
        record = play_game("kort-og-lang", [level] * 3, seed, options={"rounds": [1, 2, 3]})
        return [move.shuffle for move in record.moves if isinstance(move, Deal)]

    assert deals("easy", 1) == deals("normal", 1) != deals("normal", 2)


@pytest.mark.parametrize("game", GAMES)
def test_there_is_nothing_to_choose_before_the_deal_or_for_a_spectator(game):
    rules = GAMES[game]
    _, dealt = next(play_moves(game, ["easy"] * 2, seed=1))
    assert choose(game, rules.view(rules.begin(2, {}), 0), "strong", seed=0) == []
    assert choose(game, rules.view(dealt, None), "strong", seed=0) == []
