"""The medal game in the ledger. Each medal is a round, in which its winner scores 1 and the others 0."""

from collections.abc import Iterator, Sequence

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.athlete.pad import MedalForm, MedalPad, MedalScoresForm
from games.ledger.handicaps import Handicaps
from games.ledger.house_rules import HouseRulesForm, Preset, number_choice
from games.ledger.models import Score
from games.ledger.score_sheet import ScoreSheet
from games.ledger.scoring_side import Scoring
from games.rules.athlete import ATHLETE
from games.rules.athlete.state import MAX_FREE_PLAYS
from games.rules.reading import Json

# The turns are halfway between those of `easy` and `normal` computer players. The seconds guess at a family's pace.
TURNS_A_MEDAL = 10.5  # for each medal needed to win, however many play
SECONDS_A_MEDAL_TURN = 35


class AthleteRulesForm(HouseRulesForm):
    medals = number_choice(_("Medals to win"), range(1, 6))
    must_play = forms.BooleanField(label=_("A turn cannot end while a card fits"), required=False)

    def clean_must_play(self) -> bool | None:
        return self.cleaned_data["must_play"] or None  # left to the game


class FreePlays(Handicaps):
    most = MAX_FREE_PLAYS
    explanation = _("Each star is a free play in every turn: a card may go where it does not fit.")

    def mark(self, level: int) -> str:
        return "★" * level

    def words(self, level: int) -> str:
        return ngettext("%(count)d free play a turn", "%(count)d free plays a turn", level) % {"count": level}

    def level_to_catch_up(self, level: int, own: float, others: float) -> int:
        """One free play is worth a great deal, so it takes a wide gap in medals."""
        return level + (2 * own <= others)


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
    handicaps = FreePlays()
    pad_class = MedalPad
    entry_form = MedalForm
    scores_form = MedalScoresForm
    ends_mid_round = True
    seating_help = _("Tap them in the order they sit, clockwise from the youngest.")
    sheet_template = "athlete/sheet.html"
    average_title = _("Medals a game")
    shows_best_total = False

    def house_rules(self, players: int, options: Json) -> Json:
        return ATHLETE.house_rules(players, options)

    def target(self, options: Json) -> int:
        return int(options["medals"])

    highest_total = target

    def totals_help(self) -> str:
        return str(_("Each player's medals. The most medals win."))

    def likely_seconds(self, options: Json, players: int) -> float:
        return self.target(options) * TURNS_A_MEDAL * SECONDS_A_MEDAL_TURN

    def open_rounds(self, sheet: ScoreSheet) -> range:
        return range(0)

    def about_totals(self, options: Json, totals: list[int]) -> str:
        medals = self.target(options)
        if max(totals) == medals and totals.count(medals) == 1:
            return ""
        text = _("A whole game ends when one player has %(medals)d medals. Save again if these totals are right.")
        short = _("It is then marked as a short game.") if max(totals) < medals else ""
        return f"{text % {'medals': medals}} {short}".strip()

    def describe_changes(self, scores: Sequence[Score]) -> Iterator[tuple[str, object, object]]:
        """The ones and noughts are told as who lost and who won each medal."""
        old = {s.round.number: s.participant for s in scores if s.round and s.supersedes and s.supersedes.value}
        new = {s.round.number: s.participant for s in scores if s.round and s.value}
        for number in sorted(old | new):
            yield _("Medal %(number)d") % {"number": number}, old.get(number, _("Nobody")), new.get(number, _("Nobody"))
        yield from super().describe_changes([score for score in scores if not score.round])
