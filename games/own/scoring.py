"""A family's own game in the ledger: round by round if totals decide it, and otherwise as a line of places."""

from dataclasses import replace

from games.definition import Definition, Wins, read_rules
from games.ledger.scoring_side import Scoring
from games.rules.reading import Json, Node


class OwnScoring(Scoring):
    players = range(2, 17)

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.lowest_wins = definition.wins != Wins.HIGHEST
        self.by_places = not definition.has_totals

    def under(self, options: Json) -> Scoring:
        rules = self.house_rules(self.players[0], options)
        return self if rules == self.definition.rules else scoring_for(replace(self.definition, **rules))

    def house_rules(self, players: int, options: Json) -> Json:
        node = Node(options, "options")
        node.only(self.definition.rules)
        return read_rules(node, self.definition.rules)

    def rounds(self, options: Json) -> range:
        return range(1, options["rounds"] + 1)

    def round_name(self, options: Json, number: int) -> str:
        """A game that was played with more or fewer rounds than there are names has only numbers."""
        names = self.definition.round_names
        return names[number - 1] if number <= len(names) == options.get("rounds", len(names)) else ""

    def target(self, options: Json) -> int | None:
        return options["target"] or None


def scoring_for(definition: Definition) -> Scoring:
    return OwnScoring(definition)
