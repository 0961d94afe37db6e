"""What a puzzle's table says instead of a game's."""

from django.utils.translation import gettext_noop as _

from games.tables.models import Stage
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Parts, part, say


def puzzle_parts(scene: ScreenFacts) -> Parts:
    if scene.stage == Stage.FINISHED:
        return {
            "summary": part("tables/puzzle/solved.html", who=scene.occupants[0]),
            "prompt": say(_("The puzzle is solved.")),
            "actions": part("tables/puzzle/onwards.html"),
            "coach": None,
        }
    has_missed = scene.in_play and scene.view.turn != 0
    parts: Parts = {"menu": None}
    if not scene.advice:
        may_restart = bool(scene.viewer.seats and scene.flow.undo_steps and not has_missed)
        parts["coach"] = part("tables/puzzle/task.html", puzzle=scene.puzzle, may_restart=may_restart)
    if has_missed and scene.viewer.seats:
        parts["prompt"] = say(_("Not quite: you still have cards. Have another go!"))
        parts["actions"] = part("tables/puzzle/missed.html")
    return parts
