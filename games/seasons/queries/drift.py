"""How a closed season differs from what the ledger gives now."""

from dataclasses import dataclass

from accounts.models import Player
from games.seasons.models import Placing, Season
from games.seasons.queries.games import digest
from games.seasons.queries.tables import champions, counted_table, leaders, table


@dataclass(frozen=True)
class Drift:
    champions: list[Player]
    leaders: list[Player]  # who would be crowned today
    fingerprint: str  # of today's table, so that an organiser's "keep the result" lasts until the next change

    @property
    def touches_title(self) -> bool:
        return bool(set(self.champions) ^ set(self.leaders))


def drift(season: Season) -> Drift | None:
    return between(table(season), counted_table(season), champions(season)) if season.is_closed else None


def between(frozen: list[Placing], today: list[Placing], crowned: list[Player]) -> Drift | None:
    return None if _numbers(today) == _numbers(frozen) else Drift(crowned, leaders(today), digest(_numbers(today)))


def fingerprint(season: Season, today: list[Placing] | None = None) -> str:
    """Of what closing or reopening the season would act on, so that a confirmation holds only for what it showed."""
    if season.is_closed:
        return digest((season.pk, season.closed_at))
    return digest((season.pk, season.formula, _numbers(counted_table(season) if today is None else today)))


def unreviewed_drift(season: Season) -> Drift | None:
    return unless_accepted(season, drift(season))


def unless_accepted(season: Season, found: Drift | None) -> Drift | None:
    return found if found and found.fingerprint != season.accepted_drift else None


def _numbers(rows: list[Placing]) -> list[tuple[float, ...]]:
    return sorted(
        (row.player_id, row.place or 0, float(row.score), float(row.points), row.wins, row.medals, row.games)
        for row in rows
    )
