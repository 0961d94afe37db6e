"""What a player can do while the others play: leave standing orders, and nudge."""

from typing import NamedTuple

from games.tables.models import Stage
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Parts, part
from games.tables.storage.setup import Occupant


class Meanwhile(NamedTuple):
    wishes: int | None  # how many stand; None where there can be none
    nudged: Occupant | None  # whom a nudge would reach


def buttons(scene: ScreenFacts) -> Meanwhile | None:
    """Only an unhurried table has them at hand. Elsewhere the wishes are in the menu."""
    if not (scene.viewer.seating.is_unhurried and scene.viewer.seats) or scene.turn_is_here:
        return None
    turn = scene.view.turn
    nudged = None if scene.flow.robots[turn] else scene.occupants[turn]
    return Meanwhile(len(scene.wishes) if _may_wish(scene) else None, nudged)


def parts(scene: ScreenFacts) -> Parts:
    """Like the hand, a seat's wishes are shown only while the seat is."""
    may_wish, may_recap = _may_wish(scene), bool(scene.viewer.seating.is_unhurried and scene.viewer.seats_followed)
    wishes = tuple((what, scene.play.out_of_turn.wish_name(what)) for what in scene.wishes) if may_wish else ()
    return {
        "wished": part("tables/parts/wishes.html", wishes=wishes) if wishes else None,
        "apart": part("tables/parts/apart.html", may_wish=may_wish, may_recap=may_recap),
    }


def _may_wish(scene: ScreenFacts) -> bool:
    is_playing = scene.stage == Stage.PLAYING and scene.view.seat is not None
    return is_playing and bool(scene.play.out_of_turn.wishes) and not scene.viewer.seating.is_practice
