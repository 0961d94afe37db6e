"""What every change to a game is made of: lock it, append to it, and refresh what is derived from it."""

from collections.abc import Iterable
from time import time_ns
from typing import Any

from django.db import connection

from accounts.models import Player
from config.runtime import live
from config.runtime.database import plain
from games.ledger import scoring
from games.ledger.models import Amendment, Entry, Game, Mention, Revision, Round, Score, Status
from games.ledger.models.score import checksum
from games.ledger.queries import sheet_of
from games.ledger.score_sheet import Cell, ScoreSheet
from games.ledger.sums import Mark

# In SQL, since the move that ends a round runs it.
RAISE_REVISION = (
    f"UPDATE {Revision._meta.db_table} SET number = CASE WHEN number < %s THEN %s ELSE number + 1 END"
    " WHERE family_id = %s"
)


def lock(game: Game) -> ScoreSheet:
    """Wait for others who are changing the game, and read it afresh."""
    game.refresh_from_db(from_queryset=Game.objects.select_for_update())
    return sheet_of(game)


def mention(player: Player | None) -> Mention | None:
    if player is None:
        return None
    return player.mentions.first() or Mention.objects.create(family_id=player.family_id, player=player)


def amend(
    game: Game, action: str, by: Player | None, reason: str = "", facts: dict[str, Any] | None = None, **details: Any
) -> Amendment:
    """Log what is being done to the game, and change its `facts` if that is part of it."""
    before = game.facts
    if facts:
        plain.update(game, **facts)
    return Amendment.objects.create(
        game=game, action=action, author=mention(by), reason=reason[:200], before=before, after=game.facts, **details
    )


def write(
    sheet: ScoreSheet, marks: Iterable[tuple[Cell, Mark]], by: Player | None = None, amendment: Amendment | None = None
) -> None:
    """Append an entry for each cell that is to say something new. The sheet is out of date afterwards."""
    game, author, entries = sheet.game, mention(by), []
    for cell, mark in marks:
        if mark == cell.mark:
            continue
        if isinstance(cell.line, str):
            played, number, entry = None, None, cell.line
        else:
            number, entry = cell.line, Entry.ABSENCE if mark.absent else Entry.SCORE
            if number not in sheet.rounds:
                sheet.rounds[number] = Round.objects.create(game=game, number=number, contract=game.contract_of(number))
            played = sheet.rounds[number]
        entries.append(
            Score(
                participant=cell.participant,
                round=played,
                entry=entry,
                value=mark.value,
                went_out=mark.went_out,
                supersedes=cell.standing,
                amendment=amendment,
                author=author,
                checksum=checksum(game.public_id, cell.participant.seat, number, entry, mark.value, mark.went_out),
            )
        )
    Score.objects.bulk_create(entries)


def refresh_results(game: Game, sheet: ScoreSheet | None = None) -> ScoreSheet:
    """Rewrite the cached totals, places, house rules and highlights from the entries, or from the given sheet."""
    sheet = sheet or sheet_of(game)
    derived = dict(zip(sheet.participants, zip(*sheet.results, strict=True), strict=True))
    for seat in sheet.seats:
        total, place = derived.get(seat, (None, None))
        if (seat.total, seat.place) != (total, place):
            plain.update(seat, total=total, place=place)
    if game.status != Status.OPEN:
        plain.update(game, **sheet.highlights._asdict(), most_knocks=sheet.most_knocks)
    if game.with_handicaps != any(sheet.handicaps):
        plain.update(game, with_handicaps=any(sheet.handicaps))
    _resolve_options(sheet)
    ledger_changed(game.family_id)
    return sheet


def _resolve_options(sheet: ScoreSheet) -> None:
    game = sheet.game
    if game.chosen_options is None:
        return
    starters = scoring.starters(sheet.scores, len(sheet.participants))
    options = game.scoring.house_rules(starters, game.chosen_options)
    ruleset = scoring.ruleset(game.kind, starters, options)
    if (game.options, game.ruleset) != (options, ruleset):
        game.options, game.ruleset = options, ruleset
        game.save(update_fields=["options", "ruleset"])


def ledger_changed(family_id: int) -> None:
    # Following the clock keeps a number from coming twice after a rollback or a restored backup.
    now = time_ns() // 1000
    with connection.cursor() as cursor:
        cursor.execute(RAISE_REVISION, [now, now, family_id])
        is_raised = cursor.rowcount
    if not is_raised:
        Revision.objects.update_or_create(family_id=family_id, defaults={"number": now})
    live.family_changed(family_id)
