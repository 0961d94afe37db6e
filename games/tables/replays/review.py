"""The coach's review of a finished game: the turns that could have won their round."""

from threading import Lock

from django.core.cache import cache

from games.bots.base import MissedChance
from games.bots.coach import missed_chances
from games.bots.players import BOTS
from games.ledger.models import Game
from games.tables.replays.timeline import timeline_of
from games.tables.unattended import thinking

KEPT_FOR = 7 * 24 * 60 * 60
# One review at a time leaves a worker free for the computer players, and no game is reviewed twice at once.
_reviewing = Lock()


def chances_by_turn(game: Game) -> dict[int, MissedChance]:
    """Waits for the coach the first time. The thinking is done in another process."""
    if game.kind not in BOTS:
        return {}
    key = f"missed-chances:{game.pk}:{game.public_id}"
    chances: dict[int, MissedChance] | None = cache.get(key)
    if chances is None:
        with _reviewing:
            chances = cache.get_or_set(key, lambda: _review(game), KEPT_FOR)
    return chances or {}


def _review(game: Game) -> dict[int, MissedChance]:
    timeline = timeline_of(game)
    found = thinking.submit(missed_chances, timeline.record).result()
    return {timeline.turn_at(chance.end): chance for chance in found}
