"""From bytes to games. A file is known by its content, whatever its name says."""

import gc
import hashlib
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

import charset_normalizer
from django.utils.translation import gettext as _

from games.catalog import GAME_TYPES
from games.definition import Definition, Wins
from games.ledger.sheets import limits
from games.ledger.sheets.reading import bgstats, own_json
from games.ledger.sheets.reading.dates import WrittenDate, settle
from games.ledger.sheets.reading.errors import Unreadable, excerpt, too_many
from games.ledger.sheets.reading.grid import grid_from_text
from games.ledger.sheets.reading.interview import ENCODING, Interview
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.spreadsheet import games_from_grids
from games.ledger.sheets.reading.text import forget_if_changed, name_key
from games.rules import records
from games.rules.errors import Malformed
from games.rules.reading import Node, parse_json

# Those that spreadsheets write, by Python's names and by people's.
ENCODINGS = {
    "utf_8": "UTF-8",
    "cp1252": "Windows-1252",
    "mac_roman": "Mac Roman",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 LE",
    "utf_16_be": "UTF-16 BE",
    "utf_32": "UTF-32",
}
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_SPREADSHEETS = ("content.xml", "Index/Document.iwa")
_MARKUP_START = re.compile(r"\s*<(?:\?xml|!doctype|html|table|plays)\b", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')


@contextmanager
def sparing_the_collector() -> Iterator[None]:
    """A long history is a million small lists with no cycles, which the collector would go through again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@sparing_the_collector()
def read_file(data: bytes, interview: Interview) -> list[ReadGame]:
    """Every game in the file, in order. They are provisional while the interview has questions unanswered."""
    if len(data) > limits.FILE_BYTES:
        raise too_many(_("MB"), limits.FILE_BYTES // limits.MEGABYTE)
    forget_if_changed(*((kind, game.importing) for kind, game in GAME_TYPES.items()))
    try:
        games = list(islice(_games(data, interview), limits.GAMES + 1))
    except Malformed as error:
        raise Unreadable(_("The file is not as it should be: %(reason)s") % {"reason": error}) from error
    if len(games) > limits.GAMES:
        raise too_many(_("games"), limits.GAMES)
    finish(games, interview)
    return games


def _games(data: bytes, interview: Interview) -> Iterator[ReadGame]:
    if data.startswith(_OLD_OFFICE) or any(member.filename in _OTHER_SPREADSHEETS for member in _members(data)):
        raise Unreadable(_("This is an xls, ods or Numbers file, or has a password. Save it as xlsx or CSV."))
    if data.startswith(_ZIP):
        from games.ledger.sheets.reading.workbook import grids_from_workbook  # openpyxl is large, and seldom needed

        return games_from_grids(grids_from_workbook(data, interview), interview)
    text = _decode(data, interview)
    if _MARKUP_START.match(text):
        raise Unreadable(_("This is an XML or HTML file, which cannot be read. Save the scores as xlsx or CSV."))
    if _JSON_START.match(text):
        return (game for node in _documents(text) for game in _games_from_json(node, interview))
    return games_from_grids([grid_from_text(text)], interview)


def _members(data: bytes) -> list[zipfile.ZipInfo]:
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.infolist()
    return []


def unzipped_size(data: bytes) -> int:
    return sum(member.file_size for member in _members(data))


def _decode(data: bytes, interview: Interview) -> str:
    if interview.answers.get(ENCODING):
        interview.encoding = interview.answers[ENCODING]
        try:
            text = data.decode(interview.encoding)
        except (LookupError, ValueError):
            problem = _("The file is not text in the encoding %(name)s.")
            raise Unreadable(problem % {"name": excerpt(interview.encoding)}) from None
    else:
        # A score file is mostly digits and separators, which the library's usual threshold takes for a mess.
        # It gives UTF-8 its due precedence only if it has tried ASCII too.
        match = charset_normalizer.from_bytes(
            data, cp_isolation=["ascii", *ENCODINGS], threshold=10, preemptive_behaviour=False
        ).best()
        interview.encoding, text = (match.encoding, str(match)) if match else ("", "\0")
    if "\0" in text:
        raise Unreadable(_("The file is not a spreadsheet, or not text in UTF-8, UTF-16, Windows-1252 or Mac Roman."))
    return text.lstrip("\ufeff")


def _documents(text: str) -> Iterator[Node]:
    """The file's one JSON object, those in its list, or one from each line."""
    if sum(map(text.count, "{[")) > limits.JSON_OBJECTS:
        raise too_many(_("JSON objects and lists"), limits.JSON_OBJECTS)
    lines = (line for line in io.StringIO(text) if line.strip())
    if len(first := list(islice(lines, 2))) == 2 and _is_json(first[0]):
        for number, line in enumerate(io.StringIO(text), start=1):
            if line.strip():
                yield Node(parse_json(line), _("line %(number)d") % {"number": number})
    else:
        whole = Node(parse_json(text), "JSON")
        yield from whole.items() if isinstance(whole.value, list) else [whole]


def _is_json(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return json.loads(line) is not None
    return False


def _games_from_json(node: Node, interview: Interview) -> Iterator[ReadGame]:
    fields = node.mapping()
    if fields.get("format") == own_json.FORMAT:
        return own_json.games_from_export(node)
    if fields.get("format") == records.FORMAT:
        return own_json.game_from_record(node, interview)
    if "plays" in fields:
        return bgstats.games_from_plays(node, interview)
    raise Unreadable(_("This JSON is not from BG Stats, nor an export or a game record that this version reads."))


def finish(games: list[ReadGame], interview: Interview) -> None:
    """What is settled once the whole file has been read, whatever its format."""
    for game in games:
        _check_seats(game)
        if game.own and not game.own.has_totals and not game.public_id:
            _read_as_places(game, game.own)
    if len({name_key(seat.name) for game in games for seat in game.seats}) > limits.NAMES:
        raise too_many(_("names"), limits.NAMES)
    days = settle([(game.when, game.where) for game in games], interview)
    seen: Counter[str] = Counter()
    for game, day in zip(games, days, strict=True):
        game.when = WrittenDate.of(day, year_only=game.when.year_only)
        if not game.source_key and not game.public_id:
            content = _fingerprint(game)
            seen[content] += 1
            game.source_key = f"sheet:{content}:{seen[content]}"


def _check_seats(game: ReadGame) -> None:
    if not 2 <= len(game.seats) <= limits.SEATS:
        problem = _("A game needs 2 to %(most)d players, and this one has %(count)d.")
        raise Unreadable(problem % {"most": limits.SEATS, "count": len(game.seats)}, game.where)
    seen = set()
    for seat in game.seats:
        if seat.bot_level:
            continue
        if not 1 <= len(seat.name) <= limits.NAME_LENGTH:
            problem = _("“%(name)s” cannot be a player: a name has 1 to %(most)d letters.")
            raise Unreadable(problem % {"name": excerpt(seat.name), "most": limits.NAME_LENGTH}, game.where)
        if name_key(seat.name) in seen:
            problem = _("%(name)s is in this game twice. Give namesakes different names, and games a table each.")
            raise Unreadable(problem % {"name": seat.name}, game.where)
        seen.add(name_key(seat.name))


def _read_as_places(game: ReadGame, own: Definition) -> None:
    """In a game without totals, a sheet's numbers are places. With one loser, the others all come first."""
    places = [total if seat.place is None else seat.place for seat, total in zip(game.seats, game.totals, strict=True)]
    if len(game.rounds) > 1 or any(not 0 <= (place or 0) <= limits.SEATS for place in places):
        raise Unreadable(
            _("%(game)s is won by places, and these numbers are not places.") % {"game": own.name}, game.where
        )
    if own.wins == Wins.LOSER:
        last = max(place or 0 for place in places)
        places = [len(places) if place == last else 1 for place in places]
    game.rounds = []
    game.seats = [
        replace(seat, total=None, place=place or None) for seat, place in zip(game.seats, places, strict=True)
    ]


def _fingerprint(game: ReadGame) -> str:
    """The same for the same game, however the file is laid out or saved, and whoever went out."""
    rounds = [played.scores for played in game.rounds]
    seats = sorted(
        (name_key(seat.name), total or 0, seat.place or 0, [row[index] or 0 for row in rounds])
        for index, (seat, total) in enumerate(zip(game.seats, game.totals, strict=True))
    )
    return hashlib.sha256(json.dumps([game.kind.casefold(), game.day.isoformat(), seats]).encode()).hexdigest()[:32]
