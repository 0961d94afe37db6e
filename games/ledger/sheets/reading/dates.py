"""Dates as people write them. `03/04/2025` keeps both its readings until the whole file has been seen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.ledger.sheets.reading.errors import Unreadable, excerpt
from games.ledger.sheets.reading.grid import Place
from games.ledger.sheets.reading.interview import DATE_ORDER, Interview
from games.ledger.sheets.reading.text import bare_words

ORDERS = ("dmy", "mdy", "ymd")
EARLIEST_YEAR = 1900
DAYS_OF_A_HOLIDAY = 31

_MONTH_NAMES = (
    "january januari januar", "february februari februar", "march mars", "april", "may maj mai", "june juni",
    "july juli", "august augusti", "september", "october oktober", "november", "december desember",
)  # fmt: skip
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, None)
}
_MONTH = "|".join(sorted(_MONTHS, key=len, reverse=True))
_DAY = r"(?P<d>\d{1,2})(?: ?(?:st|nd|rd|th|e|a))?"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_NAMED = [
    re.compile(rf"\b{_DAY}(?: of)? ?(?P<m>{_MONTH}) ?{_YEAR}\b"),
    re.compile(rf"\b(?P<m>{_MONTH}) {_DAY} {_YEAR}\b"),
    re.compile(rf"\b{_YEAR} (?P<m>{_MONTH}) {_DAY}\b"),
    re.compile(rf"\b{_DAY} ?(?P<m>{_MONTH}) ?(?P<y>\d\d)$"),
]
# Each way of writing three numbers, with the orders that people mean by it.
_NUMERIC = [
    (re.compile(rf"(?<!\d){pattern}(?!\d)"), orders)
    for pattern, orders in [
        (r"(\d{4})[-./_ ](\d\d?)[-./_ ](\d\d?)", ["ymd"]),
        (r"(\d\d?)\. ?(\d\d?)[. ] ?(\d{4}|\d\d)", ["dmy"]),
        (r"(\d\d?)/(\d\d?)(?: ?- ?| )(\d{4}|\d\d)", ["dmy"]),
        (r"(\d\d?)[-/_ ](\d\d?)[-/_ ](\d{4})", ["dmy", "mdy"]),
        (r"(\d\d?)/(\d\d?)/(\d\d)", ["dmy", "mdy"]),
        (r"(\d\d?)-(\d\d?)-(\d\d)", ["ymd", "dmy"]),
        (r"((?:19|20)\d\d)([01]\d)([0-3]\d)", ["ymd"]),
        (r"^(\d\d)(\d\d)((?:19|20)\d\d)$", ["dmy"]),
        (r"^(\d\d)(\d\d)(\d\d)$", ["ymd", "dmy"]),
    ]
]
_DAY_AND_MONTH = re.compile(rf"\b{_DAY}(?: of)? ?(?:{_MONTH})$|\b(?:{_MONTH}) \d\d?$")
_TWO_NUMBERS = re.compile(r"(\d\d?([-./])\d\d?)\.?")
_YEAR_ALONE = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d)")
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_SERIAL = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)


@dataclass(frozen=True, slots=True)
class WrittenDate:
    text: str
    readings: dict[str, date]
    """The date under each order that makes it one. Empty for the likes of 31.02.2025."""
    open_order: bool = False
    year_only: bool = False
    borrowed_year: int = 0
    """The year, if a title gave it."""

    @classmethod
    def of(cls, day: date, *, year_only: bool = False) -> "WrittenDate":
        return cls(day.isoformat(), {"ymd": day}, year_only=year_only)

    def as_year(self) -> "WrittenDate":
        return replace(self, year_only=True)

    def years_later(self, years: int) -> "WrittenDate":
        readings = {}
        for order, day in self.readings.items():
            with suppress(ValueError):  # the 29th of February
                readings[order] = day.replace(year=day.year + years)
        return replace(self, readings=readings)

    @property
    def first_reading(self) -> date:
        return next(iter(self.readings.values()), date.min)


def find_date(text: str, today: date) -> WrittenDate | None:
    """The date in a cell or a title, or None when nothing there looks like one."""
    text = text[:200]
    if sum(map(str.isdigit, text)) < 3:
        return None
    for pattern, orders in _NUMERIC:
        if found := pattern.search(text.replace("–", "-")):
            readings = {order: _date(today, **dict(zip(order, found.groups(), strict=True))) for order in orders}
            return WrittenDate(found[0], {order: day for order, day in readings.items() if day}, len(orders) > 1)
    for pattern in _NAMED:
        if found := pattern.search(bare_words(text)):
            day = _date(today, found["y"], str(_MONTHS[found["m"]]), found["d"])
            return WrittenDate(text, {"dmy": day} if day else {})
    if len(years := set(_YEAR_ALONE.findall(text))) == 1:
        return WrittenDate(text, {"ymd": date(int(years.pop()), 1, 1)}, year_only=True)
    return None


@lru_cache(maxsize=256)
def cell_date(text: str, today: date) -> WrittenDate | None:
    """The date in a cell that must be one, where a spreadsheet's day number is a date too."""
    if iso := _ISO.fullmatch(text):
        day = _date(today, *iso.groups())
        return WrittenDate(text, {"ymd": day} if day else {})
    if serial := _SERIAL.fullmatch(text):
        return WrittenDate(text, {"ymd": _SERIAL_ZERO + timedelta(days=int(serial[1]))})
    return find_date(text, today)


def date_in_year(text: str, year: int, today: date) -> WrittenDate | None:
    """The date of a day and month such as `18.04` or `18 april`, whose year stands elsewhere."""
    if numbers := _TWO_NUMBERS.fullmatch(text):
        return find_date(f"{numbers[1]}{numbers[2]}{year}", today)
    return find_date(f"{text} {year}", today) if _DAY_AND_MONTH.search(bare_words(text)) else None


def date_under_title(text: str, year: int, today: date) -> WrittenDate | None:
    written = date_in_year(text, year, today)
    return written and replace(written, borrowed_year=year)


def is_day_and_month(text: str) -> bool:
    return date_in_year(text, 2000, date.max) is not None


def past_new_year(dates: Sequence[tuple[WrittenDate, Place]], interview: Interview) -> Iterator[WrittenDate]:
    """The dates, with `01.01` after `30.12` moved into the year after the title's."""
    before, years, direction = None, 0, 0
    for written, place in dates:
        if before is None or written.borrowed_year != before.first_reading.year:
            years = direction = 0
        elif steps := [(day - before.readings.get(order, day)).days for order, day in written.readings.items()]:
            if min(steps) < -180 and direction >= 0 and _is_next_year(min(steps), direction > 0, place, interview):
                years += 1
            else:
                direction = min(steps, key=abs) or direction
        before = None if written.year_only else written
        yield written.years_later(years) if years else written


def _is_next_year(step: int, is_rising: bool, place: Place, interview: Interview) -> bool:
    if step + 365 <= DAYS_OF_A_HOLIDAY:
        interview.warn(_("The dates pass New Year here, so from this one on they are in the next year."), place)
        return True
    if not is_rising:
        return False  # the newest may stand first
    choices = {"next": _("Yes, in the next year"), "same": _("No, in the same year")}
    question = _("This date is long before the one above it. Was the game played after New Year?")
    return interview.ask(f"new-year:{place.key}", question, choices, place) == "next"


@lru_cache(maxsize=32_768)  # a day for each of the most games that a file may have
def looks_like_date(text: str) -> bool:
    return cell_date(text, date.max) is not None


def _date(today: date, y: str, m: str, d: str) -> date | None:
    year = int(y) if len(y) == 4 else today.year - (today.year - int(y)) % 100
    with suppress(ValueError):
        return date(year, int(m), int(d))
    return None


def settle(dates: Sequence[tuple[WrittenDate, Place]], interview: Interview) -> list[date]:
    """The day of each (date, place), under the one order of day and month that fits the whole file."""
    for written, place in dates:
        if not written.readings:
            raise not_a_date(written.text, place)
    order = _order([(written, place) for written, place in dates if written.open_order], interview)
    days = [written.readings[order] if written.open_order else written.first_reading for written, _ in dates]
    for day, (written, place) in zip(days, dates, strict=True):
        if day.year < EARLIEST_YEAR:
            raise not_a_date(written.text, place)
        # A day's grace, for a family ahead of the server's time zone.
        if day > interview.today + timedelta(days=1):
            raise Unreadable(_("The date “%(text)s” is in the future.") % {"text": excerpt(written.text)}, place)
    return days


def not_a_date(text: str, place: Place) -> Unreadable:
    problem = _("“%(text)s” is not a date. Write it like 2025-04-18 or 18.04.2025.")
    return Unreadable(problem % {"text": excerpt(text)}, place)


def _order(dates: Iterable[tuple[WrittenDate, Place]], interview: Interview) -> str:
    dates, orders, witness = list(dates), list(ORDERS), ""
    for written, place in dates:
        fitting = [order for order in orders if order in written.readings]
        if not fitting:
            problem = _("“%(text)s” and “%(other)s” have day and month in different orders.")
            raise Unreadable(problem % {"text": written.text, "other": witness}, place)
        if fitting != orders:
            orders, witness = fitting, written.text
    for written, place in dates:
        if len({written.readings[order] for order in orders}) > 1:
            choices = {order: date_format(written.readings[order], "DATE_FORMAT") for order in orders}
            question = _("Which day is %(text)s? The file's other dates are read the same way.")
            return interview.ask(DATE_ORDER, question % {"text": written.text}, choices, place)
    return orders[0]
