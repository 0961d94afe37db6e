"""A table of rounds, cut into its games, with each line known for a round, a total or a caption."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from games.catalog import GAME_TYPES
from games.ledger.sheets.reading.captions import Caption, GameNames, ask_kind, date_for, read_caption
from games.ledger.sheets.reading.cells import Label, is_score, labels_by_cards, round_label
from games.ledger.sheets.reading.columns import Columns
from games.ledger.sheets.reading.dates import looks_like_date
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.layout import Line, Table, take_captions
from games.ledger.sheets.reading.model import ReadGame
from games.ledger.sheets.reading.round_reader import Row
from games.ledger.sheets.reading.text import bare_words, is_dash, tidy_note, whole_number
from games.ledger.sheets.reading.words import Heading, game_named, heading

_TOTALS = (Heading.TOTAL, Heading.POINTS)
_CAPTIONS = (Heading.DATE, Heading.YEAR, Heading.GAME, Heading.NOTES)


@dataclass
class _Part:
    """The lines of one game."""

    rows: list[Row] = field(default_factory=list)
    captions: list[Line] = field(default_factory=list)


def games_from_rounds(
    table: Table, columns: Columns, caption: Caption, names: GameNames, interview: Interview
) -> Iterator[ReadGame]:
    for index, part in enumerate(_parts(table, columns)):
        where = table.place(part.rows[0].line) if index else table.where
        lines = [row.line for row in part.rows]
        if all(line[seat] in ("", "0") or is_dash(line[seat]) for line in lines for seat in columns.players):
            continue  # a sheet made ready for a game that was never played
        texts = [text for line in part.captions for text in line.cells if columns.sums_up(line) is not Heading.NOTES]
        texts += [text for line in lines for role in _CAPTIONS[:3] for text in columns.texts(line, role)]
        own = read_caption(texts, where, interview, caption)
        if not (kind := _kind(table, columns, part, own, names, interview)):
            continue
        importing = GAME_TYPES[kind].importing
        seats, rounds = importing.round_reader(table, columns.players, kind, where, interview).read(part.rows)
        if not seats:
            continue
        notes = [*(() if index else caption.notes), *own.notes, *_notes(columns, part)]
        game = ReadGame(kind, date_for(own, where, interview), where, seats, rounds, notes=tidy_note("\n".join(notes)))
        importing.infer_house_rules(game, interview)
        yield game


def _notes(columns: Columns, part: _Part) -> Iterator[str]:
    for row in part.rows:
        yield from columns.texts(row.line, Heading.NOTES)
    for line in part.captions:
        if columns.sums_up(line) is Heading.NOTES:
            yield from (text for text in line.cells if text and len(bare_words(text).split()) > bool(heading(text)))


def _kind(
    table: Table, columns: Columns, part: _Part, caption: Caption, names: GameNames, interview: Interview
) -> str | None:
    if named := next((row.label.kind for row in part.rows if row.label and row.label.kind), None):
        return named
    stated = [columns.text(row.line, Heading.GAME) for row in part.rows]
    for line in part.captions:
        if columns.sums_up(line) is Heading.GAME:
            stated += line.cells
    if name := next((text for text in stated if text and not heading(text) and not text[-1].isdigit()), ""):
        return names.kind_of(name, doubtful=not names.skipped and not caption.kind and table.rows is None)
    if caption.kind:
        return caption.kind
    labels = [bare_words(text) for text in [*table.header.cells, *(row.text for row in part.rows)]]
    for kind, game in GAME_TYPES.items():
        if any(re.match(word, label) for word in game.importing.round_words for label in labels):
            return kind
    scores = [whole_number(row.line[index]) or 0 for row in part.rows for index in columns.players]
    return ask_kind(max(scores, default=0), interview)


def _parts(table: Table, columns: Columns) -> Iterator[_Part]:
    by_cards = labels_by_cards([columns.text(line, Heading.ROUND) for line in table.lines])
    last_scores = max(line.number for line in table.lines if columns.has_scores(line))
    part, loose, day = _Part(), list[Line](), ""
    for line in table.lines:
        row = _row(line, columns, by_cards, amid_scores=bool(part.rows) and line.number < last_scores)
        if row is None:
            if columns.sums_up(line) in (None, *_CAPTIONS) and not all(map(is_dash, filter(None, line.cells))):
                loose.append(line)
            continue
        new_day = columns.text(line, Heading.DATE) if not row.is_total else ""
        if part.rows and (_starts_again(part.rows, row, bool(loose)) or (day and new_day not in ("", day))):
            following = take_captions(loose, line)
            part.captions += loose
            yield part
            part, loose = _Part(), following
        part.captions += loose
        part.rows.append(row)
        loose, day = [], new_day or day
    if part.rows:
        yield replace(part, captions=part.captions + loose)


def _row(line: Line, columns: Columns, by_cards: dict[str, Label], *, amid_scores: bool) -> Row | None:
    texts = columns.texts(line, Heading.ROUND)
    labels = [label for text in texts if (label := by_cards.get(text) or round_label(text))]
    label = max(labels, key=lambda label: bool(label.kind), default=None)
    written = [line[index] for index in columns.players if line[index]]
    if not written:
        return Row(line, texts[0], label) if label and not game_named(texts[0]) else None
    if not label and (role := columns.sums_up(line)):
        return Row(line, texts[0] if texts else "", is_total=True) if role in _TOTALS else None
    if label or any(map(is_score, written)):
        return Row(line, texts[0] if texts else "", label)
    # Words where scores should be are a mistake to point out, unless they are clearly a title.
    is_title = any(looks_like_date(text) or game_named(text) or heading(text) for text in written)
    return Row(line, texts[0] if texts else "") if amid_scores and not is_title else None


def _starts_again(rows: list[Row], row: Row, after_caption: bool) -> bool:
    rounds = [earlier for earlier in rows[-50:] if not earlier.is_total]
    if row.is_total or not rounds:
        return after_caption and rows[-1].is_total
    if row.label is None:
        if not (row.line.after_gap or after_caption) or rounds[0].label:
            return False
        return rows[-1].is_total or any(0 < game.importing.full_sheet <= len(rounds) for game in GAME_TYPES.values())
    return row.label == rounds[0].label and len(rounds) > 1
