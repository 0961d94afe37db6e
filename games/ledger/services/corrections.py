"""Putting a game right. Each correction is a new entry, and another entry can undo it."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Family, Player
from config.runtime.jobs.steps import Progress, batches, chore, outstanding, owe, step, undertaking
from config.runtime.refusal import Refused
from games.ledger.models import Action, Amendment, Game, Source, Status
from games.ledger.queries.games import entered_again
from games.ledger.score_sheet import PLACE, TOTAL, Line, Marks, ScoreSheet, mark_of
from games.ledger.services.entries import amend, ledger_changed, lock, mention, refresh_results, write
from games.ledger.services.games import close_game, midday
from games.ledger.services.seats import reseat
from games.ledger.sums import Mark


def _lock_unless_at_table(game: Game) -> ScoreSheet:
    sheet = lock(game)
    if game.source == Source.LIVE and game.status == Status.OPEN:
        raise Refused(_("This game is still being played at its table."))
    return sheet


def _length_after(sheet: ScoreSheet, marks: Marks) -> dict[str, bool]:
    """The fact `short`, if the marks bear on it: a game with a target is whole only if someone reached it."""
    after = sheet.with_marks(marks)
    totals = after.results.totals
    if not sheet.game.target or totals == sheet.results.totals or set(totals) == {None}:
        return {}
    return {"short": not after.played_out}


@transaction.atomic
def correct_scores(game: Game, marks: Marks, *, by: Player | None, reason: str) -> Amendment:
    """Supersede cells, each named by its seat and its line: a round's number, `TOTAL` or `PLACE`."""
    sheet = _lock_unless_at_table(game)
    changes = [(sheet.cell(sheet.seats[seat], line), mark) for (seat, line), mark in marks.items()]
    if all(cell.mark == mark for cell, mark in changes):
        raise Refused(_("Nothing was changed."))
    facts = _length_after(sheet, marks) if game.status == Status.FINISHED else None
    amendment = amend(game, Action.SCORES, by, reason, facts)
    write(sheet, changes, by, amendment)
    refresh_results(game)
    return amendment


def enter_totals(game: Game, totals: Sequence[int | None], *, by: Player | None, reason: str = "") -> None:
    """Settle a game by a total for each participant, whatever its rounds say."""
    _settle(game, TOTAL, totals, by, reason)


def enter_places(game: Game, places: Sequence[int | None], *, by: Player | None, reason: str = "") -> None:
    """Settle a game by a place for each participant, whatever its scores say."""
    _settle(game, PLACE, places, by, reason)


@transaction.atomic
def _settle(game: Game, line: Line, values: Sequence[int | None], by: Player | None, reason: str) -> None:
    """A finished game is corrected, and any other is finished."""
    sheet = _lock_unless_at_table(game)
    changes = [(cell, Mark(value)) for cell, value in zip(sheet.line(line), values, strict=True)]
    marks = {(cell.participant.seat, line): mark for cell, mark in changes}
    if game.status == Status.FINISHED:
        correct_scores(game, marks, by=by, reason=reason)
    else:
        short = bool(game.target) and line == TOTAL and not sheet.with_marks(marks).played_out
        write(sheet, changes, by)
        close_game(game, short=short, by=by, ended_at=game.ended_at)


@transaction.atomic
def correct_date(game: Game, day: date, *, year_only: bool = False, by: Player | None, reason: str) -> Amendment:
    _lock_unless_at_table(game)
    same_year = game.played_on is not None and game.played_on.year == day.year
    if game.year_only == year_only and (same_year if year_only else game.played_on == day):
        raise Refused(_("Nothing was changed."))
    amendment = amend(game, Action.DATE, by, reason, {"played_on": day, "year_only": year_only})
    _move_ending(game)
    ledger_changed(game.family_id)
    return amendment


def _move_ending(game: Game) -> None:
    """Keep the time at which the game ended on its day, since it orders the games of that day."""
    if game.played_on is None:
        game.ended_at = None
    elif game.ended_at:
        game.ended_at = datetime.combine(game.played_on, timezone.localtime(game.ended_at, game.family.zone).timetz())
    else:
        game.ended_at = midday(game.family, game.played_on)
    game.save(update_fields=["ended_at"])


@transaction.atomic
def void_game(game: Game, *, by: Player | None, reason: str) -> Amendment:
    _lock_unless_at_table(game)
    if game.status == Status.VOIDED:
        raise Refused(_("This game is already voided."))
    amendment = amend(game, Action.VOIDED, by, reason, {"status": Status.VOIDED})
    refresh_results(game)
    return amendment


def void_games(family: Family, game_ids: Iterable[int], *, by: Player | None, reason: str) -> int:
    """Void those of the games that are finished or abandoned, as undoing an import does. Returns how many.

    They all stop counting in one step, and each gets its amendment in the steps that follow.
    """
    with undertaking(), step():
        # Many ids are best given as a query, which the database can then answer for itself.
        chosen = game_ids if isinstance(game_ids, QuerySet) else list(game_ids)
        author, now, count = mention(by), timezone.now().isoformat(), 0
        for status in (Status.FINISHED, Status.ABANDONED):
            games = Game.objects.select_for_update().filter(family=family, status=status, pk__in=chosen)
            if ids := list(games.values_list("pk", flat=True)):
                count += games.update(status=Status.VOIDED)
                owe(_log_voiding, ids, status, family.pk, author and author.pk, reason[:200], now)
        ledger_changed(family.pk)
    return count


@chore
def _log_voiding(
    ids: list[int], was: str, family_id: int, author_id: int | None, reason: str, at: str, *, progress: Progress | None
) -> None:
    entry = {"action": Action.VOIDED, "author_id": author_id, "created_at": datetime.fromisoformat(at)}
    for batch in batches(ids, least=20, progress=progress):
        with step():
            games = list(
                Game.objects.select_for_update().filter(pk__in=batch).only("status", "short", "played_on", "year_only")
            )
            logged = set(Amendment.objects.filter(game__in=batch, **entry).values_list("game", flat=True))
            Amendment.objects.bulk_create(
                Amendment(game=game, reason=reason, before=game.facts | {"status": was}, after=game.facts, **entry)
                for game in games
                if game.pk not in logged
            )
    with step():
        if Family.objects.filter(pk=family_id).exists():
            ledger_changed(family_id)


def being_voided() -> set[int]:
    """The games that are voided, but may not have their amendment yet."""
    return {pk for ids, *_rest in outstanding(_log_voiding) for pk in ids}


@transaction.atomic
def undo(amendment: Amendment, *, by: Player | None, reason: str = "") -> Amendment:
    """Take a correction back, unless a later one has changed the same thing."""
    game = amendment.game
    revives = amendment.action == Action.VOIDED and amendment.after["status"] == Status.VOIDED
    if revives:  # wait for an import under way, which may be bringing the game in again
        Family.objects.select_for_update(no_key=True).get(pk=game.family_id)
    sheet = _lock_unless_at_table(game)
    if not amendment.is_correction or Amendment.objects.filter(undoes=amendment).exists():
        raise Refused(_("This cannot be undone, or has been already."))
    cells = {entry.pk: cell for seat in sheet.seats for cell in sheet.cells_of(seat) for entry in cell.entries}
    entries = list(amendment.scores.select_related("supersedes"))
    facts = {name: old for name, old in amendment.before.items() if old != amendment.after[name]}
    holders = [(amendment.participant, amendment.new_player), (amendment.swapped_with, amendment.old_player)]
    if (
        any(cells[entry.pk].mark != mark_of(entry) for entry in entries)
        or any(game.facts[name] != amendment.after[name] for name in facts)
        or any(seat and sheet.seats[seat.seat].player_id != (who.player_id if who else None) for seat, who in holders)
    ):
        raise Refused(_("This has been changed again since. Undo the later change first."))
    if revives and entered_again(sheet, since=amendment):
        raise Refused(_("This game has been imported again, and would count twice. Void the other one first."))
    restored = [(cells[entry.pk], mark_of(entry.supersedes)) for entry in entries]
    if game.status == Status.FINISHED:
        facts = _length_after(sheet, {(cell.participant.seat, cell.line): mark for cell, mark in restored}) | facts
    if amendment.participant:
        returning = amendment.old_player.player if amendment.old_player else None
        seat = sheet.seats[amendment.participant.seat]
        other = sheet.seats[amendment.swapped_with.seat] if amendment.swapped_with else None
        undoing = reseat(sheet, seat, returning, by, reason, swap_with=other, undoes=amendment)
    else:
        undoing = amend(game, amendment.action, by, reason, facts, undoes=amendment)
    write(sheet, restored, by, undoing)
    if amendment.action == Action.DATE:
        _move_ending(game)
    refresh_results(game)
    return undoing
