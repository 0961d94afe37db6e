"""Something true and kind about each player's year. Plain Python: players are ids.

No tribute claims that nobody else did as well, and none speaks of losing, so any of them suits anyone it is true of.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from games.ledger.queries.players import streaks
from games.seasons.formula import Formula, Outcome, PlayedGame


class Deed(Enum):
    """The most flattering first."""

    DEBUT = "played their first game"
    UPSETS = "finished ahead of someone who is more often ahead of them"
    STREAK = "won games in a row"
    WINS = "won games"
    BOUNCES = "won the game after one in which they came last"
    MEDALS = "won medals"
    SECONDS = "came second, and not last"
    MARATHON = "played several games in one day"
    MONTHS = "played in many of the months"
    COMPANY = "played with many people"
    PARTNER = "played often with one person"
    JOINED = "joined others for a game"
    PLAYED = "played at all"


LEAST = {Deed.STREAK: 2, Deed.MARATHON: 3, Deed.MONTHS: 4, Deed.COMPANY: 4, Deed.PARTNER: 3}  # worth telling; else 1
PLAIN = Deed.JOINED, Deed.PLAYED  # for whoever has nothing else


@dataclass(frozen=True)
class Tribute:
    deed: Deed
    count: int
    others: tuple[int, ...] = ()  # the people whom it names
    game: PlayedGame | None = None  # the game that it names


def tributes(
    games: Sequence[PlayedGame], seated: Mapping[int, int], newcomers: Collection[int] = ()
) -> dict[int, Tribute]:
    """One for each of `seated`, who sat down to so many games. They differ as far as the games allow."""
    outcomes = Formula().outcomes(games, {})
    choices = {
        player: [
            *([Tribute(Deed.DEBUT, count)] if player in newcomers else []),
            *worth_telling(player, outcomes.get(player, [])),
            Tribute(Deed.PLAYED, count),
        ]
        for player, count in seated.items()
    }
    given: Counter[Deed] = Counter()
    chosen = {}
    for player in sorted(choices, key=lambda player: (len(choices[player]), player)):  # those with least choice first
        chosen[player] = min(choices[player], key=lambda each: (each.deed in PLAIN, given[each.deed]))
        given[chosen[player].deed] += 1
    return chosen


def worth_telling(player: int, outcomes: Sequence[Outcome]) -> list[Tribute]:
    return [each for each in _deeds(player, outcomes) if each.count >= LEAST.get(each.deed, 1)] if outcomes else []


def _deeds(player: int, outcomes: Sequence[Outcome]) -> Iterator[Tribute]:
    met, ahead, behind = _meetings(player, outcomes)
    if stronger := [other for other in ahead if behind[other] > ahead[other]]:
        giant = max(stronger, key=ahead.__getitem__)
        yield Tribute(Deed.UPSETS, ahead[giant], (giant,))
    dated = [each for each in outcomes if not each.game.year_only]
    in_order = outcomes if len(dated) == len(outcomes) else []  # an old sheet may not say which game came first
    yield Tribute(Deed.STREAK, streaks([each.won for each in in_order])[1])
    yield Tribute(Deed.WINS, sum(each.won for each in outcomes))
    yield Tribute(Deed.BOUNCES, sum(_came_last(one) and following.won for one, following in pairwise(in_order)))
    yield Tribute(Deed.MEDALS, sum(each.medals for each in outcomes))
    yield Tribute(Deed.SECONDS, sum(_came_second(each) for each in outcomes))
    days = Counter(each.game.day for each in dated)
    if dated:
        busiest = max((each.game for each in dated), key=lambda game: days[game.day])
        yield Tribute(Deed.MARATHON, days[busiest.day], game=busiest)
    yield Tribute(Deed.MONTHS, len({day.month for day in days}))
    yield Tribute(Deed.COMPANY, len(met))
    for partner, count in met.most_common(1):
        yield Tribute(Deed.PARTNER, count, (partner,))
    latest = outcomes[-1].game
    if others := tuple(other for other, _place, _total in latest.seats if other and other != player):
        yield Tribute(Deed.JOINED, 1, others, latest)


def _meetings(player: int, outcomes: Sequence[Outcome]) -> tuple[Counter[int], Counter[int], Counter[int]]:
    """By opponent: how often the player met them, finished ahead of them, and finished behind them."""
    met: Counter[int] = Counter()
    ahead: Counter[int] = Counter()
    behind: Counter[int] = Counter()
    for outcome in outcomes:
        places = {other: place for other, place, _total in outcome.game.seats if other}
        own = places.pop(player)
        met.update(places.keys())
        ahead.update(other for other, place in places.items() if own < place)
        behind.update(other for other, place in places.items() if own > place)
    return met, ahead, behind


def _came_last(outcome: Outcome) -> bool:
    return not outcome.won and not outcome.beaten


def _came_second(outcome: Outcome) -> bool:
    return outcome.beaten > 0 and outcome.beaten + outcome.tied == len(outcome.game.seats) - 2
