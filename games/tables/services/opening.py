"""Starting a game: from a lobby, for a tournament, or as a lesson or a puzzle."""

import time
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.handicaps import as_house_rule, levels_in
from games.ledger.house_rules import for_all_seats, require_playable
from games.ledger.models import Source
from games.ledger.services.games import Occasion, open_game
from games.rules.reading import Json
from games.rules.records import Record
from games.tables.models import Level, Pace, Seat, Stage, Table
from games.tables.services import moves
from games.tables.services.lobby import clear_deserted_seats
from games.tables.services.locking import lock_table
from games.tables.storage.memory import TableMemory
from games.tables.storage.records import record_of
from games.tables.storage.snapshot import dump_state

MOST_RUNNING = 30  # for one host


@transaction.atomic
def open_started_table(
    family: Family,
    kind: str,
    occupants: Sequence[Player | str],
    *,
    options: Json,
    hints: bool = False,
    stand_ins: bool = True,
    occasion: Occasion | None = None,
    host: Player | None = None,
    knock_window: int = 3,
) -> Table:
    """A table with the cards dealt. An occupant is a player, or the level of a computer player."""
    table = Table.objects.create(
        family=family,
        kind=kind,
        options=options,
        hints=hints,
        stand_ins=stand_ins,
        host=host,
        knock_window=knock_window,
    )
    _seat(table, occupants)
    return _deal(table, occasion)


def open_quick_game(player: Player, kind: str, options: Json | None = None, level: str = Level.EASY.value) -> Table:
    """A game of middling length against the computer, with hints."""
    opponents = [level] * catalog.table(kind).play.quick_opponents
    options = player.family.house_rules.get(kind, {}) if options is None else options
    if presets := catalog.scoring(kind).lengths(options):
        options = options | presets[len(presets) // 2].options
    return open_started_table(player.family, kind, [player, *opponents], options=options, hints=True, host=player)


@transaction.atomic
def open_lesson(player: Player, kind: str) -> Table:
    """The game's tutorial. It replaces the player's earlier ones, and never reaches the ledger."""
    lesson = catalog.table(kind).play.lesson
    if lesson is None:
        raise KeyError(f"{kind} has no lesson.")
    Table.objects.filter(is_lesson=True, host=player).delete()
    table = Table.objects.create(
        family=player.family, kind=kind, options=lesson.options, host=player, is_lesson=True, hints=True, pace=Pace.SLOW
    )
    _seat(table, [player, *[Level.EASY.value] * (lesson.players - 1)])
    return _deal(table)


@transaction.atomic
def open_puzzle(player: Player, puzzle: Record) -> Table:
    """The player has the first seat, where the record ends. The computer's seats never move."""
    table = Table.objects.create(
        family=player.family,
        kind=puzzle.rules.id,
        options=puzzle.options,
        start=puzzle.start,
        host=player,
        is_puzzle=True,
        hints=True,
        stand_ins=False,
        knock_window=0,
    )
    _seat(table, [player, *[Level.EASY.value] * (len(puzzle.players) - 1)])
    table = _deal(table)
    for move in puzzle.moves:
        with lock_table(table.pk) as sitting:
            moves.play(sitting, 0, [move])
            sitting.remember(undo_steps=0)
    return table


@transaction.atomic
def start(lobby: Table, occasion: Occasion | None = None) -> Table:
    """Deal the first cards. A second call does nothing."""
    table = Table.objects.select_for_update().get(pk=lobby.pk)
    if table.stage != Stage.LOBBY:
        return table
    clear_deserted_seats(table)
    table.refresh_from_db(fields=["version"])
    return _deal(table, occasion)


def _deal(table: Table, occasion: Occasion | None = None) -> Table:
    seats = list(table.seats.select_related("player"))
    if len(seats) not in table.rules.players:
        raise Refused(_("The game needs at least two players. Add someone, or a computer player."))
    if table.host_id and Table.objects.filter(host=table.host_id, stage=Stage.PLAYING).count() >= MOST_RUNNING:
        raise Refused(_("You have many unfinished games. Finish or abandon one of them first."))
    require_playable(table.kind, len(seats), table.options)
    table.chosen_options = for_all_seats(table.options)
    chosen = table.chosen_options | as_house_rule(seat.handicap for seat in seats)
    table.options = table.rules.house_rules(len(seats), chosen)
    if not table.play.computer_players:
        table.stand_ins = False
        if any(seat.bot_level for seat in seats):
            raise Refused(_("The computer cannot play this game."))
    if not table.is_practice:
        occupants = [seat.player or seat.bot_level for seat in seats]
        table.game = open_game(
            table.family, table.kind, occupants, source=Source.LIVE, options=chosen, occasion=occasion
        )
    table.stage = Stage.PLAYING
    table.state = dump_state(record_of(table).first_state())
    table.flow = TableMemory(robots=tuple(seat.bot_level for seat in seats), since=time.time()).dump()
    table.save()
    with lock_table(table.pk) as sitting:
        if sitting.state.phase == "deal":
            moves.deal(sitting)
    return sitting.table


def _seat(table: Table, occupants: Sequence[Player | str]) -> None:
    levels = levels_in(table.options, len(occupants))
    Seat.objects.bulk_create(
        Seat(table=table, number=number, handicap=levels[number], bot_level=who)
        if isinstance(who, str)
        else Seat(table=table, number=number, handicap=levels[number], player=who, hints=table.hints)
        for number, who in enumerate(occupants)
    )
