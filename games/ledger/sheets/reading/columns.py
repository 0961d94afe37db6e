"""What each column of a table holds, by its heading or, failing that, by its cells."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from django.utils.translation import gettext as _

from games.ledger.sheets.reading.cells import Label, is_name, is_score, labels_by_cards, round_label
from games.ledger.sheets.reading.dates import looks_like_date
from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.interview import Interview
from games.ledger.sheets.reading.layout import Line, Table
from games.ledger.sheets.reading.text import bare_words, remembered, whole_number
from games.ledger.sheets.reading.words import Heading, game_named, heading

_LABELLING = (Heading.ROUND, Heading.DATE, Heading.YEAR, Heading.GAME, Heading.OTHER, Heading.TOTAL, Heading.NOTES)


@dataclass
class Columns:
    players: dict[int, str] = field(default_factory=dict)
    others: defaultdict[Heading, list[int]] = field(default_factory=lambda: defaultdict(list))

    def text(self, line: Line, *roles: Heading) -> str:
        """The line's first text in a column with one of the roles."""
        for role in roles:
            for index in self.others[role]:
                if text := line[index]:
                    return text
        return ""

    def texts(self, line: Line, role: Heading) -> list[str]:
        return [text for index in self.others[role] if (text := line[index])]

    def has_scores(self, line: Line) -> bool:
        return any(is_score(line[index]) for index in self.players)

    def sums_up(self, line: Line) -> Heading | None:
        """The heading of a line such as `Sum` or `Vinner`, which labels it in place of a round or a date."""
        first = self.text(line, *_LABELLING)
        return None if round_label(first) else heading(first)


def columns_of(table: Table, interview: Interview) -> Columns:
    columns, lines = Columns(), [line for line in table.lines if line.has_scores]
    width = max(len(line.cells) for line in [table.header, *lines])
    cells = [[text for line in lines if _is_content(text := line[index])] for index in range(width)]
    scored = {index for index, texts in enumerate(cells) if is_name(table.header[index]) and _most(texts, is_score)}
    rounds = [line for line in lines if Heading.TOTAL not in map(heading, line.cells)]
    for index, texts in enumerate(cells):
        title = table.header[index]
        if role := _role(title, texts, leading=not columns.players, last=len(scored) <= 2 and index in scored):
            columns.others[role].append(index)
        elif is_name(title) and not _is_text_at_the_edge(texts, index, scored, len(lines)):
            columns.players[index] = title
        elif not any(map(is_score, texts)) or is_name(title):
            columns.others[Heading.NOTES if columns.players or title else Heading.ROUND].append(index)
            if title and texts:
                remark = _("“%(name)s” has no scores, and was read as notes.")
                interview.warn(remark, table.place(table.header, index), name=excerpt(title))
        elif not columns.players:
            columns.others[Heading.ROUND].append(index)
        elif not _is_running_total(rounds, index):
            problem = _("There are scores here (“%(text)s”), but no player's name above them.")
            line = next(line for line in lines if is_score(line[index]))
            raise Unreadable(problem % {"text": excerpt(line[index])}, table.place(line, index))
    return columns


@remembered
def _is_content(text: str) -> bool:
    """Words such as `Sum` say what a line is, and nothing about their column."""
    return bool(text and (round_label(text) or not heading(text)))


def _role(title: str, texts: list[str], *, leading: bool, last: bool) -> Heading | None:
    known = heading(title)
    if known in (Heading.DATE, Heading.YEAR, Heading.MONTH, Heading.NOTES, Heading.WINNER):
        return known
    if _most(texts, looks_like_date) and not (is_name(title) and any(map(is_score, texts))):
        return Heading.DATE
    if _most(texts, lambda text: bool(game_named(text))) and not _are_named_rounds(texts):
        return Heading.GAME
    if _are_named_rounds(texts) or (leading and labels_by_cards(texts) and known is None and not last):
        return Heading.ROUND
    if known is Heading.ROUND and not leading and not _counts_up(texts):
        return Heading.OTHER  # how many rounds each game had
    if known is Heading.PLAYER or (known is Heading.POINTS and leading):
        return Heading.ROUND  # the corner cell names the other edge
    if known is Heading.OTHER and leading and bare_words(title) in ("#", "nr", "no", "kort", "cards") and texts:
        return Heading.ROUND if _counts_up(texts) or labels_by_cards(texts) else known
    if known is None and leading and is_name(title) and not last and len(texts) > 2 and _counts_up(texts):
        return Heading.ROUND
    return Heading.TOTAL if known is Heading.POINTS else known


def _most(texts: list[str], test: Callable[[str], bool]) -> bool:
    return bool(texts) and sum(map(test, texts)) * 2 >= len(texts)


def _are_named_rounds(texts: list[str]) -> bool:
    named = [label for text in texts if (label := round_label(text)) and label.kind]
    return len(set(named)) > 1 and len(named) * 2 > len(texts)


def _counts_up(texts: list[str]) -> bool:
    labels = [label for label in map(round_label, texts[:12]) if label]
    return len(labels) * 2 > len(texts[:12]) and labels == [Label(number) for number in range(1, len(labels) + 1)]


def _is_text_at_the_edge(texts: list[str], index: int, scored: set[int], height: int) -> bool:
    """Words beside the players are notes. Between them, or with a digit in each, they are mistyped scores."""
    if not texts or index in scored or len(scored) < 2 or min(scored) < index < max(scored) or height < 2:
        return False
    return not any(map(is_score, texts)) and not all(any(map(str.isdigit, text)) for text in texts)


def _is_running_total(rounds: list[Line], index: int) -> bool:
    """Whether the column only adds up the one to its left, as on many paper sheets."""
    sums = accumulate(whole_number(line[index - 1]) or 0 for line in rounds)
    return all(whole_number(line[index]) in (None, total) for line, total in zip(rounds, sums, strict=True))
