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
    if not season.is_closed:
        return None
    today = counted_table(season)
    if _numbers(today) == _numbers(table(season)):
        return None
    return Drift(champions(season), leaders(today), digest(_numbers(today)))


def fingerprint(season: Season) -> str:
    """Of what closing or reopening the season would act on, so that a confirmation holds only for what it showed."""
    if season.is_closed:
        return digest((season.pk, season.closed_at))
    return digest((season.pk, season.formula, _numbers(counted_table(season))))


def unreviewed_drift(season: Season) -> Drift | None:
    found = drift(season)
    return found if found and found.fingerprint != season.accepted_drift else None


def _numbers(rows: list[Placing]) -> list[tuple[float, ...]]:
    return sorted(
        (row.player_id, row.place or 0, float(row.score), float(row.points), row.wins, row.medals, row.games)
        for row in rows
    )
