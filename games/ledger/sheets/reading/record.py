"""A game record, replayed for its scores."""

from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.captions import Caption, date_for
from games.ledger.sheets.reading.dates import WrittenDate
from games.ledger.sheets.reading.errors import Unreadable
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.model import ReadGame, Round, Seat
from games.ledger.sheets.reading.own_json import BOT_LEVELS, read_day, read_id
from games.ledger.sheets.reading.text import tidy
from games.ledger.sheets.reading.words import ATHLETE
from games.rules.errors import Malformed
from games.rules.reading import Node
from games.rules.records import IllegalRecord, read_record


def game_from_record(node: Node, interview: Interview) -> Iterator[ReadGame]:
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
    if game.kind == ATHLETE and any(first.totals):  # it starts with medals already won, in an unknown order
        for seat, total in zip(game.seats, last.totals, strict=True):
            seat.total = total
    elif game.kind == ATHLETE:
        game.rounds = [Round(scores, out=scores.index(1)) for scores in last.scores]
    else:
        _add_deals(game, last.scores, last.options.rounds, last.round + (last.phase in ("deal", "over")))
    yield game


def _add_deals(game: ReadGame, scores: tuple[tuple[int, ...], ...], agreed: tuple[int, ...], before: int) -> None:
    """The scores are those of the last rounds finished; a record that starts in mid-game may lack earlier ones."""
    finished = [contract for contract in agreed if contract < before]
    contracts = [None] * (len(scores) - len(finished)) + finished[-len(scores) :]
    game.short = game.short or len(scores) < len(agreed)
    game.rounds = [Round.of_contract(contract, row) for contract, row in zip(contracts, scores, strict=True)]


def _confirm_unfinished(game: ReadGame, interview: Interview) -> None:
    if game.public_id:  # only a game that has ended can be downloaded
        interview.warn(_("The record stops before the end, so the game is marked as ended early."), game.where)
    else:
        question = _("The record stops before the game is over. Should its finished rounds count?")
        choices = {"short": _("Yes, as a game that ended early")}
        interview.ask(f"unfinished:{game.where.key}".rstrip(":"), question, choices, game.where)
