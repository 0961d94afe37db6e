from collections.abc import Iterable
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import Player, Role
from games import catalog
from games.seasons.models import Placing, RankBy, Season
from games.seasons.queries.achievements import achievements, honours
from games.seasons.queries.surprise import is_hidden
from games.tournaments.wording import listed

register = template.Library()
register.filter(is_hidden)


@register.filter
def figure(value: float) -> str:
    """12, 12.5 or 1.67, with the language's decimal sign."""
    value = round(value, 2)
    return floatformat(value, 0 if value == int(value) else 1 if value == round(value, 1) else 2)


@register.filter
def names(players: Iterable[Player | None]) -> str:
    return listed(player.name if player else "?" for player in players)


@register.filter
def kind_name(kind: str) -> str:
    return str(catalog.name(kind))


@register.filter
def number_name(number: str) -> str:
    return pgettext("season", "Games") if number == "games" else str(RankBy(number).label)


@register.filter
def in_words(value: float, number: str) -> str:
    """Such as "12.5 points"."""
    count = 1 if value == 1 else 2
    words = {
        "points": ngettext("%(figure)s point", "%(figure)s points", count),
        "wins": ngettext("%(figure)s win", "%(figure)s wins", count),
        "medals": ngettext("%(figure)s medal", "%(figure)s medals", count),
        "games": ngettext("%(figure)s game", "%(figure)s games", count),
        "average": ngettext("%(figure)s point per game", "%(figure)s points per game", count),
        "rating": _("rating %(figure)s"),
    }
    return words[number] % {"figure": figure(value)}


@register.inclusion_tag("seasons/achievements.html")
def player_achievements(player: Player) -> dict[str, Any]:
    """Anyone's titles, and for a child all else that there is to be proud of."""
    titles, awards = honours(player)
    for_child = {"awards": awards, "done": achievements(player)} if player.role == Role.CHILD else {}
    return {"player": player, "titles": titles, **for_child}


@register.inclusion_tag("seasons/table.html")
def season_table(season: Season, rows: list[Placing], kind: str = "", **options: Any) -> dict[str, Any]:
    """The number ranked by comes first. Options: `linked` to the games, `me`, `caption`, and `before` (rows)."""
    others = [number for number in ("points", "wins", "medals", "games") if number != season.rank_by]
    if kind and not catalog.scoring(kind).counts_medals and "medals" in others:
        others.remove("medals")
    before = {row.player_id: row.place for row in options.pop("before", None) or []}
    lines = [
        {
            "row": row,
            "cells": [(season.rank_by, row.score), *((number, getattr(row, number)) for number in others)],
            "games_missing": season.minimum_games - row.games,
            "was": was if (was := before.get(row.player_id)) != row.place else None,
        }
        for row in rows
    ]
    return {"season": season, "kind": kind, "numbers": [season.rank_by, *others], "lines": lines, **options}


@register.simple_block_tag
def spoiler(content: str, season: Season, hidden: set[Season] | None = None) -> str:
    """In the admin: folded away while the season is a surprise, so that an organiser can be surprised too.

    A page of many seasons looks up which are `hidden` all at once.
    """
    folds = is_hidden(season) if hidden is None else season in hidden
    return render_to_string("seasons/spoiler.html", {"content": content}) if folds else content
