"""Fresh puzzles. Each is built backwards from its solution, so no solver has a say in which ones are asked."""

from collections import Counter
from random import Random
from typing import Any

from games.bots import choose
from games.bots.athlete.puzzles import playable_hand, turn_in_a_game
from games.bots.kort_og_lang.puzzles import contract_melds, lay_offs
from games.rules.athlete import ATHLETE
from games.rules.athlete import state as athlete
from games.rules.athlete.moves import End, Play
from games.rules.cards import replaced
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang import state as kort_og_lang
from games.rules.kort_og_lang.cards import PACK, deck
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND
from games.rules.kort_og_lang.melds import TableMeld
from games.rules.registry import GAMES


def solves(game_id: str, state: Any, level: str = "strong") -> bool:
    """Whether the level empties the hand in turn. The rules judge every move."""
    rules, seat = GAMES[game_id], state.turn
    for move in choose(game_id, rules.view(state, seat), level, seed=0):
        if not isinstance(move, End):
            state = rules.apply(state, move)
    return not state.hands[seat]


def medal_puzzle(random: Random) -> athlete.State:
    """Piles from a real game, and a hand that can be played out on them, though only by shifting."""
    while True:
        players, seed = random.randint(2, 5), random.getrandbits(32)
        state = turn_in_a_game(players, random.randint(1, 12), seed)
        hand = playable_hand(state, random.randint(4, 12), random)
        stock = tuple(card for card in state.hands[state.turn] + state.stock if card not in hand)
        state = state._replace(hands=replaced(state.hands, state.turn, hand), stock=stock)
        if len(hand) >= 4 and not _medal_without_shifting(state, set()):
            return state


def _medal_without_shifting(state: athlete.State, seen: set[object]) -> bool:
    hand = state.hands[state.turn]
    position = hand, frozenset(pile[-1] for pile in state.piles)
    if not hand or position in seen:
        return not hand
    seen.add(position)
    plays = (move for move in ATHLETE.offers(ATHLETE.view(state, state.turn)) if isinstance(move, Play))
    return any(_medal_without_shifting(ATHLETE.apply(state, play), seen) for play in plays)


def going_out_puzzle(random: Random, extra: int = 8, jokers: float = 0.15) -> kort_og_lang.State:
    """A drawn hand of the contract and up to `extra` more cards, for longer melds, lay-offs, swaps and a discard."""
    while True:
        number, wrap = random.randint(3, 12), random.random() < 0.75
        own = contract_melds(number, wrap, jokers, random)
        table = [] if number == ALL_AT_ONCE_ROUND else contract_melds(number, wrap, jokers, random)
        hand = [card for meld in own for card in meld.cards] + [random.choice(PACK)] * random.randint(0, 1)
        hand += lay_offs(own + table, len(own), random.randint(1, extra), wrap, jokers, random)
        if not Counter([*hand, *(card for meld in table for card in meld.cards)]) - Counter(deck(4, 4)):
            return KORT_OG_LANG.begin(2, {"decks": 4, "jokers": 4, "wrap": wrap})._replace(
                phase="act",
                round=number,
                turn=0,
                hands=(tuple(sorted(hand)), ("2C",)),
                melds=tuple(TableMeld(1, meld) for meld in table),
            )
