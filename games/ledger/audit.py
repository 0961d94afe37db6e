"""Finding what has been changed in the ledger behind its back."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Prefetch

from games.ledger.append_only import missing_triggers
from games.ledger.models import Action, Amendment, Game, Mention, Status
from games.ledger.models.score import checksum
from games.ledger.queries.games import BATCH, sheets_of
from games.ledger.score_sheet import STRAY, ScoreSheet
from games.ledger.services.corrections import being_voided
from games.rules.errors import Malformed
from games.rules.records import IllegalRecord, read_record


def mismatches() -> Iterator[str]:
    """A sentence for each."""
    for trigger in missing_triggers():
        yield f"The trigger {trigger} is missing or altered; `kortkveld migrate` puts it back."
    ids = iter(Game.objects.filter(family__is_hidden=False).order_by("pk").values_list("pk", flat=True))
    amendments = Prefetch("amendments", Amendment.objects.select_related("old_player", "new_player"))
    while batch := list(islice(ids, BATCH)):
        games = Game.objects.filter(pk__in=batch).select_related("family", "record").prefetch_related(amendments)
        doubtful = [sheet for sheet in sheets_of(games.order_by("pk")) if any(_faults(sheet))]
        excused = being_voided() if doubtful else set()
        for sheet in doubtful:
            # A game in play may have changed between two of the reads, so a fault must show twice.
            if sheet.game.pk not in excused:
                for again in sheets_of(games.filter(pk=sheet.game.pk, family__is_hidden=False)):
                    game = again.game
                    yield from (f"Game {game.pk} ({game.family}, {game}): {fault}." for fault in _faults(again))


def _faults(sheet: ScoreSheet) -> Iterator[str]:
    for check in (_entries, _results, _amendments, _record):
        try:
            yield from check(sheet)
        except (LookupError, TypeError, ValueError) as error:
            yield f"its rows cannot be read ({error!r})"


def _entries(sheet: ScoreSheet) -> Iterator[str]:
    for seat in sheet.seats:
        if sheet.cell(seat, STRAY).entries:
            yield f"{seat} has entries for a round that is gone"
        for cell in sheet.cells_of(seat):
            number, previous = None if isinstance(cell.line, str) else cell.line, None
            for entry in cell.entries:
                where = f"{seat}'s entry for round {number}" if number else f"{seat}'s {cell.line}"
                if entry.checksum != checksum(
                    sheet.game.public_id, seat.seat, number, entry.entry, entry.value, entry.went_out
                ):
                    yield f"{where} is not what was written (it says {entry.value})"
                if entry.supersedes_id != previous:
                    yield f"{where} does not follow from the one before it"
                previous = entry.pk


def _results(sheet: ScoreSheet) -> Iterator[str]:
    for seat, total, place in zip(sheet.participants, *sheet.results, strict=True):
        if seat.total != total:
            yield f"{seat}'s total is stored as {seat.total}, but the entries give {total}"
        if seat.place != place:
            yield f"{seat}'s place is stored as {seat.place}, but the entries give {place}"
    if sheet.game.with_handicaps != any(sheet.handicaps):
        yield f"with_handicaps is stored as {sheet.game.with_handicaps}, but its seats have {sheet.handicaps}"
    if sheet.game.status == Status.FINISHED:
        for name, value in (sheet.highlights._asdict() | {"most_knocks": sheet.most_knocks}).items():
            if (stored := getattr(sheet.game, name)) != value:
                yield f"{name} is stored as {stored}, but the entries give {value}"


def _amendments(sheet: ScoreSheet) -> Iterator[str]:
    amendments = list(sheet.game.amendments.all())
    logged = amendments[-1].after if amendments else {"status": Status.OPEN}
    for name, value in logged.items():
        if sheet.game.facts[name] != value:
            yield f"{name} is stored as {sheet.game.facts[name]}, but the ledger says {value}"
    holders: dict[int | None, Mention | None] = {}
    for amendment in amendments:
        holders |= {amendment.participant_id: amendment.new_player, amendment.swapped_with_id: amendment.old_player}
    for seat in sheet.seats:
        if seat.pk in holders and seat.player_id != getattr(holders[seat.pk], "player_id", None):
            yield f"seat {seat.seat} is not held by the player that the last correction gave it to"


def _record(sheet: ScoreSheet) -> Iterator[str]:
    if hasattr(sheet.game, "record"):
        data = sheet.game.record.data
        try:
            replayed = sheet.game.scoring.handicaps.points_in(read_record(data))
        except IllegalRecord as illegal:
            yield f"move {illegal.index} of its record breaks the rules"
            return
        except Malformed as malformed:
            yield f"its record is malformed ({malformed})"
            return
        # An export holds a game's scores as corrected, so one that was read back may rightly differ from its moves.
        if not any(amendment.action == Action.ENTERED for amendment in sheet.game.amendments.all()):
            seats = sheet.seats[: len(data["players"])]
            firsts = [[sheet.cell(seat, number).entries[0] for seat in seats] for number in sorted(sheet.rounds)]
            written = [[entry.value for entry in row] for row in firsts if not row[0].amendment_id]
            if written != replayed:
                yield f"its record replays to the scores {replayed}, but {written} were written"
