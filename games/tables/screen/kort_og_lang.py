"""The parts of kort og lang's screen."""

from games.bots import coach
from games.rules.kort_og_lang.contracts import ALL_AT_ONCE_ROUND, CONTRACTS
from games.rules.kort_og_lang.moves import Knock, LayDown
from games.rules.kort_og_lang.state import View
from games.tables import knocking
from games.tables.screen import common
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Part, Parts, part


def parts(scene: ScreenFacts) -> Parts:
    view: View = scene.view
    seats, down = range(len(scene.occupants)), {owner for owner, _ in view.melds}
    collecting = scene.in_play and view.seat is not None and view.seat not in down
    melds = coach.contract_in_hand(view) if collecting and scene.is_my_turn and view.phase == "act" else None
    knockers, rounds = _knockers_here(scene), view.options.rounds
    return {
        "title": part("kort_og_lang/title", round=view.round, played=rounds.index(view.round) + 1, rounds=rounds),
        **{f"seat-{seat}": _seat(scene, seat) for seat in seats},
        **{f"melds-{seat}": _melds(scene, seat) if seat in down else None for seat in seats},
        "stock": part("kort_og_lang/stock", size=view.stock_size),
        "discards": part("kort_og_lang/discards", top=view.discards[-1] if view.discards else ""),
        "slots": _slots(view) if collecting else None,
        "offers": common.offers(scene, [LayDown(view.turn, tuple(melds))] if melds else []),
        "prompt": _prompt(scene, knockers, collecting, bool(melds)),
        "actions": _actions(scene, knockers, bool(melds)),
    }


def _knockers_here(scene: ScreenFacts) -> list[int]:
    """The people at this device who may knock."""
    step = scene.lesson_step
    if not scene.in_play or (step and not isinstance(step.move, Knock)):
        return []
    mine = [seat for seat in scene.viewer.seats if not scene.flow.robots[seat]]
    return [seat for seat in knocking.may_knock(scene.view) if seat in mine] if mine else []


def _seat(scene: ScreenFacts, seat: int) -> Part:
    view: View = scene.view
    return part(
        "kort_og_lang/seat",
        who=scene.occupants[seat],
        cards=view.hand_sizes[seat],
        total=view.totals[seat],
        in_turn=scene.in_play and view.turn == seat,
        is_connected=common.is_connected(scene, seat),
        is_robot=bool(scene.flow.robots[seat]),
        is_ready=seat in scene.flow.ready,
        knock=view.knocks.index(seat) + 1 if seat in view.knocks else 0,
    )


def _melds(scene: ScreenFacts, seat: int) -> Part:
    melds = tuple((number, meld) for number, (owner, meld) in enumerate(scene.view.melds) if owner == seat)
    return part("kort_og_lang/melds", who=scene.occupants[seat], melds=melds)


def _slots(view: View) -> Part:
    sets, runs = CONTRACTS[view.round]
    kinds = ("set",) * sets + ("run",) * runs
    return part("kort_og_lang/slots", kinds=kinds, wrap=view.options.wrap, all_at_once=view.round == ALL_AT_ONCE_ROUND)


def _prompt(scene: ScreenFacts, knockers: list[int], collecting: bool, has_contract: bool) -> Part:
    view: View = scene.view
    name, top = scene.occupants[view.turn].name, view.discards[-1] if view.discards else ""
    if not scene.is_my_turn:
        if any(seat not in scene.flow.passed for seat in knockers):
            return common.prompt("may_knock", name, top)
        return common.prompt("knocked" if view.seat in view.knocks else "watching", name)
    if view.phase == "act":
        return common.prompt("lay_down" if has_contract else "discard" if collecting else "lay_off")
    if view.knocks:
        return common.prompt("answer", ", ".join(scene.occupants[seat].name for seat in view.knocks), top)
    if scene.flow.draw_waiting:
        return common.prompt("draw_waiting")
    return common.prompt("draw_or_take" if top and view.knocking != "allowed" else "draw")


def _actions(scene: ScreenFacts, knockers: list[int], has_contract: bool) -> Part:
    view: View = scene.view
    mine = scene.is_my_turn
    return part(
        "kort_og_lang/actions",
        knockers=tuple(scene.occupants[seat] for seat in knockers),
        is_shared=len(scene.viewer.seats) > 1,
        may_pass=any(seat not in scene.flow.passed for seat in knockers) and not scene.lesson_step,
        asking=tuple(scene.occupants[seat] for seat in view.knocks) if mine else (),
        has_contract=has_contract,
        can_undo=mine and bool(scene.flow.undo_steps),
        hint=scene.next_hint,
    )
