"""The help that each seat is given. What a step of it is worth is the game's own affair."""

from games.rules.reading import Node


def read_handicaps(options: Node, players: int, most: int) -> tuple[int, ...]:
    """One for each seat, or none at all if nobody is helped, so that such a game equals one without the rule."""
    handicaps = tuple(each.integer(0, most) for each in options.get("handicaps", [0] * players).items(players))
    return handicaps if any(handicaps) else ()
