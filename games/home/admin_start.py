"""What the admin's start page shows."""

from typing import Any, cast

from django.contrib.admin.models import LogEntry
from django.http import HttpRequest

from accounts.access import actor_of
from accounts.admin_scope import organised_families
from accounts.models import User
from config.backups import offsite
from games.seasons.queries import attention, tables
from games.seasons.services import ensure_seasons
from games.tournaments.queries import needs_attention

RECENT_ACTIONS = 6


def start_page(request: HttpRequest) -> dict[str, Any]:
    families, actor = organised_families(request), actor_of(request)
    ensure_seasons(families)
    family = actor.family if actor and actor.is_organiser else families.first()
    season = tables.season_of(family) if family else None
    own_actions = LogEntry.objects.filter(user=cast(User, request.user)).select_related("content_type")
    return {
        "changed_seasons": attention.changed_since_closing(families),
        "seasons_to_close": attention.due_to_close(families),
        "tournaments": needs_attention(families),
        "backup_overdue": request.user.is_superuser and offsite.needs_copy(),
        "last_backup": offsite.last_copy() if request.user.is_superuser else None,
        "season": season,
        "rows": tables.table(season) if season else [],
        "recent": own_actions[:RECENT_ACTIONS],
    }
