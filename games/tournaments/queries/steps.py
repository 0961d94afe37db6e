"""What the organiser does next."""

from enum import StrEnum

from games.tournaments.models import MIN_ENTRANTS, Format
from games.tournaments.queries.advancing import draft_is_stale, next_field
from games.tournaments.queries.progress import Progress


class Step(StrEnum):
    GATHER = "gather"
    DRAW = "draw"
    BREAK_TIE = "break_tie"
    REDRAW = "redraw"
    PUBLISH = "publish"
    WAIT = "wait"
    FINISH = "finish"
    DONE = "done"


def next_step(progress: Progress) -> Step:
    if progress.tournament.finished_at:
        return Step.DONE
    if progress.unsettled:
        return Step.WAIT
    if not progress.published and len(progress.active) < MIN_ENTRANTS:
        return Step.GATHER
    if last_round_is_published(progress):
        return Step.FINISH
    field = next_field(progress, progress.draft.seats if progress.draft else ())
    if field.ties:
        return Step.BREAK_TIE
    if len(field.through) < 2:
        return Step.FINISH
    if progress.draft:
        return Step.REDRAW if draft_is_stale(progress) else Step.PUBLISH
    return Step.DRAW


def last_round_is_published(progress: Progress) -> bool:
    if progress.tournament.format in (Format.KNOCKOUT, Format.FINAL):
        return progress.current is not None and progress.current.round.is_final
    return len(progress.published) >= progress.tournament.round_count
