"""A family's own game in the ledger: round by round if totals decide it, and otherwise as a line of places."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Family, Player
from games.definition import HIGHEST_TARGET, MOST_ROUNDS, Definition, Wins, read_rules
from games.ledger.forms.corrections import ScoresForm
from games.ledger.forms.pad import EntryForm
from games.ledger.models import Score
from games.ledger.queries.players import PLAY_ORDER, placings, streaks
from games.ledger.queries.records import COMEBACK, HIGHEST, LOWEST, MARGIN, WORST_ROUND, PlayerRecord
from games.ledger.score_sheet import Line, Row, ScoreSheet
from games.ledger.scoring_side import Scoring
from games.own.places import LOST, WON, LoserForm, LoserPad, LoserScoresForm, PlaceForm, PlacesPad
from games.own.totals import TotalsPad
from games.own.wording import describe_rule
from games.rules.reading import Json, Node


class OwnScoring(Scoring):
    players = range(2, 17)

    def __init__(self, definition: Definition) -> None:
        self.definition = definition

    def under(self, options: Json) -> Scoring:
        rules = self.house_rules(self.players[0], options)
        return self if rules == self.definition.rules else scoring_for(replace(self.definition, **rules))

    def house_rules(self, players: int, options: Json) -> Json:
        node = Node(options, "options")
        node.only(self.definition.rules)
        return read_rules(node, self.definition.rules)

    def describe_rule(self, name: str, value: str) -> str:
        return describe_rule(name, value)


class NamedRoundsForm(ScoresForm):
    def round_lines(self) -> dict[Line, str]:
        return {row.number: row.name or str(row.label) for row in self.sheet.rows}


class ByTotals(OwnScoring):
    pad_class = TotalsPad
    scores_form = NamedRoundsForm
    below_zero = True

    def rounds(self, options: Json) -> range:
        return range(1, options["rounds"] + 1)

    def round_name(self, options: Json, number: int) -> str:
        """A game that was played with more or fewer rounds than there are names has only numbers."""
        names = self.definition.round_names
        return names[number - 1] if number <= len(names) == options.get("rounds", len(names)) else ""

    def round_title(self, row: Row) -> str:
        return row.name or super().round_title(row)

    def target(self, options: Json) -> int | None:
        return options["target"] or None

    def highest_total(self, options: Json) -> int:
        return 2 * HIGHEST_TARGET

    def open_rounds(self, sheet: ScoreSheet) -> range:
        return super().open_rounds(sheet)[:MOST_ROUNDS]


class HighestTotal(ByTotals):
    records = (HIGHEST, COMEBACK, MARGIN)


class LowestTotal(ByTotals):
    lowest_wins = True
    records = (LOWEST, WORST_ROUND, COMEBACK, MARGIN)


class PlacesOnly(OwnScoring):
    lowest_wins = True
    by_places = True
    pad_class = PlacesPad
    entry_form: type[EntryForm] = PlaceForm
    sheet_template = "own/sheet.html"
    paper_sheet = "own/paper_sheet.html"
    result_heading = _("Final place")
    records = ()

    def open_rounds(self, sheet: ScoreSheet) -> range:
        return range(0)

    def result_field(self, options: Json, label: str, initial: int | None) -> forms.Field:
        return forms.IntegerField(label=label, min_value=1, max_value=self.players[-1], initial=initial)

    def totals_help(self) -> str:
        return str(_("Each player's place, with 1 for the winner. Players may share a place."))

    def player_records(self, family: Family, kind: str) -> list[PlayerRecord]:
        wins = self._wins(family, kind).items()
        return [
            PlayerRecord(_("Most wins"), "crown", {player: sum(won) for player, won in wins}),
            PlayerRecord(_("Longest winning streak"), "star", {player: streaks(won)[1] for player, won in wins}),
        ]

    @staticmethod
    def _wins(family: Family, kind: str) -> dict[Player, list[bool]]:
        """Whether each player won each of their games, in the order played."""
        players, wins = family.players.in_bulk(), defaultdict(list)
        seats = placings().filter(game__family=family, game__kind=kind, player__isnull=False).order_by(*PLAY_ORDER)
        for player, place in seats.values_list("player", "place"):
            wins[players[player]].append(place == 1)
        return wins


class OneLoser(PlacesOnly):
    """Everyone else shares the first place."""

    pad_class = LoserPad
    entry_form = LoserForm
    scores_form = LoserScoresForm
    result_heading = _("Loser")
    last_place = _("Lost")

    def result_field(self, options: Json, label: str, initial: int | None) -> forms.Field:
        choices = [(WON, _("Did not lose")), (LOST, _("Lost"))]
        return forms.TypedChoiceField(label=label, coerce=int, choices=choices, initial=min(initial or WON, LOST))

    def totals_help(self) -> str:
        return str(_("Who lost?"))

    def about_totals(self, options: Json, totals: list[int]) -> str:
        return "" if totals.count(LOST) == 1 else str(_("This game has one loser. Save again if this is right."))

    def describe_changes(self, scores: Sequence[Score]) -> Iterator[tuple[str, object, object]]:
        if scores:
            old = [str(s.participant) for s in scores if s.supersedes and (s.supersedes.value or WON) > WON]
            new = [str(s.participant) for s in scores if (s.value or WON) > WON]
            yield str(self.result_heading), ", ".join(old) or _("Nobody"), ", ".join(new) or _("Nobody")

    def player_records(self, family: Family, kind: str) -> list[PlayerRecord]:
        wins = self._wins(family, kind).items()
        return [
            PlayerRecord(_("Longest run without losing"), "star", {player: streaks(won)[1] for player, won in wins}),
            PlayerRecord(_("Lost most often"), "smile", {player: won.count(False) for player, won in wins}),
        ]


SIDES = {Wins.HIGHEST: HighestTotal, Wins.LOWEST: LowestTotal, Wins.PLACES: PlacesOnly, Wins.LOSER: OneLoser}


def scoring_for(definition: Definition) -> Scoring:
    return SIDES[Wins(definition.wins)](definition)
