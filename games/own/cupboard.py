"""The families' own games, as the catalog sees them."""

from collections.abc import Iterable

from accounts.models import Family
from games.catalog import GameType
from games.definition import Definition
from games.own import services
from games.own.importing import OwnImporting
from games.own.models import OwnGame
from games.own.scoring import scoring_for


class StoredGames:
    def game_type(self, kind: str, definition: Definition) -> GameType:
        return GameType(kind, definition.name, scoring_for(definition), OwnImporting(definition), own=definition)

    def find(self, kinds: Iterable[str]) -> list[GameType]:
        return [self.game_type(own.kind, own.definition) for own in OwnGame.objects.filter(kind__in=kinds)]

    def of(self, family_id: int) -> list[GameType]:
        return [self.game_type(row.kind, row.definition) for row in OwnGame.objects.filter(family_id=family_id)]

    def add(self, family: Family, definition: Definition) -> GameType:
        return self.game_type(services.add_game(family, definition).kind, definition)
