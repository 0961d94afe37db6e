"""Making the day's puzzle, sitting down to it, and clearing the old ones away."""

import secrets
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Family, Player
from config.runtime import jobs
from config.runtime.refusal import Refused
from games import catalog
from games.puzzles import queries
from games.puzzles.models import Attempt, Puzzle, Streak
from games.puzzles.queries import DAY
from games.rules.records import read_record
from games.tables.models import Stage, Table
from games.tables.services import opening


def open_todays(player: Player, kind: str) -> Table:
    """The player's table for it, as they left it."""
    puzzle = todays(player.family, kind)
    with transaction.atomic():
        Puzzle.objects.select_for_update().get(pk=puzzle.pk)  # two taps at once get one table
        tables = Table.objects.filter(attempt__puzzle=puzzle, host=player)  # two, if two players have been merged
        if table := tables.filter(stage=Stage.FINISHED).first() or tables.first():
            return table
        table = opening.open_puzzle(player, read_record(puzzle.record))
        Attempt.objects.create(puzzle=puzzle, table=table)
    return table


def todays(family: Family, kind: str) -> Puzzle:
    """The first to ask has it made, aside and under no lock. Of two who do so at once, both get the first's."""
    day, side = queries.day_in(family), catalog.table(kind).puzzle
    assert side is not None
    if puzzle := Puzzle.objects.filter(family=family, day=day, kind=kind).first():
        return puzzle
    record = jobs.compute(side.maker.make, queries.level_on(day), secrets.randbits(128))
    if record is None:
        raise Refused(_("Today's puzzle could not be made just now. Try again."))
    with transaction.atomic():
        _clear_away(family, before=day - DAY)
        return Puzzle.objects.get_or_create(family=family, day=day, kind=kind, defaults={"record": record})[0]


def forget(player: Player) -> None:
    Table.objects.filter(is_puzzle=True, host=player).delete()
    player.streaks.all().delete()


def _clear_away(family: Family, *, before: date) -> None:
    """Of the days before that one, only the streaks that may still be running are kept."""
    old = list(Puzzle.objects.select_for_update().filter(family=family, day__lt=before))
    wins = queries.solved(family).filter(puzzle__in=old).values_list("puzzle__day", "table__host")
    for day, player_id in sorted(set(wins)):
        if not Streak.objects.filter(player=player_id, last_day=day - DAY).update(last_day=day):
            Streak.objects.create(player_id=player_id, first_day=day, last_day=day)
    Streak.objects.filter(player__family=family, last_day__lt=before - DAY).delete()
    Table.objects.filter(attempt__puzzle__in=old).delete()
    Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in old]).delete()
