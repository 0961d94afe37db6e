"""Opening, closing and reopening seasons, and keeping them a surprise."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Family, Player, Role, User
from accounts.names import fold
from accounts.services.players import add_player
from config.runtime import live
from games import catalog
from games.seasons.models import FIRST_YEAR, LAST_YEAR, Distinction, Placing, Season, Show, Surprise, Title
from games.seasons.queries import tables
from games.seasons.queries.awards import counted_distinctions
from games.seasons.queries.drift import drift
from games.seasons.queries.games import years_played_in


def ensure_seasons(families: Iterable[Family]) -> None:
    """Store a season for this year and for each year with games, so that the admin can list them."""
    this_years = {family.pk: tables.this_year(family) for family in families}
    stored = Season.objects.filter(family__in=list(this_years)).values_list("family", "year")
    missing = {*this_years.items(), *years_played_in(list(this_years))}.difference(stored)
    seasons = [
        Season(family_id=family, year=year) for family, year in sorted(missing) if FIRST_YEAR <= year <= LAST_YEAR
    ]
    Season.objects.bulk_create(seasons, ignore_conflicts=True)


def stored_season(family: Family, year: int) -> Season:
    return family.seasons.get_or_create(year=year)[0]


@transaction.atomic
def close_season(family: Family, year: int, *, by: User | None = None) -> Season:
    """Freeze the tables and awards, and crown whoever is first."""
    season = _open_season(family, year)
    winners = tables.leaders(tables.counted_table(season))
    if not winners:
        raise ValidationError(_("Nobody has a place in %(season)s, so there is nobody to crown.") % {"season": season})
    return _close(season, winners, by)


@transaction.atomic
def enter_champions(
    family: Family, year: int, champions: Sequence[Player], *, new_name: str = "", by: User | None = None
) -> Season:
    """Close an old year with the winners that the family remembers, whatever games it has."""
    season = _open_season(family, year)
    if not season.is_over:
        raise ValidationError(_("An old champion can only be entered for a year that is over."))
    if new_name:
        known = (player for player in family.players.all() if fold(player.name) == fold(new_name))
        champions = [*champions, next(known, None) or add_player(family, new_name, role=Role.ADULT)]
    if not champions or any(player.family_id != family.pk for player in champions):
        raise ValidationError(_("Choose the champion among the family's players."))
    season.crowned_by_hand = True
    return _close(season, champions, by)


@transaction.atomic
def reopen_season(season: Season) -> None:
    """Withdraw the title, and let the tables follow the ledger again."""
    season = Season.objects.select_for_update().get(pk=season.pk)
    season.placings.all().delete()
    season.distinctions.all().delete()
    season.titles.all().delete()
    Show.objects.filter(season=season).delete()
    season.closed_at, season.closed_by, season.crowned_by_hand, season.accepted_drift = None, None, False, ""
    season.counting = {}
    save_season(season)


def keep_result(season: Season) -> None:
    """Let the frozen result stand although the ledger has changed. The next change is reported again."""
    if found := drift(season):
        Season.objects.filter(pk=season.pk).update(accepted_drift=found.fingerprint)


def save_season(season: Season) -> None:
    season.save()
    live.family_changed(season.family_id)


@transaction.atomic
def keep_a_surprise(family: Family) -> None:
    """From this year on. A ceremony that was only a rehearsal is forgotten."""
    year = tables.this_year(family)
    _surprise, is_new = Surprise.objects.get_or_create(family=family, defaults={"since": year})
    if is_new:
        family.seasons.filter(year=year).update(revealed_at=None)
        live.family_changed(family.pk)


def give_up_surprises(family: Family) -> None:
    Surprise.objects.filter(family=family).delete()
    live.family_changed(family.pk)


def _open_season(family: Family, year: int) -> Season:
    season, _created = Season.objects.select_for_update().get_or_create(family=family, year=year)
    if season.is_closed:
        raise ValidationError(_("%(season)s is already closed.") % {"season": season})
    return season


@catalog.remembering()
def _close(season: Season, champions: Sequence[Player], by: User | None) -> Season:
    games = catalog.of(season.family)
    season.counting = {kind: game.counts_for_year for kind, game in games.items() if game.own}
    rows = [row for kind in ("", *tables.kinds_in(season)) for row in tables.counted_table(season, kind)]
    for row in rows:
        row.season = season
    Placing.objects.bulk_create(rows)
    Distinction.objects.bulk_create(counted_distinctions(season))
    Title.objects.bulk_create(Title(season=season, player=player) for player in dict.fromkeys(champions))
    season.closed_at, season.closed_by = timezone.now(), by
    save_season(season)
    return season
