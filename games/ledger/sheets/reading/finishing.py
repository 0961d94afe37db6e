"""What is settled once the whole file has been read, whatever its format."""

import hashlib
import json
from collections import Counter

from django.utils.translation import gettext as _

from games.ledger.sheets import limits
from games.ledger.sheets.reading.dates import WrittenDate, settle
from games.ledger.sheets.reading.errors import Unreadable, excerpt, too_many
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.text import name_key


def finish(games: list[ReadGame], interview: Interview) -> None:
    for game in games:
        _check_seats(game)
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


def _fingerprint(game: ReadGame) -> str:
    """The same for the same game, however the file is laid out or saved, and whoever went out."""
    seats = sorted(
        (name_key(seat.name), total or 0, seat.place or 0, [played.scores[index] or 0 for played in game.rounds])
        for index, (seat, total) in enumerate(zip(game.seats, game.totals, strict=True))
    )
    return hashlib.sha256(json.dumps([game.kind, game.day.isoformat(), seats]).encode()).hexdigest()[:32]
