"""What the admin's start page shows."""

from typing import Any, cast

from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin_scope import family_at_hand, organised_families
from accounts.models import Family, User
from config.hosting.backups import offsite
from games.seasons.queries import attention, tables
from games.seasons.queries.surprise import hidden_among
from games.seasons.services import ensure_seasons
from games.tournaments.admin.log import spell_out
from games.tournaments.models import Tournament
from games.tournaments.queries import needs_attention

RECENT_ACTIONS = 6


def start_page(request: HttpRequest) -> dict[str, Any]:
    families, family = organised_families(request), family_at_hand(request)
    ensure_seasons(families)
    season = tables.season_of(family) if family else None
    changed = attention.changed_since_closing(families)
    return {
        "changed_seasons": changed,
        "hidden_seasons": hidden_among([each for each, _drift in changed]),
        "seasons_to_close": attention.due_to_close(families),
        "tournaments": needs_attention(families),
        "backup_overdue": request.user.is_superuser and offsite.needs_copy(),
        "last_backup": offsite.last_copy() if request.user.is_superuser else None,
        "season": season,
        "rows": tables.table(season) if season else [],
        "recent": _recent_actions(cast(User, request.user), families),
    }


def _recent_actions(user: User, families: QuerySet[Family]) -> list[LogEntry]:
    entries = list(LogEntry.objects.filter(user=user).select_related("content_type")[:RECENT_ACTIONS])
    for entry in entries:
        if entry.content_type and entry.content_type.model_class() is Tournament:
            tournament = Tournament.objects.filter(pk=entry.object_id or 0, family__in=families).first()
            if tournament:
                spell_out([entry], tournament)
            else:
                entry.change_message = ""
    return entries
