from games.athlete.table import lesson as athlete
from games.kort_og_lang.table import lesson as kort_og_lang
from games.tables.play import Step

LESSONS = {"athlete": athlete.LESSON, "kort-og-lang": kort_og_lang.LESSON}


def step_at(kind: str, moves_made: int) -> Step | None:
    return LESSONS[kind].step_at(moves_made)
