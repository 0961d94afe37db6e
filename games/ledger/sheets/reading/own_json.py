"""Our own JSON: a game record, and the export, whose shape `own_table` also gives its rows to be checked here."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _

from games import catalog
from games.definition import MOST_ROUNDS, Definition
from games.ledger.handicaps import levels_in
from games.ledger.sheets import limits
from games.ledger.sheets.reading.captions import Caption, date_for
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.errors import Unreadable
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Round, Seat, game_type_of
from games.ledger.sheets.reading.text import remembered, tidy, tidy_note
from games.rules.errors import Malformed
from games.rules.reading import Node
from games.rules.records import IllegalRecord, read_record

FORMAT = "kortkveld-scores/1"
BOT_LEVELS = ("easy", "casual", "normal", "strong")


def games_from_export(file: Node) -> Iterator[ReadGame]:
    for node in file.get("games").items():
        yield game_from_json(node, Place(path=node.place))


def game_from_json(node: Node, where: Place) -> ReadGame:
    game_type = _game_type(node)
    seats = [_seat(seat) for seat in node.get("seats").items()]
    options = node.get("house_rules", {}).mapping()
    last_round = _last_round(game_type.id, game_type.own, len(seats), json.dumps(options))
    most = MOST_ROUNDS if game_type.own else limits.ROUNDS
    if len(rounds := node.get("rounds", []).items()) > most:
        raise node.get("rounds").wrong(f"at most {most} rounds")
    return ReadGame(
        kind=game_type.id,
        own=game_type.own,
        when=WrittenDate.of(read_day(node.get("date")), year_only=node.get("year_only", False).boolean()),
        where=where,
        seats=seats,
        rounds=[_round(each, last_round, len(seats)) for each in rounds],
        options=options,
        short=node.get("short", False).boolean(),
        notes=tidy_note(node.get("notes", "").text()),
        with_hints=node.get("with_hints", False).boolean(),
        with_stand_in=node.get("with_stand_in", False).boolean(),
        occasion=tidy(node.get("occasion", "").text())[:100],
        public_id=read_id(given) if (given := node.optional("id")) else None,
        source_key=tidy(node.get("source_key", "").text())[:128],
    )


@remembered
def _last_round(kind: str, own: Definition | None, seats: int, options: str) -> int:
    """It checks the house rules too. A history has a few sets of them, so they come as JSON text that can be a key."""
    side = game_type_of(kind, own).scoring
    played, standard = (side.rounds(side.house_rules(seats, json.loads(rules))) for rules in (options, "{}"))
    return max(*played, *standard, 1) if played else 0


def _game_type(node: Node) -> catalog.GameType:
    """A family's own game comes with all that it takes to add it to another family."""
    if own := node.optional("own_game"):
        return catalog.unsaved(Definition.from_json(own))
    return catalog.GAME_TYPES[node.get("game").choice(catalog.GAME_TYPES)]


def read_day(node: Node) -> date:
    try:
        return date.fromisoformat(node.text()[:10])
    except ValueError:
        raise node.wrong("a date such as 2025-04-18") from None


def read_id(node: Node) -> UUID:
    try:
        return UUID(node.text())
    except ValueError:
        raise node.wrong("a UUID") from None


def _seat(node: Node) -> Seat:
    counts = node.get("counts", {})
    return Seat(
        name=tidy(node.get("name").text()),
        total=_number(node, "given_total", -limits.POINTS * limits.ROUNDS, limits.POINTS * limits.ROUNDS),
        place=_number(node, "given_place", 1, limits.SEATS),
        guest=node.get("guest", False).boolean(),
        bot_level=level.choice(BOT_LEVELS) if (level := node.optional("computer")) else "",
        counts={tidy(name)[:20]: counts.get(name).integer(0, limits.POINTS) for name in list(counts.mapping())[:20]},
    )


def _round(node: Node, last_round: int, seats: int) -> Round:
    scores = node.mapping().get("scores")
    if not (isinstance(scores, list) and len(scores) == seats and all(map(_is_points, scores))):
        expected = f"a list of {seats} scores, each null or from {-limits.POINTS} to {limits.POINTS}"
        raise node.get("scores").wrong(expected)
    if scores.count(None) == seats:
        raise node.wrong("a round with a score")
    number = _number(node, "contract", 1, last_round) if last_round else None
    return Round(tuple(scores), number, _number(node, "out", 0, seats - 1))


def _is_points(value: object) -> bool:
    return value is None or (type(value) is int and -limits.POINTS <= value <= limits.POINTS)


def _number(node: Node, key: str, low: int, high: int) -> int | None:
    value = node.mapping().get(key)
    if value is None or (type(value) is int and low <= value <= high):
        return value
    return node.get(key).integer(low, high)  # which says what is wrong


def game_from_record(node: Node, interview: Interview) -> Iterator[ReadGame]:
    """The record is replayed for its scores."""
    where = Place() if node.place == "JSON" else Place(path=node.place)
    record = read_record(node.value)
    try:
        first, last = record.first_state(), record.replay()
    except IllegalRecord as illegal:
        problem = _("Move %(number)d of the record breaks the rules.") % {"number": illegal.index + 1}
        raise Unreadable(problem, where) from illegal
    if not any(last.totals):
        raise Unreadable(_("The record has no finished round, and so no scores."), where)
    day = node.optional("date")
    game = ReadGame(
        kind=record.rules.id,
        when=WrittenDate.of(read_day(day)) if day else date_for(Caption(), where, interview),
        where=where,
        seats=[Seat(tidy(name)) for name in record.players],
        options=record.options,
        short=last.phase != "over",
        # A stored record names nobody, so that renaming or anonymising a player need not reach it.
        record=record.to_json() | {"players": [f"Seat {seat + 1}" for seat in range(len(record.players))]},
    )
    with suppress(Malformed):  # a record may have any other keys, so an id that is not ours is no fault
        game.public_id = read_id(node.get("id"))
    if computers := node.optional("computers"):
        for seat, level in zip(game.seats, computers.items(len(game.seats)), strict=True):
            seat.bot_level = level.choice(BOT_LEVELS) if level.value else ""
    if game.short:
        _confirm_unfinished(game, interview)
    if any(levels_in(record.options, len(game.seats))):
        last = last._replace(scores=game.game_type.scoring.handicaps.points_in(record))
    game.game_type.importing.score_record(game, first, last)
    yield game


def _confirm_unfinished(game: ReadGame, interview: Interview) -> None:
    if game.public_id:  # only a game that has ended can be downloaded
        interview.warn(_("The record stops before the end, so the game is marked as ended early."), game.where)
    else:
        question = _("The record stops before the game is over. Should its finished rounds count?")
        choices = {"short": _("Yes, as a game that ended early")}
        interview.ask(f"unfinished:{game.where.key}".rstrip(":"), question, choices, game.where)
