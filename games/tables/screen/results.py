"""The score sheet, and the summary between rounds and at the end."""

from typing import NamedTuple

from games.ledger.kinds import Kind
from games.ledger.scoring import rank
from games.rules.cards import Cards
from games.rules.kort_og_lang.cards import POINTS, RANK
from games.rules.registry import GAMES
from games.tables.models import Stage
from games.tables.screen.facts import ScreenFacts
from games.tables.screen.parts import Part, part
from games.tables.storage.setup import Occupant


class Standing(NamedTuple):
    who: Occupant
    place: int | None  # an abandoned game gives none
    total: int
    last_round: int | None = None
    hand: Cards = ()
    costs: str = ""


def sheet(scene: ScreenFacts) -> Part:
    view = scene.view
    return part(
        "parts/sheet",
        occupants=scene.occupants,
        scores=view.scores,
        totals=view.totals,
        rounds=getattr(view.options, "rounds", ()),
    )


def summary(scene: ScreenFacts) -> Part:
    view = scene.view
    is_abandoned = scene.stage == Stage.ABANDONED
    places = rank([None if is_abandoned else each for each in view.totals], lowest_wins=GAMES[scene.kind].lowest_wins)
    standings = [Standing(*each) for each in zip(scene.occupants, places, view.totals, strict=True)]
    if scene.kind == Kind.KORT_OG_LANG and view.phase in ("deal", "over"):
        standings = [_with_hand(scene, standing) for standing in standings]
    return part(
        "parts/summary",
        standings=tuple(sorted(standings, key=lambda standing: standing.place or 0)),
        winners=tuple(each.who for each in standings if each.place == 1 and scene.stage == Stage.FINISHED),
        is_athlete=scene.kind == Kind.ATHLETE,
        is_short=scene.stage == Stage.FINISHED and view.phase != "over",
        is_abandoned=is_abandoned,
        round=len(view.scores),
    )


def _with_hand(scene: ScreenFacts, standing: Standing) -> Standing:
    view, seat = scene.view, standing.who.number
    cost = {card: POINTS.get(card, view.options.joker_points) for card in view.known[seat]}
    hand = tuple(sorted(view.known[seat], key=lambda card: (-cost[card], -RANK.get(card, 0), card)))
    costs = " + ".join(str(cost[card]) for card in hand) if len(hand) > 1 else ""
    return standing._replace(last_round=view.scores[-1][seat], hand=hand, costs=costs)
