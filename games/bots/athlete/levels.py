"""The three levels of the medal game."""

from random import Random

from games.bots.athlete.solver import most_cards
from games.rules.athlete.cards import fits
from games.rules.athlete.moves import End, Play, Shift
from games.rules.athlete.state import View
from games.rules.moves import Move

NOTICES_A_HOLE = 0.5


def easy(view: View, seed: int) -> list[Move]:
    """Plays whatever fits without planning, and only now and then sees that a pile can be moved away."""
    seat, hand, piles = view.turn, sorted(view.hand), [list(pile) for pile in view.piles]
    random = Random(f"{seed} {hand} {piles}")
    moves: list[Move] = []
    while hand:
        plays = [(card, at) for card in hand for at, pile in enumerate(piles) if not pile or fits(card, pile[-1])]
        if plays:
            card, target = random.choice(plays)
            hand.remove(card)
            piles[target].append(card)
            moves.append(Play(seat, card, target))
        elif (way := _shortest_way_to_a_hole(piles)) and random.random() < NOTICES_A_HOLE:
            source, target = way
            moves += [Shift(seat, source, target)] * len(piles[source])
            piles[source], piles[target] = [], piles[target] + piles[source][::-1]
        else:
            break
    return [*moves, End(seat)]


def _shortest_way_to_a_hole(piles: list[list[str]]) -> tuple[int, int] | None:
    ways = [
        (source, target)
        for source, pile in enumerate(piles)
        for target, other in enumerate(piles)
        if all(map(fits, pile, [*pile[1:], other[-1]]))
    ]
    return min(ways, key=lambda way: len(piles[way[0]]), default=None)


def normal(view: View, seed: int) -> list[Move]:
    """Always the most cards."""
    return most_cards(view).moves


def _in_turn(player):  # type: ignore[no-untyped-def]
    return lambda view, seed: player(view, seed) if view.seat == view.turn else []


PLAYERS = {"easy": _in_turn(easy), "normal": _in_turn(normal), "strong": _in_turn(normal)}  # type: ignore[no-untyped-call]
