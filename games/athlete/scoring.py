"""The medal game in the ledger. Each medal is a round, in which its winner scores 1 and the others 0."""

from django.utils.translation import gettext_lazy as _

from games.ledger.house_rules import HouseRulesForm, Preset, number_choice
from games.ledger.scoring_side import Scoring
from games.rules.athlete import ATHLETE
from games.rules.reading import Json

# The turns are halfway between those of `easy` and `normal` computer players. The seconds guess at a family's pace.
TURNS_A_MEDAL = 10.5  # for each medal needed to win, however many play
SECONDS_A_MEDAL_TURN = 35


class AthleteRulesForm(HouseRulesForm):
    medals = number_choice(_("Medals to win"), range(1, 6))


class AthleteScoring(Scoring):
    players = ATHLETE.players
    lowest_wins = ATHLETE.lowest_wins
    round_heading = _("Medal")
    out_score = 1
    counts_medals = True
    paper_sheet = "athlete/paper_sheet.html"
    rules_form = AthleteRulesForm
    presets = (
        Preset(_("One medal"), {"medals": 1}),
        Preset(_("Three medals"), {"medals": 3}),
        Preset(_("Full game"), {"medals": 5}),
    )

    def house_rules(self, players: int, options: Json) -> Json:
        return ATHLETE.house_rules(players, options)

    def target(self, options: Json) -> int:
        return int(options["medals"])

    highest_total = target

    def totals_help(self) -> str:
        return str(_("Each player's medals. The most medals win."))

    def likely_seconds(self, options: Json, players: int) -> float:
        return self.target(options) * TURNS_A_MEDAL * SECONDS_A_MEDAL_TURN
