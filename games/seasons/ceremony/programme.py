"""The order of a ceremony: one moment for each who played, and then the podium.

Nobody gets more than that. Whatever else they won is named in one of the two, so that the best player does not take
the evening.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.ledger.models import Participant
from games.ledger.queries import finished_games
from games.seasons.ceremony.tributes import Tribute, tributes
from games.seasons.ceremony.wording import AWARD_QUESTIONS, DEEDS, answer
from games.seasons.models import Season
from games.seasons.queries import tables
from games.seasons.queries.awards import distinctions, prizes
from games.seasons.queries.crowns import CROWNS, JUNIOR
from games.seasons.queries.games import until_ledger_changes
from games.seasons.queries.past import played_games_at
from games.seasons.templatetags.seasons import in_words

SAYS_NOTHING_OF_THE_TITLE = (*CROWNS, "games")
UNKIND = "runner-up"  # between two players it goes to the loser


@dataclass(frozen=True)
class Scene:
    """A question, and the answer that the next step reveals."""

    icon: str
    title: str
    question: str
    players: list[Player]
    answer: str
    also: list[str] = field(default_factory=list)  # their other awards
    place: int | None = None


@dataclass(frozen=True)
class Programme:
    """Step 0 is the opening, each scene takes two steps, and the last step is the finale."""

    scenes: list[Scene]
    everyone: list[Player]
    games: int

    @property
    def last_step(self) -> int:
        return 2 * len(self.scenes) + 1

    def scene_at(self, step: int) -> Scene | None:
        return self.scenes[(step - 1) // 2] if 0 < step < self.last_step else None

    def reveals_at(self, step: int) -> Scene | None:
        return None if step % 2 else self.scene_at(step)


class Year(NamedTuple):
    """It holds no names or roles, which change without the ledger changing."""

    games: int
    tributes: dict[int, Tribute]  # for everyone who played


def programme(season: Season, moment: datetime) -> Programme:
    """From the score book as it stood at that moment, so that a game which ends during the show moves nothing."""
    year = until_ledger_changes(season.family, ("ceremony", season.year, moment), lambda: _year(season, moment))
    players, champions = season.family.players.in_bulk(), tables.champions(season)
    played = [players[pk] for pk in sorted(year.tributes)]
    guests, own = [each for each in played if each.is_guest], [each for each in played if not each.is_guest]

    awards = _awards(season)
    presented = _presented(awards, champions)
    awarded = {player for scene in presented.values() for player in scene.players}
    praised = [_praise(player, year.tributes[player.pk], players) for player in own if player not in awarded]
    personal = [_with_other_awards(scene, awards, presented, champions) for scene in (*praised, *presented.values())]
    *runners_up, winners = _podium(season, champions)
    won = [scene.title for feat, scene in awards.items() if _hold(champions, scene) and feat not in CROWNS]
    scenes = [*_thanks(guests), *personal, *runners_up, replace(winners, also=won)]
    return Programme(_fairly(scenes), list(dict.fromkeys([*champions, *own])), year.games)


def _year(season: Season, moment: datetime) -> Year:
    games = played_games_at(moment, season.family, season.year)
    seats = Participant.objects.filter(game__in=finished_games(season.family), player__isnull=False).order_by()
    unplaced = seats.filter(game__played_on__year=season.year, place=None).values_list("game", "player")
    known = {game.id for game in games}
    seated = Counter(player for game in games for player, _place, _total in game.seats if player)
    seated.update(player for game, player in unplaced if game in known)  # who left before the end has still played
    earlier = seats.filter(Q(game__played_on__year__lt=season.year) | Q(game__played_on=None))
    old_hands = set(earlier.values_list("player", flat=True).distinct())
    newcomers = seated.keys() - old_hands if old_hands else set()  # in a family's first year, nobody is the new one
    return Year(len(games), tributes(games, seated, newcomers))


def _awards(season: Season) -> dict[str, Scene]:
    """The season's frozen awards by their keys, the two crowns first."""
    holders, counts = defaultdict(list), {}
    for share in distinctions(season):
        holders[share.feat].append(share.player)
        counts[share.feat] = share.count
    return {
        feat: Scene(
            prize.icon,
            prize.name,
            str(AWARD_QUESTIONS.get(feat, AWARD_QUESTIONS["wins"])),
            list(dict.fromkeys(holders[feat])),
            # The junior's place would give the podium away.
            _("The best placed of the young players.") if feat == JUNIOR else prize.unit % {"count": counts[feat]},
        )
        for feat, prize in prizes().items()
        if feat in holders and feat != UNKIND
    }


def _presented(awards: dict[str, Scene], champions: Sequence[Player]) -> dict[str, Scene]:
    """The awards that get a scene, the grandest last: those whose holders have had none.

    A lesser award that is shared gets none, since a moment of one's own is worth more.
    """
    found, taken = {}, set[Player]()
    for feat, scene in awards.items():
        is_telling = feat not in SAYS_NOTHING_OF_THE_TITLE and not set(champions).isdisjoint(scene.players)
        if taken.isdisjoint(scene.players) and (feat in CROWNS or len(scene.players) == 1) and not is_telling:
            found[feat] = scene
            taken.update(scene.players)
    return dict(reversed(found.items()))


def _with_other_awards(
    scene: Scene, awards: dict[str, Scene], presented: dict[str, Scene], champions: Sequence[Player]
) -> Scene:
    """A champion's lesser awards wait for the crowning."""
    feats = awards if set(champions).isdisjoint(scene.players) else CROWNS
    others = [awards[feat] for feat in feats if feat in awards and feat not in presented]
    return replace(scene, also=[award.title for award in others if _hold(scene.players, award)])


def _hold(players: Sequence[Player], award: Scene) -> bool:
    return set(players) <= set(award.players)


def _praise(player: Player, tribute: Tribute, players: dict[int, Player]) -> Scene:
    words = DEEDS[tribute.deed]
    return Scene(words.icon, str(words.title), str(words.question), [player], answer(tribute, players))


def _thanks(guests: list[Player]) -> Iterator[Scene]:
    if guests:
        question, thanks = _("Who came to visit, and sat down to play?"), _("Thank you for playing with us!")
        yield Scene("home", _("The year's guests"), question, guests, thanks)


def _podium(season: Season, champions: list[Player]) -> list[Scene]:
    """From the third place up. A remembered champion has no table behind them."""
    rows = [] if season.crowned_by_hand else tables.table(season)
    titles = {
        3: (_("Third place"), _("Who takes the bronze?")),
        2: (_("Second place"), _("Who takes the silver?")),
    }
    scores = {row.place: in_words(row.score, season.rank_by) for row in rows if row.score > 0}
    scenes = []
    for place, (title, question) in titles.items():
        sharing = dict.fromkeys(row.player for row in rows if row.place == place and row.player not in champions)
        if sharing:
            scenes.append(Scene("medal", title, question, list(sharing), scores.get(place, ""), place=place))
    title, question = f"{_('Athlete of the year')} {season.year}", _("And the athlete of the year is…")
    return [*scenes, Scene("trophy", title, question, champions, scores.get(1, ""), place=1)]


def _fairly(scenes: list[Scene]) -> list[Scene]:
    """In a show of three scenes, the champion's two would be most of it. They then become one."""
    *earlier, crowning = scenes
    own = [scene for scene in earlier if scene.players == crowning.players]
    if len(scenes) != 3 or len(own) != 1:
        return scenes
    earlier.remove(own[0])
    return [*earlier, replace(crowning, also=list(dict.fromkeys([own[0].title, *own[0].also, *crowning.also])))]
