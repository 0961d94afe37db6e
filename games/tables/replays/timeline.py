"""A finished game laid out in time. A *position* is the number of its moves that have been made."""

from bisect import bisect_right
from functools import lru_cache
from threading import Lock
from typing import Any
from uuid import UUID

from games import catalog
from games.ledger.models import Game, GameRecord
from games.rules.records import Record, read_record

TIMELINES_KEPT = 8


class Timeline:
    def __init__(self, record: Record) -> None:
        self.record, self.replay = record, catalog.table(record.rules.id).replay
        self.states: list[Any] = list(record.states())
        self.last = len(record.moves)
        self.first = 1 if self.last and self.states[0].phase == "deal" else 0
        self.length = self.last - self.first
        later = range(self.first + 1, self.last + 1)
        # Where each turn and each round begins.
        self.turns = [self.first, *filter(self._begins_turn, later)]
        self.rounds = [self.first, *filter(self._begins_round, later)]

    def clamp(self, position: int) -> int:
        return min(max(position, self.first), self.last)

    def turn_at(self, position: int) -> int:
        """Counted from 1 through the whole game."""
        return bisect_right(self.turns, position)

    def round_at(self, position: int) -> int:
        return self.replay.round_number(self.states[position]) or bisect_right(self.rounds, position)

    def turn_stops(self) -> list[int]:
        """Stepping by turn also stops where a round has ended, to show what everyone was left with."""
        ends = (position for position in range(self.first, self.last) if self.states[position].phase == "deal")
        return sorted({*self.turns, *ends, self.last})

    def round_stops(self) -> list[int]:
        return sorted({*self.rounds, self.last})

    def _begins_turn(self, position: int) -> bool:
        before, after = self.states[position - 1 : position + 1]
        return self._is_in_play(position) and (before.phase == "deal" or after.turn != before.turn)

    def _begins_round(self, position: int) -> bool:
        before, after = self.states[position - 1 : position + 1]
        return self._is_in_play(position) and (before.phase == "deal" or len(after.scores) > len(before.scores))

    def _is_in_play(self, position: int) -> bool:
        return self.states[position].phase not in ("deal", "over")


def timeline_of(game: Game) -> Timeline:
    with _laying_out(game.public_id):
        return _stored_timeline(game.pk, game.public_id)


@lru_cache(maxsize=TIMELINES_KEPT)
def _laying_out(public_id: UUID) -> Lock:
    """Several tabs that open one game at once would each replay it, and crowd out the moves of live tables."""
    return Lock()


@lru_cache(maxsize=TIMELINES_KEPT)
def _stored_timeline(game_id: int, public_id: UUID) -> Timeline:
    """A record never changes. A database may use a row's number again, so the key holds the public id too."""
    return Timeline(read_record(GameRecord.objects.get(game_id=game_id, game__public_id=public_id).data))
