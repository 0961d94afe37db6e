"""Fresh puzzles. Each is built backwards from its solution, so no solver has a say in which ones are asked."""

from collections import Counter
from itertools import islice
from random import Random
from typing import Any

from games.bots import choose
from games.bots.selfplay import play_moves
from games.rules.athlete import ATHLETE
from games.rules.athlete import state as athlete
from games.rules.athlete.moves import End, Play, Shift
from games.rules.cards import Cards, replaced
from games.rules.kort_og_lang import KORT_OG_LANG
from games.rules.kort_og_lang import state as kort_og_lang
from games.rules.kort_og_lang.cards import JOKER, PACK, RANK, SUITS, card_of, deck
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS, MIN_RUN, MIN_SET
from games.rules.kort_og_lang.melds import Meld, TableMeld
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
        game = play_moves(ATHLETE.id, ["easy"] * random.randint(2, 5), random.getrandbits(32))
        starts = (state for move, state in game if move.name in ("deal", "end") and state.phase == "play")
        state: athlete.State = list(islice(starts, random.randint(1, 12)))[-1]
        hand = _playable_hand(state, random.randint(4, 12), random)
        stock = tuple(card for card in state.hands[state.turn] + state.stock if card not in hand)
        state = state._replace(hands=replaced(state.hands, state.turn, hand), stock=stock)
        if len(hand) >= 4 and not _medal_without_shifting(state, set()):
            return state


def _playable_hand(state: athlete.State, size: int, random: Random) -> Cards:
    """The cards played on a random walk through a turn, by a player who also holds the stock."""
    seat, played = state.turn, list[str]()
    state = state._replace(hands=replaced(state.hands, seat, state.hands[seat] + state.stock))
    for _ in range(200):
        offers = ATHLETE.offers(ATHLETE.view(state, seat))
        shifts = [move for move in offers if isinstance(move, Shift)]
        plays = [move for move in offers if isinstance(move, Play)]
        if len(played) == size or not (shifts or plays):
            break
        if plays and (not shifts or random.random() < 0.15):
            play = random.choice(plays)
            played.append(play.card)
            state = ATHLETE.apply(state, play)
        else:
            state = ATHLETE.apply(state, random.choice(shifts))
    return tuple(played)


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
        own = _contract(number, wrap, jokers, random)
        table = [] if number == ALL_AT_ONCE_ROUND else _contract(number, wrap, jokers, random)
        hand = [card for meld in own for card in meld.cards] + [random.choice(PACK)] * random.randint(0, 1)
        hand += _lay_offs(own + table, len(own), random.randint(1, extra), wrap, jokers, random)
        if not Counter([*hand, *(card for meld in table for card in meld.cards)]) - Counter(deck(4, 4)):
            return KORT_OG_LANG.begin(2, {"decks": 4, "jokers": 4, "wrap": wrap})._replace(
                phase="act",
                round=number,
                turn=0,
                hands=(tuple(sorted(hand)), ("2C",)),
                melds=tuple(TableMeld(1, meld) for meld in table),
            )


def _contract(number: int, wrap: bool, jokers: float, random: Random) -> list[Meld]:
    melds: list[Meld] = []
    while len(melds) < sum(CONTRACTS[number]):
        rank, suit = RANK[random.choice(PACK)], random.choice(SUITS)
        if len(melds) < CONTRACTS[number].sets:
            meld = Meld("set", tuple(card_of(rank, random.choice(SUITS)) for _ in range(MIN_SET)))
        else:
            meld = Meld("run", tuple(card_of(rank + place, suit) for place in range(MIN_RUN)))
        meld = meld._replace(cards=tuple(JOKER if random.random() < jokers else card for card in meld.cards))
        if not meld.fault(wrap):
            melds.append(meld)
    return melds


def _lay_offs(melds: list[Meld], own: int, count: int, wrap: bool, jokers: float, random: Random) -> list[str]:
    """Cards that go on the melds. Now and then one is instead the card that frees a joker to go there."""
    swaps = [card for meld in melds[own:] for card in PACK if meld.joker_place(card) is not None]
    cards = []
    for _ in range(count):
        index = random.randrange(len(melds))
        faces = (JOKER,) if random.random() < jokers else PACK
        longer = [(card, melds[index].extended(card, end)) for card in faces for end in ("low", "high")]
        if legal := [each for each in longer if not each[1].fault(wrap)]:
            card, melds[index] = random.choice(legal)
            cards.append(swaps.pop() if swaps and random.random() < 0.5 else card)
    return cards
