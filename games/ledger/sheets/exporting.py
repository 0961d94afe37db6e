"""A family's history, taken from the ledger as it stands after all corrections."""

from collections.abc import Iterator

from accounts.models import Family
from games import catalog
from games.ledger.handicaps import as_house_rule
from games.ledger.queries import finished_games, sheets_of
from games.ledger.score_sheet import ScoreSheet
from games.ledger.sheets import limits
from games.ledger.sheets.reading import ReadGame, Round, Seat
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.text import name_key, tidy, tidy_note
from games.ledger.sheets.writing import FORMATS


@catalog.remembering()
def export(family: Family, file_format: str) -> bytes:
    return FORMATS[file_format].write(tidy(family.name), list(history(family)))


def history(family: Family) -> Iterator[ReadGame]:
    names = _distinct_names(family)
    for sheet in sheets_of(finished_games(family).iterator()):
        yield _game(sheet, names)


def _distinct_names(family: Family) -> dict[int | None, str]:
    """Namesakes are numbered, or they would become one player when the file is read back."""
    names: dict[int | None, str] = {}
    taken = set()
    for player in family.players.order_by("pk"):
        name, number = tidy(player.name) or "?", 1
        while name_key(name) in taken:
            number += 1
            name = f"{tidy(player.name)[: limits.NAME_LENGTH - 6]} ({number})"
        taken.add(name_key(name))
        names[player.pk] = name
    return names


def _game(sheet: ScoreSheet, names: dict[int | None, str]) -> ReadGame:
    game, game_type = sheet.game, catalog.get(sheet.game.kind)
    seats = [
        Seat(
            name=names.get(participant.player_id) or participant.face.name,
            total=total,
            place=place,
            guest=bool(participant.player and participant.player.is_guest),
            bot_level=participant.bot_level,
            counts=participant.counts,
        )
        for participant, total, place in zip(sheet.participants, sheet.bare_totals, sheet.bare_places, strict=True)
    ]
    rounds = [
        Round(
            tuple(row.values), row.contract, next((n for n, cell in enumerate(row.cells) if cell.mark.went_out), None)
        )
        for row in sheet.finished_rows
    ]
    return ReadGame(
        kind=game_type.key,
        own=game_type.own,
        when=WrittenDate.of(game.played_on or game.started_at.date(), year_only=game.year_only),
        where=Place(),
        seats=seats,
        rounds=rounds,
        options=game.options if game_type.own else game.house_rules | as_house_rule(sheet.handicaps),
        short=game.short,
        notes=tidy_note(game.notes),
        with_hints=game.with_hints,
        with_stand_in=game.with_stand_in,
        occasion=tidy(game.occasion),
        public_id=game.public_id,
        source_key=game.source_key,
    )
