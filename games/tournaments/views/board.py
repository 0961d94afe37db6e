"""Every score sends every phone in the room for the page again, so what they have in common is rendered once."""

from threading import Lock
from typing import Any

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.template.loader import render_to_string
from django.utils.translation import get_language

from config.runtime.addresses import unprefixed
from games.ledger.queries import revision
from games.tournaments.models import Tournament
from games.tournaments.queries import Progress
from games.tournaments.queries.advancing import upsets
from games.tournaments.queries.boards import bracket_columns, standings_rows
from games.tournaments.ranking import Scheme, TieBreak
from games.tournaments.wording import SCHEMES, TIE_BREAKS

KEPT_SECONDS = 30  # the key does not notice a player's new name or face
_one_at_a_time = Lock()  # the phones all ask in the same instant, and would all miss the cache


def board_context(progress: Progress) -> dict[str, Any]:
    return {
        "progress": progress,
        "tournament": progress.tournament,
        "rows": standings_rows(progress),
        "bracket": bracket_columns(progress),
    }


def shared_board(tournament: Tournament, round_number: str, may_watch: bool) -> str | None:
    departed = list(tournament.entrants.exclude(player__left_at=None).values_list("pk", flat=True))
    state = [tournament.pk, tournament.changed_at, revision(tournament.family_id), departed]
    key = make_template_fragment_key("tournament", [*state, get_language(), round_number, may_watch])
    with _one_at_a_time, unprefixed():
        return cache.get_or_set(key, lambda: _render(Progress.of(tournament), round_number, may_watch), KEPT_SECONDS)


def _render(progress: Progress, round_number: str, may_watch: bool) -> str:
    context = {
        "shown": progress.round_numbered(round_number) or progress.current,
        "may_watch": may_watch,
        "upsets": upsets(progress),
        "scheme": SCHEMES[Scheme(progress.tournament.scheme)],
        "tie_breaks": [TIE_BREAKS[TieBreak(name)] for name in progress.tournament.tie_breaks],
    }
    return render_to_string("tournaments/board.html", board_context(progress) | context)
