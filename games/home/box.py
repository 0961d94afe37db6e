"""A game as it stands on the shelf: what its box would say, and the rules inside."""

from typing import TYPE_CHECKING

from games import catalog
from games.rules.reading import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Box:
    blurb: "StrOrPromise" = ""
    picture = ""  # the cards on the lid
    emblem = ""  # the card that marks the game in a list
    rules_template = "home/rules/base.html"  # extend it, and fill its blocks
    stylesheet = ""

    def examples(self, options: Json) -> dict[str, object]:
        """For the page of these house rules. Let the rules themselves judge them, so that none teaches a mistake."""
        return {}


def shelf() -> list[catalog.GameType]:
    return [game for game in catalog.GAME_TYPES.values() if game.box]
