"""A family's own game as plain values: what a form, a file or a favourite says, and what its row keeps."""

from dataclasses import asdict, dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.names import fold, tidy
from games.rules.reading import Json, Node

NAME_LENGTH = 40
MOST_ROUNDS = 200
HIGHEST_TARGET = 99_999


class Wins(models.TextChoices):
    HIGHEST = "highest", _("Highest total")
    LOWEST = "lowest", _("Lowest total")
    PLACES = "places", _("Places only")
    LOSER = "loser", _("One loser")


class Icon(models.TextChoices):
    """Each is a symbol in the site's sprite."""

    CARDS = "cards", _("Playing cards")
    DICE = "dice", _("Dice")
    SPADE = "spade", _("Spade")
    HEART = "heart", _("Heart")
    DIAMOND = "diamond", _("Diamond")
    CLUB = "club", _("Club")
    PAWN = "pawn", _("Pawn")
    TARGET = "target", _("Bullseye")
    STAR = "star", _("Star")
    CROWN = "crown", _("Crown")


def is_a_name(text: str) -> bool:
    return bool(fold(text)) and len(text) <= NAME_LENGTH and text.replace("\u200d", "").isprintable()


@dataclass(frozen=True)
class Definition:
    name: str
    wins: str = Wins.HIGHEST.value
    icon: str = Icon.CARDS.value
    rounds: int = 0  # with none, the game goes on to its `target`, or until the players stop
    round_names: tuple[str, ...] = ()  # none, or one for each round
    target: int = 0
    counts_for_year: bool = True
    retired: bool = False

    @property
    def has_totals(self) -> bool:
        return self.wins in (Wins.HIGHEST, Wins.LOWEST)

    @property
    def rules(self) -> Json:
        """Every game keeps these as its house rules, so that it stands as it was played whatever changes later."""
        return {"wins": self.wins, "rounds": self.rounds, "target": self.target}

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, node: Node) -> "Definition":
        """Raises `Malformed`."""
        rules = read_rules(node, cls("").rules)
        names = node.get("round_names", [])
        return cls(
            name=_read_name(node.get("name")),
            icon=node.get("icon", cls.icon).choice(Icon.values),
            round_names=tuple(map(_read_name, names.items(rules["rounds"] if names.value else 0))),
            counts_for_year=node.get("counts_for_year", True).boolean(),
            retired=node.get("retired", False).boolean(),
            **rules,
        )


def read_rules(node: Node, defaults: Json) -> Json:
    """`Definition.rules` from JSON. Raises `Malformed`."""
    return {
        "wins": node.get("wins", defaults["wins"]).choice(Wins.values),
        "rounds": node.get("rounds", defaults["rounds"]).integer(0, MOST_ROUNDS),
        "target": node.get("target", defaults["target"]).integer(0, HIGHEST_TARGET),
    }


def _read_name(node: Node) -> str:
    if not is_a_name(name := tidy(node.text())):
        raise node.wrong(f"a name of 1 to {NAME_LENGTH} letters")
    return name
