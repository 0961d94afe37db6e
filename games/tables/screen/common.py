"""The parts that both games have. Where one of these applies, it takes the place of the game's own."""

from collections.abc import Iterable

from games.rules.kort_og_lang.moves import Discard
from games.rules.moves import Move
from games.rules.registry import GAMES
from games.tables import lessons
from games.tables.models import Stage
from games.tables.screen import results
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Part, Parts, as_text, hand, part
from games.tables.screen.words import Phrase


def parts(scene: ScreenFacts) -> Parts:
    view, viewer = scene.view, scene.viewer
    is_shared = len(viewer.seats) > 1 and scene.in_play
    return {
        "dealt": hand(view.hand) if scene.in_play and view.hand else None,
        "sharing": _sharing(scene) if is_shared else None,
        "coach": _coach(scene) if scene.stage == Stage.PLAYING else None,
        "summary": None if scene.in_play else results.summary(scene),
        "sheet": results.sheet(scene),
        "menu": None if viewer.is_tv else _menu(scene),
        **_pause(scene),
    }


def prompt(key: str, name: str = "", card: str = "") -> Part:
    return part("parts/prompt", phrase=Phrase(key, name, card))


def is_connected(scene: ScreenFacts, seat: int) -> bool:
    return scene.present is None or seat in scene.present or scene.occupants[seat].player_id is None


def offers(scene: ScreenFacts, laying_down: Iterable[Move] = ()) -> Part | None:
    """The moves that the page may light up, and the one that a lesson or a hint points at."""
    if not scene.is_my_turn:
        return None
    legal = GAMES[scene.kind].offers(scene.view)
    offered = [*laying_down, *(move for move in legal if not isinstance(move, Discard))]  # any card may be discarded
    pointed = scene.advice.first_move if scene.advice else None
    if step := scene.lesson_step:
        pointed = step.move if step.move.seat == scene.view.seat else None
        offered = [pointed] if pointed else []
    data = {"moves": [_brief(move) for move in offered], "pointed": _brief(pointed) if pointed else None}
    return part("parts/data", data=as_text(data))


def _brief(move: Move) -> list[object]:
    """The move's name and fields, without the seat: `["play", "Y5", 0]`."""
    return [move.name, *list(move.details().values())[1:]]


def _sharing(scene: ScreenFacts) -> Part:
    shown = scene.view.seat
    return part(
        "parts/sharing",
        sharers=tuple(scene.occupants[seat] for seat in scene.viewer.seats),
        shown=None if shown is None else scene.occupants[shown],
        turn=scene.view.turn if scene.turn_is_here else None,
    )


def _coach(scene: ScreenFacts) -> Part | None:
    if scene.advice:
        return part("parts/hint", goal=scene.advice.goal, directions=scene.advice.directions)
    if scene.viewer.seating.is_lesson:
        lesson = lessons.LESSONS[scene.kind]
        done = min(scene.flow.moves, len(lesson.steps))
        return part("parts/lesson", text=lesson.text_at(done), done=done, steps=len(lesson.steps))
    return None


def _menu(scene: ScreenFacts) -> Part:
    viewer, playing = scene.viewer, scene.stage == Stage.PLAYING
    return part(
        "parts/menu",
        table_id=scene.table_id,
        family=viewer.actor.family.name,
        seating=viewer.seating,
        robots=scene.flow.robots,
        mine=viewer.seats,
        fetchable=viewer.fetchable,
        own=viewer.own_seat,
        may_leave=viewer.own_seat is not None and not viewer.actor.is_member and viewer.seating.stand_ins,
        is_playing=playing,
        is_host=viewer.is_host,
        has_scores=bool(scene.view.scores),
        may_stop=playing and viewer.may_stop(bool(scene.view.scores)),
    )


def _pause(scene: ScreenFacts) -> Parts:
    """What to say and offer when the person at this screen cannot simply play."""
    viewer, flow, turn = scene.viewer, scene.flow, scene.view.turn
    if scene.stage != Stage.PLAYING:
        return {"prompt": prompt(scene.stage), "actions": None if viewer.is_tv else _afterwards(scene)}
    if not viewer.seats and not viewer.is_tv and viewer.own_seat is not None:
        return {
            "prompt": part("parts/elsewhere"),
            "actions": part("parts/fetch_seat", who=scene.occupants[viewer.own_seat]),
        }
    stood_in = tuple(scene.occupants[seat] for seat in viewer.seats if flow.robots[seat])
    if stood_in and (len(stood_in) == len(viewer.seats) or any(who.number == scene.view.seat for who in stood_in)):
        return {"prompt": prompt("stood_in"), "actions": part("parts/take_back", stood_in=stood_in)}
    if not scene.in_play:
        ready = all(seat in flow.ready for seat in viewer.seats)
        return {
            "prompt": prompt("waiting_for_ready" if ready and viewer.seats else "between_rounds"),
            "actions": None
            if viewer.is_tv
            else part("parts/next_round", ready=ready, may_deal=ready and (viewer.is_host or bool(viewer.seats))),
        }
    if scene.turn_is_here and not scene.is_my_turn:
        return {"prompt": prompt("hand_over", scene.occupants[turn].name)}
    if not viewer.seats and not viewer.is_tv:
        return {"actions": part("parts/watching", occasion=viewer.seating.occasion)}
    return {}


def _afterwards(scene: ScreenFacts) -> Part:
    viewer = scene.viewer
    return part(
        "parts/afterwards",
        table_id=scene.table_id,
        kind=scene.kind,
        seating=viewer.seating,
        is_member=viewer.actor.is_member,
        is_finished=scene.stage == Stage.FINISHED,
    )
