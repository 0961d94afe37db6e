"""The rule sets that a family can choose among, and what to call the rules of a game."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Min
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Family
from config.runtime.refusal import Refused
from games import catalog
from games.ledger.house_rules import for_all_seats
from games.ledger.models import Game
from games.ledger.rule_sets.models import RuleSet
from games.rules.reading import Json

STANDARD = "standard"


class NamedRules(NamedTuple):
    key: str  # what forms and addresses call it
    name: str
    options: Json
    own: RuleSet | None = None


class RuleSets:
    """Those of one game, as a family has them. Without a family, those that come with the site."""

    def __init__(self, family: Family | None, kind: str) -> None:
        self.family, self.kind, self.scoring = family, kind, catalog.scoring(kind)

    @cached_property
    def _stored(self) -> list[RuleSet]:
        has_any = self.family and self.scoring.rule_set_form
        return list(RuleSet.objects.filter(family=self.family, kind=self.kind).order_by("pk")) if has_any else []

    @cached_property
    def own(self) -> list[NamedRules]:
        return [NamedRules(str(one.pk), one.name, one.options, one) for one in self._stored if not one.ended_on]

    @cached_property
    def ready(self) -> list[NamedRules]:
        relatives = (NamedRules(key, str(name), options) for key, (name, options) in self.scoring.ready_sets.items())
        return [NamedRules(STANDARD, _("Standard rules"), {}), *relatives]

    @property
    def offered(self) -> list[NamedRules]:
        return self.own + self.ready

    @property
    def usual(self) -> Json:
        """What the family's new games begin with."""
        return dict(self.family.house_rules.get(self.kind, {})) if self.family else {}

    def find(self, key: str) -> NamedRules | None:
        return next((each for each in self.offered if each.key == key), None)

    def chosen(self, key: str) -> NamedRules:
        if found := self.find(key):
            return found
        raise Refused(_("That rule set is gone. Choose another."))

    def choices(self, options: Json) -> list[NamedRules]:
        """First these rules as they stand, with an empty key, and then the others."""
        current = NamedRules("", self.name_of(options), options)
        return [current, *(each for each in self.offered if each.name != current.name)]

    def are_same(self, one: Json, other: Json) -> bool:
        players = self.scoring.players
        return all(self._settled(one, count) == self._settled(other, count) for count in (players[0], players[-1]))

    def name_of(self, options: Json, players: int = 0) -> str:
        """The nearest set, and what was changed in it for the occasion: `Shanghai · Decks: 4`."""
        nearest, told = self.nearest(options, players)
        return " · ".join(told if told and nearest.key == STANDARD else [nearest.name, *told])

    def nearest(self, options: Json, players: int = 0) -> tuple[NamedRules, list[str]]:
        """The set that the rules differ least from, and the differences in words."""
        players = max(players, self.scoring.players[0])
        rules, near = self._settled(options, players), []
        for each in [*self.offered, *self._earlier()]:
            theirs = self._settled(each.options, players)
            told = [self._told(name, rules.get(name)) for name in rules | theirs if rules.get(name) != theirs.get(name)]
            if all(told):
                near.append((each, told))
        return min(near, key=lambda found: len(found[1]), default=(NamedRules("", _("Own rules"), options), []))

    def names_of_rulesets(self, rulesets: Iterable[str]) -> dict[str, str]:
        """For each `Game.ruleset`, the name of the rules in the first game that has it."""
        games = Game.objects.filter(family=self.family, kind=self.kind, ruleset__in=[key for key in rulesets if key])
        firsts = list(games.values("ruleset").annotate(first=Min("pk")).values_list("first", flat=True))
        names, uses = {"": self.name_of({})}, Counter[str]()
        for game in Game.objects.filter(pk__in=firsts).annotate(players=Count("participants")).order_by("pk"):
            name = self.name_of(game.options, game.players)
            uses[name] += 1
            names[game.ruleset] = name if uses[name] == 1 else f"{name} ({uses[name]})"
        return names

    def _earlier(self) -> list[NamedRules]:
        until = _("%(name)s (until %(day)s)")
        return [
            NamedRules("", until % {"name": one.name, "day": date_format(one.ended_on)}, one.options)
            for one in reversed(self._stored)
            if one.ended_on
        ]

    def _told(self, name: str, value: Any) -> str:
        """Empty for a rule that only another set can change."""
        field = self.scoring.rules_form.base_fields.get(name)
        return f"{field.label}: {_in_words(value)}" if field else self.scoring.describe_rule(name, str(value))

    def _settled(self, options: Json, players: int) -> Json:
        return self.scoring.house_rules(players, for_all_seats(options))


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return "–" if value is None else str(value)
