"""The tables' part of `check_ledger`: the stored moves must give the stored state and the ledger's rounds."""

from collections.abc import Iterator

from django.db import transaction

from games.ledger.models import Participant, Round, Score
from games.rules.errors import Malformed
from games.rules.records import IllegalRecord
from games.tables.models import PRACTICE, Stage, Table
from games.tables.storage.records import record_of
from games.tables.storage.snapshot import load_state


def mismatches() -> Iterator[str]:
    dealt = Table.objects.exclude(stage=Stage.LOBBY).filter(~PRACTICE, family__is_hidden=False)
    for table_id in list(dealt.values_list("pk", flat=True)):
        with transaction.atomic():  # the table may be in play
            table = Table.objects.select_for_update().filter(pk=table_id).first()
            fault = _fault(table) if table else None
        if table and fault:
            yield f"Table {table.pk} (game {table.game_id}): {fault}"


def _fault(table: Table) -> str | None:
    try:
        state = record_of(table).replay()
    except IllegalRecord as illegal:
        return f"move {illegal.index} is illegal ({illegal.reason.name})"
    except Malformed:
        return "a stored move cannot be read"
    try:
        stored = load_state(table.kind, table.state)
    except (TypeError, ValueError):
        stored = None
    if state != stored:
        return "its stored state is not what its moves give"
    # Without joins, which take PostgreSQL minutes until it has statistics on an import's rows.
    seats = dict(Participant.objects.filter(game=table.game_id).values_list("pk", "seat"))
    numbers = dict(Round.objects.filter(game=table.game_id).values_list("pk", "number"))
    first_entries = Score.objects.filter(participant__in=list(seats), round__in=list(numbers), supersedes=None)
    entries = first_entries.values_list("round", "participant", "value")
    scored = sorted((numbers[round_id], seats[participant_id], value) for round_id, participant_id, value in entries)
    played = [(number, seat, value) for number, row in enumerate(state.scores, 1) for seat, value in enumerate(row)]
    return None if scored == played else "the ledger's rounds are not what its moves give"
