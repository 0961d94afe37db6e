"""What titles, sheet names and dates say about the games beside and below them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.catalog import GameType
from games.ledger.sheets.reading.cells import is_score, numbers_a_game, round_label
from games.ledger.sheets.reading.dates import WrittenDate, cell_date, date_in_year, date_under_title, not_a_date
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.game_names import GameNames
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import DATE, Interview
from games.ledger.sheets.reading.roles import Role
from games.ledger.sheets.reading.table import Line, Table
from games.ledger.sheets.reading.text import bare_words
from games.ledger.sheets.reading.words import DITTO_MARKS, Heading, game_titles, heading

MOST_DATES_OFFERED = 10
# When the file was made, which is not when the game was played.
_STAMP = re.compile(r"(?:# )?(?:e(?:x|ks)port|print|utskrift|utskriven|skrevet ut|updated|oppdatert|uppdaterad)")


@dataclass(frozen=True)
class Caption:
    game: GameType | None = None
    when: WrittenDate | None = None
    notes: tuple[str, ...] = ()
    year: int | None = None
    """The year that completes a date such as `19. april`, further down the sheet."""

    def within(self, outer: "Caption") -> "Caption":
        """This caption, with its gaps filled from the sheet's. A year alone yields to a day in that year."""
        when = self.when or outer.when
        if when and outer.when and when.year_only and when.first_reading.year == outer.when.first_reading.year:
            when = outer.when
        year = when.first_reading.year if when else outer.year
        return Caption(self.game or outer.game, when, self.notes, year)


def read_caption(
    cells: Iterable[str], place: Place, games: GameNames, interview: Interview, outer: Caption | None = None
) -> Caption:
    outer = outer or Caption()
    texts = [text for text in dict.fromkeys(cells) if text and not _STAMP.match(bare_words(text))]
    named = {game.id: game for text in texts if (game := games.named(text))}
    notes = tuple(text for text in texts if _says_more(text, games, interview))
    caption = Caption(named.popitem()[1] if len(named) == 1 else None, _date(texts, outer, place, interview), notes)
    return caption.within(outer)


def _date(texts: list[str], outer: Caption, place: Place, interview: Interview) -> WrittenDate | None:
    found = [written for text in texts if (written := cell_date(text, interview.today))]
    years = [written for written in found if written.year_only]
    if year := years[0].first_reading.year if years else outer.year:
        found += [written for text in texts if (written := date_under_title(text, year, interview.today))]
    days = {written.first_reading.isoformat(): written for written in found if not written.year_only}
    if len(days) > 1:
        choices = {key: excerpt(written.text) for key, written in list(days.items())[:MOST_DATES_OFFERED]}
        question = _("There are several dates here. On which was the game played?")
        return days[interview.ask(f"which-date:{place.key}", question, choices, place)]
    return next(iter([*days.values(), *years]), None)


def _says_more(text: str, games: GameNames, interview: Interview) -> bool:
    """Whether the text is worth keeping as a note, being more than a heading, a date or the game's name."""
    words = len(bare_words(text).split())
    if not words or is_score(text) or round_label(text) or (heading(text) and words <= 2 and ": " not in text):
        return False
    if game := games.named(text):
        return words > 3 and bare_words(text) not in (*game_titles(), bare_words(game.key))
    written = cell_date(text, interview.today)
    return written is None or (written.year_only and words > 1) or words > 5


def date_for(caption: Caption, place: Place, interview: Interview) -> WrittenDate:
    given = interview.given_date(DATE)
    if caption.when is None:
        question = _("The file gives no date. When was this played?")
        return WrittenDate.of(interview.ask_date(f"date:{place.key}", question, place))
    if caption.when.year_only and given and given.year == caption.when.first_reading.year:
        return WrittenDate.of(given)
    return caption.when


class Diary:
    """Follows the date and the game down a table whose columns give them, through ditto marks and sections."""

    def __init__(self, table: Table, caption: Caption, games: GameNames, interview: Interview) -> None:
        self.table, self.section, self.games, self.interview = table, caption, games, interview
        self.date_above: WrittenDate | None = None
        self.game_above = ""
        dates = table.by_role[Role.DATE]
        self.months = [index for index in dates if heading(table.header[index]) is Heading.MONTH]
        years = [index for index in dates if heading(table.header[index]) is Heading.YEAR]
        self.dates = [index for index in dates if index not in self.months + years] + years

    def pass_by(self, line: Line) -> None:
        """A line such as `2019`, or a game's name, holds for the games below it."""
        if len(texts := list(filter(None, line.cells))) == 1:
            found = read_caption(texts, self.table.place(line), self.games, self.interview)
            self.section = Caption(found.game or self.section.game, found.when or self.section.when)
            self.date_above = None if found.when else self.date_above

    def game(self, line: Line) -> str:
        texts = self.table.texts(line, Role.GAME)
        name = next((text for text in texts if not is_score(text) and not numbers_a_game(text)), "")
        name = self.game_above if name.casefold() in DITTO_MARKS else name
        self.game_above = name or self.game_above
        return name

    def date(self, line: Line) -> WrittenDate:
        texts = [text for index in self.dates if (text := line[index])]
        if texts and texts[0].casefold() not in DITTO_MARKS:
            self.date_above = self._written(line, texts)
            return self.date_above
        if self.date_above and (texts or self._blank_means_same_day(line)):
            return self.date_above
        return date_for(Caption() if self.date_above else self.section, self.table.where, self.interview)

    def _written(self, line: Line, texts: list[str]) -> WrittenDate:
        today = self.interview.today
        found = [written for text in texts if (written := cell_date(text, today))]
        if day := next((written for written in found if not written.year_only), None):
            return day
        if year := next(iter(found), self.section.when):
            month = next(filter(None, map(line.__getitem__, self.months)), "")
            for text in [*texts, f"{texts[0].rstrip('.')}.{month}"]:
                if day := (date_in_year if found else date_under_title)(text, year.first_reading.year, today):
                    return day
        if not found:
            raise not_a_date(texts[0], self.table.place(line, line.cells.index(texts[0])))
        return found[0]

    def _blank_means_same_day(self, line: Line) -> bool:
        if self.interview.given_date(DATE) and "blank-date" not in self.interview.answers:
            return False
        question = _("This game has no date. When were the games without a date played?")
        choices = {"above": _("On the same day as the game above"), "other": _("On a day that I will give")}
        return self.interview.ask("blank-date", question, choices, self.table.place(line)) == "above"
