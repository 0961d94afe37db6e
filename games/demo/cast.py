"""A demo family's people, and made-up scores that follow their skill."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import cached_property
from random import Random

from accounts.models import Family, Player
from games.catalog import Kind
from games.rules.kort_og_lang.contracts import CONTRACTS
from games.rules.reading import Json
from games.rules.registry import GAMES


@dataclass
class Cast:
    family: Family
    today: date
    skills: dict[Player, float] = field(default_factory=dict)

    @cached_property
    def random(self) -> Random:
        return Random(self.family.time_zone)

    @property
    def host(self) -> Player:
        return next(iter(self.skills))

    @property
    def members(self) -> list[Player]:
        return [player for player in self.skills if not player.is_guest]

    def named(self, name: str) -> Player:
        return next(player for player in self.skills if player.name == name)

    def evening(self, day: date, hour: int) -> datetime:
        return datetime.combine(day, time(hour, self.random.randrange(60)), self.family.zone)

    def rounds(self, kind: str, players: Sequence[Player], options: Json) -> list[list[int]]:
        """A whole game's scores."""
        rules = GAMES[kind].house_rules(len(players), options)
        if kind == Kind.KORT_OG_LANG:
            return [self._deal(players, CONTRACTS[contract].cards) for contract in rules["rounds"]]
        winners: list[Player] = []
        while not winners or winners.count(winners[-1]) < rules["medals"]:
            winners.append(self._winner(players))
        return [[int(player == winner) for player in players] for winner in winners]

    def _winner(self, players: Sequence[Player]) -> Player:
        return self.random.choices(players, [self.skills[player] for player in players])[0]

    def _deal(self, players: Sequence[Player], cards: int) -> list[int]:
        out = self._winner(players)
        return [0 if player == out else self._points_left(player, cards) for player in players]

    def _points_left(self, player: Player, cards: int) -> int:
        has_laid_down = self.random.random() < self.skills[player] * 0.7
        held = self.random.randint(1, 3) if has_laid_down else cards
        return sum(self.random.choices([*range(2, 11), 10, 10, 15], k=held))
