"""The levels of the medal game, and what the coach knows of it."""

from itertools import product
from random import Random

from games.bots.athlete.outlook import outlook, unseen_cards
from games.bots.athlete.solver import BUDGET, Node, Search, most_cards
from games.bots.base import Bots, Goal, Hint
from games.rules.athlete.cards import fits
from games.rules.athlete.moves import End, Play, Shift
from games.rules.athlete.state import View
from games.rules.cards import Card
from games.rules.moves import Move

NOTICES_A_HOLE = 0.3
SHIFTS_SEEN = (3, 4, 6, 8, 12)  # one of these in each turn, as attention comes and goes
CASUAL_BUDGET = 300  # positions
CHOOSING_BUDGET = 1_500  # positions searched for a better ending, even when a medal is already found
STEP_COST = 0.001  # people have to watch every step


def easy(view: View, seed: int) -> list[Move]:
    """Plays whatever fits without planning, and only now and then sees that a pile can be moved away."""
    if view.seat != view.turn:
        return []
    seat, hand, piles = view.turn, sorted(view.hand), [list(pile) for pile in view.piles]
    random = Random(f"{seed} {hand} {piles}")
    moves: list[Move] = []
    free_plays = view.free_plays
    while hand:
        plays = [(card, at) for card in hand for at, pile in enumerate(piles) if not pile or fits(card, pile[-1])]
        if not plays and (way := _shortest_way_to_a_hole(piles)) and random.random() < NOTICES_A_HOLE:
            source, target = way
            moves += [Shift(seat, source, target)] * len(piles[source])
            piles[source], piles[target] = [], piles[target] + piles[source][::-1]
        elif plays or free_plays:
            free_plays -= not plays
            card, target = random.choice(plays or list(product(hand, range(len(piles)))))
            hand.remove(card)
            piles[target].append(card)
            moves.append(Play(seat, card, target))
        else:
            break
    return [*moves, End(seat)]


def casual(view: View, seed: int) -> list[Move]:
    """Plans its turn and wastes no move, but does not see the ways that take many shifts."""
    if view.seat != view.turn:
        return []
    shifts = Random(f"{seed} {sorted(view.hand)} {view.piles}").choice(SHIFTS_SEEN)
    return most_cards(view, CASUAL_BUDGET, shifts).moves


def normal(view: View, seed: int) -> list[Move]:
    """Always the most cards."""
    return most_cards(view).moves if view.seat == view.turn else []


def strong(view: View, seed: int) -> list[Move]:
    """A medal whenever there is one, and of the ways to end the turn the one with the best outlook."""
    if view.seat != view.turn:
        return []
    search, unseen = Search(view), unseen_cards(view)

    def worth(ending: Node) -> tuple[bool, float]:
        return not ending.hand, outlook(ending, unseen) - STEP_COST * ending.steps

    best = search.first_ending()
    if not best.hand and view.totals[view.turn] + 1 == view.options.medals:
        return search.moves(best)  # the game is won, whatever is left on the piles
    best = max((best, *search.endings(CHOOSING_BUDGET)), key=worth)
    if best.hand:
        best = next((ending for ending in search.endings(BUDGET) if not ending.hand), best)
    return search.moves(best)


def _shortest_way_to_a_hole(piles: list[list[Card]]) -> tuple[int, int] | None:
    ways = [
        (source, target)
        for source, pile in enumerate(piles)
        for target, other in enumerate(piles)
        if all(map(fits, pile, [*pile[1:], other[-1]]))
    ]
    return min(ways, key=lambda way: len(piles[way[0]]), default=None)


PLAYERS = {"easy": easy, "casual": casual, "normal": normal, "strong": strong}


class AthleteBots(Bots):
    levels = PLAYERS

    def win(self, view: View) -> Hint | None:
        if view.phase != "play" or (solution := most_cards(view)).cards_left:
            return None
        return Hint(Goal.MEDAL, tuple(solution.moves))
