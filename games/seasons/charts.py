"""The race through the year, the ratings' course and the games of each month."""

from collections.abc import Sequence
from datetime import date

from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import Player
from config.ui.charts import COLOURS, Series, bar_chart, line_chart
from games import catalog
from games.seasons.models import Season
from games.seasons.queries.games import remembered
from games.seasons.queries.ratings import RatedYear
from games.seasons.queries.review import Review
from games.seasons.queries.tables import race_days, tally

MOST_LINES = len(COLOURS)


def race(season: Season, kind: str, players: Sequence[Player]) -> SafeString | None:
    counted = tally(season, kind)
    lines = [Series(each.name, counted.race[each.pk], each.colour) for each in players if each.pk in counted.race]
    return _by_day(_("The race through the year"), counted.days, lines)


def rating_course(rated: RatedYear, players: Sequence[Player]) -> SafeString | None:
    days = race_days(step.day for step in rated.steps)
    latest, courses = dict(rated.opening), dict[date, dict[int, int]]()
    for step in rated.steps:
        latest[step.player] = step.after
        if step.day in days:
            courses[step.day] = dict(latest)
    lines = [Series(each.name, [courses[day].get(each.pk) for day in days], each.colour) for each in players]
    return _by_day(_("Ratings through the year"), days, lines)


def games_by_month(review: Review) -> SafeString:
    months = review.months
    most_played = sorted(months, key=lambda kind: -sum(months[kind]))[:MOST_LINES]
    series = [Series(str(catalog.name(kind)), counts) for kind, counts in months.items() if kind in most_played]
    return bar_chart(
        _("Games in each month"), [date_format(date(2000, month, 1), "M") for month in range(1, 13)], series, _("Month")
    )


def _by_day(title: str, days: list[date], lines: list[Series]) -> SafeString | None:
    if len(days) < 2 or not lines:
        return None
    labels, lines = [date_format(day, "SHORT_MONTH_DAY_FORMAT") for day in days], lines[:MOST_LINES]
    return remembered((get_language(), title, labels, lines), lambda: line_chart(title, labels, lines, _("Date")))
