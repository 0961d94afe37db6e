"""Our own export as JSON. `own_table` brings its rows into the same shape, so that both are checked here."""

from collections.abc import Iterator
from datetime import date
from uuid import UUID

from games.ledger.sheets import limits
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.model import ReadGame, Round, Seat
from games.ledger.sheets.reading.text import tidy, tidy_note
from games.ledger.sheets.reading.words import KORT_OG_LANG
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.reading import Node
from games.rules.registry import GAMES

FORMAT = "kortkveld-scores/1"
BOT_LEVELS = ("easy", "normal", "strong")


def games_from_export(file: Node) -> Iterator[ReadGame]:
    for node in file.get("games").items():
        yield game_from_json(node, Place(path=node.place))


def game_from_json(node: Node, where: Place) -> ReadGame:
    kind = node.get("game").choice(GAMES)
    seats = [_seat(seat) for seat in node.get("seats").items()]
    options = node.get("house_rules", {}).mapping()
    GAMES[kind].house_rules(len(seats), options)
    if len(rounds := node.get("rounds", []).items()) > limits.ROUNDS:
        raise node.get("rounds").wrong(f"at most {limits.ROUNDS} rounds")
    return ReadGame(
        kind=kind,
        when=WrittenDate.of(read_day(node.get("date")), year_only=node.get("year_only", False).boolean()),
        where=where,
        seats=seats,
        rounds=[_round(played, kind, len(seats)) for played in rounds],
        options=options,
        short=node.get("short", False).boolean(),
        notes=tidy_note(node.get("notes", "").text()),
        with_hints=node.get("with_hints", False).boolean(),
        with_stand_in=node.get("with_stand_in", False).boolean(),
        occasion=tidy(node.get("occasion", "").text())[:100],
        public_id=read_id(given) if (given := node.optional("id")) else None,
        source_key=tidy(node.get("source_key", "").text())[:128],
    )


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
        total=_number(node.get("given_total", None), -limits.POINTS * limits.ROUNDS, limits.POINTS * limits.ROUNDS),
        place=_number(node.get("given_place", None), 1, limits.SEATS),
        guest=node.get("guest", False).boolean(),
        bot_level=level.choice(BOT_LEVELS) if (level := node.optional("computer")) else "",
        counts={tidy(name)[:20]: counts.get(name).integer(0, limits.POINTS) for name in list(counts.mapping())[:20]},
    )


def _round(node: Node, kind: str, seats: int) -> Round:
    listed = node.get("scores")
    if not (isinstance(listed.value, list) and len(listed.value) == seats and all(map(_is_points, listed.value))):
        raise listed.wrong(f"a list of {seats} scores, each null or from {-limits.POINTS} to {limits.POINTS}")
    scores = tuple(listed.value)
    if set(scores) <= {None}:
        raise node.wrong("a round with a score")
    contract = _number(node.get("contract", None), 1, len(CONTRACTS)) if kind == KORT_OG_LANG else None
    return Round(scores, contract, _number(node.get("out", None), 0, seats - 1))


def _is_points(value: object) -> bool:
    return value is None or (type(value) is int and abs(value) <= limits.POINTS)


def _number(node: Node, low: int, high: int) -> int | None:
    return None if node.value is None else node.integer(low, high)
