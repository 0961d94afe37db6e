"""What titles, sheet names and lone dates say about the games near them, and the questions when nothing does."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games.catalog import GAME_TYPES
from games.ledger.sheets import limits
from games.ledger.sheets.reading.cells import is_score, round_label
from games.ledger.sheets.reading.dates import WrittenDate, cell_date, date_in_year
from games.ledger.sheets.reading.errors import excerpt
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import DATE, GAME, Interview
from games.ledger.sheets.reading.text import bare_words
from games.ledger.sheets.reading.words import game_named, game_titles, heading, resembles_game

SKIP = "skip"
MOST_DATES_OFFERED = 10
# When the file was made, which is not when the game was played.
_STAMP = re.compile(r"(?:# )?(?:e(?:x|ks)port|print|utskrift|utskriven|skrevet ut|updated|oppdatert|uppdaterad)")


@dataclass(frozen=True)
class Caption:
    kind: str | None = None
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
        return replace(self, kind=self.kind or outer.kind, when=when, year=year)


def read_caption(cells: Iterable[str], place: Place, interview: Interview, outer: Caption | None = None) -> Caption:
    outer = outer or Caption()
    texts = [text for text in dict.fromkeys(cells) if text and not _STAMP.match(bare_words(text))]
    kinds = {kind for text in texts if (kind := game_named(text))}
    notes = tuple(text for text in texts if _says_more(text, interview))
    caption = Caption(kinds.pop() if len(kinds) == 1 else None, _date(texts, outer, place, interview), notes)
    return caption.within(outer)


def _date(texts: list[str], outer: Caption, place: Place, interview: Interview) -> WrittenDate | None:
    found = [written for text in texts if (written := cell_date(text, interview.today))]
    years = [written for written in found if written.year_only]
    if year := years[0].first_reading.year if years else outer.year:
        found += [written for text in texts if (written := date_in_year(text, year, interview.today))]
    days = {written.first_reading.isoformat(): written for written in found if not written.year_only}
    if len(days) > 1:
        choices = {key: excerpt(written.text) for key, written in list(days.items())[:MOST_DATES_OFFERED]}
        question = _("There are several dates here. On which was the game played?")
        return days[interview.ask(f"which-date:{place.key}", question, choices, place)]
    return next(iter([*days.values(), *years]), None)


def _says_more(text: str, interview: Interview) -> bool:
    """Whether the text is worth keeping as a note, being more than a heading, a date or the game's name."""
    words = len(bare_words(text).split())
    if not words or is_score(text) or round_label(text) or (heading(text) and words <= 2 and ": " not in text):
        return False
    if game_named(text):
        return words > 3 and bare_words(text) not in game_titles()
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


def ask_kind(highest_score: int, interview: Interview) -> str:
    """The game of scores that name none. The likelier one is offered first."""
    return interview.ask(GAME, _("The file does not say which game this is. Which is it?"), _kinds(highest_score))


def _kinds(highest_score: int = limits.POINTS) -> dict[str, str]:
    def misfit(kind: str) -> tuple[bool, int]:
        room = (GAME_TYPES[kind].importing.race_to or limits.POINTS) - highest_score
        return room < 0, abs(room)

    return {kind: str(GAME_TYPES[kind].name) for kind in sorted(GAME_TYPES, key=misfit)}


@dataclass
class GameNames:
    """Tells the site's games from the others in a list of plays, and counts those."""

    interview: Interview
    skipped: Counter[str] = field(default_factory=Counter)

    def kind_of(self, name: str, *, doubtful: bool = False) -> str | None:
        kind = game_named(name)
        if kind is None and (doubtful or resembles_game(name)):
            question = _("Which game is “%(name)s”?") % {"name": excerpt(name)}
            choices = {SKIP: _("Another game: leave it out"), **_kinds()}
            kind = self.interview.ask(f"game:{bare_words(name).replace(' ', '-')}", question, choices)
        if kind in (None, SKIP):
            self.skipped[name] += 1
            return None
        return kind

    def report(self) -> None:
        if self.skipped:
            names = [f"{excerpt(name)} ({count})" for name, count in self.skipped.most_common(5)]
            listed = ", ".join(names + ["…"] * (len(self.skipped) > len(names)))
            remark = _("Plays of other games were skipped: %(count)d. They are of %(names)s.")
            self.interview.warn(remark, count=self.skipped.total(), names=listed)
