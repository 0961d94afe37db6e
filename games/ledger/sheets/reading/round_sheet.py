"""A table of rounds, cut into its games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from games.catalog import GAME_TYPES, GameType
from games.ledger.sheets.reading.captions import Caption, date_for, read_caption
from games.ledger.sheets.reading.cells import Label, labels_by_cards, round_label
from games.ledger.sheets.reading.game_names import GameNames
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.layout import take_captions
from games.ledger.sheets.reading.log import heed_winners
from games.ledger.sheets.reading.model import ReadGame, agreed_rounds
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.round_reader import Row
from games.ledger.sheets.reading.table import Line, Table
from games.ledger.sheets.reading.text import bare_words, is_dash, tidy_note, whole_number
from games.ledger.sheets.reading.words import Heading, heading


@dataclass
class _Part:
    """The lines of one game."""

    rows: list[Row] = field(default_factory=list)
    captions: list[Line] = field(default_factory=list)


def games_from_rounds(table: Table, caption: Caption, games: GameNames, interview: Interview) -> Iterator[ReadGame]:
    for index, part in enumerate(_parts(table, _full_sheet(interview))):
        where = table.place(part.rows[0].line) if index else table.where
        lines = [row.line for row in part.rows]
        if all(line[seat] in ("", "0") or is_dash(line[seat]) for line in lines for seat in table.players):
            continue  # a sheet made ready for a game that was never played
        texts = [text for line in part.captions for text in line.cells if not _says(table, line, Heading.NOTES)]
        texts += [line[column] for column in table.by_role[Role.DATE] + table.by_role[Role.GAME] for line in lines]
        own = read_caption(texts, where, games, interview, caption) if texts else replace(caption, notes=())
        if not (game_type := _game_type(table, part, own, games)):
            continue
        importing = game_type.importing
        seats, rounds = importing.round_reader(table, table.players, game_type, where, interview).read(part.rows)
        if not seats:
            continue
        notes = [*(() if index else caption.notes), *own.notes, *_notes(table, part)]
        game = ReadGame.of(game_type, date_for(own, where, interview), where, seats)
        game.rounds, game.notes = rounds, tidy_note("\n".join(notes))
        if table.facts.winners:
            heed_winners(game, table.facts.winners, interview)
        importing.infer_house_rules(game, interview)
        yield game


def _says(table: Table, line: Line, word: Heading) -> bool:
    """Whether the line begins with such a word, as in `Comment: rain`."""
    return heading(table.label(line)) is word


def _notes(table: Table, part: _Part) -> Iterator[str]:
    yield from table.facts.notes
    for row in part.rows if table.by_role[Role.NOTE] else ():
        yield from table.texts(row.line, Role.NOTE)
    for line in part.captions:
        if _says(table, line, Heading.NOTES):
            yield from (text for text in line.cells if text and len(bare_words(text).split()) > bool(heading(text)))


def _game_type(table: Table, part: _Part, caption: Caption, games: GameNames) -> GameType | None:
    if named := next((row.label.kind for row in part.rows if row.label and row.label.kind), None):
        return GAME_TYPES[named]
    stated = [table.facts.game, *(row.line[column] for column in table.by_role[Role.GAME] for row in part.rows)]
    stated += [text for line in part.captions if _says(table, line, Heading.GAME) for text in line.cells]
    if name := next((text for text in stated if text and not heading(text) and not text[-1].isdigit()), ""):
        return games.of_play(name, doubtful=not (games.skipped or caption.game or table.facts.game))
    if caption.game:
        return caption.game
    labels = [bare_words(text) for text in [*table.header.cells, *(row.text for row in part.rows)]]
    for game in GAME_TYPES.values():
        if any(re.match(word, label) for word in game.importing.round_words for label in labels):
            return game
    return games.ask(max(whole_number(row.line[index]) or 0 for row in part.rows for index in table.players))


def _full_sheet(interview: Interview) -> int:
    """So many rounds and a gap end a game."""
    if chosen := interview.rule_set:
        return len(agreed_rounds(GAME_TYPES[chosen.kind], chosen.options))
    return min(filter(None, (game.importing.full_sheet for game in GAME_TYPES.values())), default=0)


def _parts(table: Table, full_sheet: int) -> Iterator[_Part]:
    labels = [table.texts(line, Role.ROUND) for line in table.lines]
    by_cards = labels_by_cards([texts[0] for texts in labels if texts])
    keys = table.by_role[Role.DATE] + table.by_role[Role.TABLE]
    part, loose, said = _Part(), list[Line](), dict[int, str]()
    for line, texts in zip(table.lines, labels, strict=True):
        if line.role is Role.NOTE:
            loose.append(line)
        if line.role not in (Role.ROUND, Role.TOTAL):
            continue
        row = _row(line, texts, by_cards)
        says = {} if row.is_total or not keys else {index: line[index] for index in keys if line[index]}
        is_another = bool(says) and any(said.get(index, text) != text for index, text in says.items())
        if part.rows and (is_another or _starts_again(part.rows, row, bool(loose), full_sheet)):
            following = take_captions(loose, line)
            part.captions += loose
            yield part
            part, loose = _Part(), following
        part.captions += loose
        part.rows.append(row)
        loose, said = [], said | says
    if part.rows:
        yield replace(part, captions=part.captions + loose)


def _row(line: Line, texts: list[str], by_cards: dict[str, Label]) -> Row:
    if line.role is Role.TOTAL:
        return Row(line, texts[0] if texts else "", is_total=True)
    if len(texts) == 1:
        return Row(line, texts[0], by_cards.get(texts[0]) or round_label(texts[0]))
    labels = [label for text in texts if (label := by_cards.get(text) or round_label(text))]
    label = next((label for label in labels if label.kind), labels[0]) if labels else None
    return Row(line, texts[0] if texts else "", label)


def _starts_again(rows: list[Row], row: Row, after_caption: bool, full_sheet: int) -> bool:
    if row.label and rows[0].label and row.label != rows[0].label:
        return False
    rounds = [earlier for earlier in rows[-50:] if not earlier.is_total]
    if row.is_total or not rounds:
        return after_caption and rows[-1].is_total
    if row.label is None:
        if not (row.line.after_gap or after_caption) or rounds[0].label:
            return False
        return rows[-1].is_total or 0 < full_sheet <= len(rounds)
    return row.label == rounds[0].label and len(rounds) > 1
