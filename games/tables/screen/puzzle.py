"""What a puzzle's table says instead of a game's."""

from django.utils.translation import gettext_noop as _

from games.tables.models import Stage
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Parts, part, say


def puzzle_parts(scene: ScreenFacts) -> Parts:
    if scene.stage == Stage.FINISHED:
        return {
            "task": None,
            "summary": part("tables/puzzle/solved.html", who=scene.occupants[0]),
            "prompt": say(_("The puzzle is solved.")),
            "actions": part("tables/puzzle/onwards.html"),
        }
    is_seated = bool(scene.viewer.seats)
    task = part("tables/puzzle/task.html", puzzle=scene.puzzle, may_restart=is_seated and scene.flow.undo_steps > 0)
    parts: Parts = {"task": task, "menu": None}
    if is_seated and scene.view.turn != 0:
        parts["prompt"] = say(_("Not quite: you still have cards. Have another go!"))
        parts["actions"] = part("tables/puzzle/missed.html")
    return parts
