"""Medal puzzles: the piles of a real game, and a hand that can be played out on them."""

from itertools import islice
from random import Random

from games.bots.puzzles import PuzzleMaker
from games.bots.selfplay import play_moves
from games.rules.athlete import ATHLETE
from games.rules.athlete.cards import DECK, NEIGHBOURS
from games.rules.athlete.moves import Play, Shift
from games.rules.athlete.state import HAND, State
from games.rules.cards import Cards, replaced
from games.rules.records import Record

CARDS = (4, 5, 6, 7, 8, 9, 10)  # in the hand, for each level
TURNS = (0, 1, 1, 2, 2, 3, 3)  # that have built up the piles
PATIENCE = 6  # shifts in a row, after which a try is given up


class MedalPuzzles(PuzzleMaker):
    rules = ATHLETE

    def draft(self, level: int, random: Random) -> Record | None:
        state = turn_in_a_game(2, TURNS[level] + 1, random.getrandbits(64))
        hand = playable_hand(state, CARDS[level], random)
        if len(hand) < CARDS[level]:
            return None
        seen = {*hand, *(card for pile in state.piles for card in pile)}
        rest = [card for card in DECK if card not in seen]
        random.shuffle(rest)
        hands = [sorted(hand, key=DECK.index), rest[:HAND]]  # or their order would give the solution away
        start = {"turn": 0, "hands": hands, "piles": [*map(list, state.piles)], "stock": rest[HAND:]}
        return self._record({"medals": 1}, start)

    def most_moves(self, level: int) -> int:
        return CARDS[level] + 3 + 2 * level

    def stumbles_through(self, state: State, random: Random) -> bool:
        """It plays any card that fits, then fills a hole, and only then shifts: a whole pile, if one will go."""
        hand, piles, shifts = list(state.hands[state.turn]), [list(pile) for pile in state.piles], 0
        while hand:
            plays = [(card, pile) for pile in piles if pile for card in hand if card in NEIGHBOURS[pile[-1]]]
            if plays := plays or [(card, pile) for pile in piles if not pile for card in hand]:
                card, pile = random.choice(plays)
                hand.remove(card)
                pile.append(card)
                shifts = 0
                continue
            ways = [(source, target) for source in piles for target in piles if source[-1] in NEIGHBOURS[target[-1]]]
            if not ways or shifts == PATIENCE:
                return False
            source, target = random.choice(ways)
            while source and source[-1] in NEIGHBOURS[target[-1]]:
                target.append(source.pop())
            shifts += 1
        return True


def turn_in_a_game(players: int, number: int, seed: int) -> State:
    """As that turn begins, or else the last, in a game between `easy` players."""
    game = play_moves(ATHLETE.id, ["easy"] * players, seed)
    starts = (state for move, state in game if move.name in ("deal", "end") and state.phase == "play")
    state: State = list(islice(starts, number))[-1]
    return state


def playable_hand(state: State, size: int, random: Random) -> Cards:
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
