"""The parts of the medal game's screen."""

from games.rules.athlete.cards import fits
from games.rules.athlete.state import View
from games.tables.screen import common
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Part, Parts, part


def parts(scene: ScreenFacts) -> Parts:
    view: View = scene.view
    return {
        "title": part("athlete/title", medals=view.options.medals),
        **{f"seat-{seat}": _seat(scene, seat) for seat in range(len(scene.occupants))},
        **{f"pile-{number}": part("athlete/pile", number=number, cards=pile) for number, pile in enumerate(view.piles)},
        "stock": part("athlete/stock", size=view.stock_size),
        "offers": common.offers(scene),
        "prompt": _prompt(scene),
        "actions": _actions(scene) if scene.is_my_turn else None,
    }


def _seat(scene: ScreenFacts, seat: int) -> Part:
    view: View = scene.view
    return part(
        "athlete/seat",
        who=scene.occupants[seat],
        cards=view.hand_sizes[seat],
        medals=view.totals[seat],
        in_turn=scene.in_play and view.turn == seat,
        is_connected=common.is_connected(scene, seat),
        is_robot=bool(scene.flow.robots[seat]),
    )


def _prompt(scene: ScreenFacts) -> Part:
    view: View = scene.view
    if not scene.is_my_turn:
        return common.prompt("watching", scene.occupants[view.turn].name)
    if not view.hand:
        return common.prompt("take_medal")
    if not all(view.piles):
        return common.prompt("fill_hole")
    if any(fits(card, pile[-1]) for card in view.hand for pile in view.piles):
        return common.prompt("play")
    return common.prompt("your_turn" if scene.lesson_step else "stuck")


def _actions(scene: ScreenFacts) -> Part:
    return part(
        "athlete/actions",
        has_medal=not scene.view.hand,
        may_end=not scene.lesson_step,
        can_undo=bool(scene.flow.undo_steps),
        hint=scene.next_hint,
    )
