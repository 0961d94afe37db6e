"""The games as they stand on the shelf: what the box would say."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.ledger.kinds import Kind
from games.rules.registry import GAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Box:
    kind: Kind
    picture: str
    blurb: "StrOrPromise"

    @property
    def fewest(self) -> int:
        return GAMES[self.kind].players[0]

    @property
    def most(self) -> int:
        return GAMES[self.kind].players[-1]


SHELF: dict[str, Box] = {
    box.kind: box
    for box in (
        Box(Kind.ATHLETE, "R3 Y4 B5", _("Empty your hand and win a medal. For everyone from seven years.")),
        Box(Kind.KORT_OG_LANG, "10S JK QH", _("Sets, runs and knocking on the table, in twelve rounds.")),
    )
}
