"""The two titles beside the champion's: junior athlete of the year, and the most improved player."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from django.db.models import Min

from accounts.models import Change, Event, Family, Player, Role
from games.ledger.models import Source
from games.ledger.queries.players import placings
from games.seasons.formula import Formula, Outcome, PlayedGame
from games.seasons.models import Distinction, Season
from games.seasons.queries.games import played_games
from games.seasons.queries.tables import counted_table

JUNIOR, IMPROVED = CROWNS = "junior", "improved"
OLDEST_JUNIOR = 15
JUNIOR_YEARS = 10  # without a birth date: from about six to fifteen
JUNIOR_GAMES = 5
COMPARED_GAMES = 10

# By kind of game and opponent, and then by game: 1 for finishing ahead, a half for a tie, 0 for behind.
Meetings = dict[tuple[str, int], dict[int, float]]


def juniors(family: Family, year: int, players: Iterable[Player]) -> set[int]:
    """The ids of those who were juniors in that year, however long ago it is."""
    born = {player.pk: player.birth_date for player in players}
    by_age = {pk for pk, day in born.items() if day and 0 <= year - day.year <= OLDEST_JUNIOR}
    return by_age | _children(family, year, [pk for pk, day in born.items() if not day])


def _children(family: Family, year: int, ids: list[int]) -> set[int]:
    """An import makes children of all its new names, grandparents too, so its games say nothing of anyone's age."""
    grown_since = Event.objects.filter(family=family, change=Change.MADE_ADULT, created_at__year__gt=year)
    on_site = placings().filter(player__in=ids).exclude(game__source=Source.IMPORT)
    theirs = on_site.filter(player__role=Role.CHILD) | on_site.filter(player__in=grown_since.values("player"))
    firsts = theirs.order_by().values_list("player").annotate(first=Min("game__played_on"))
    return {pk for pk, first in firsts if first and 0 <= year - first.year < JUNIOR_YEARS}


def junior_champions(season: Season) -> list[Distinction]:
    """The best placed juniors in the overall table. Their `count` is that place."""
    rows = [row for row in counted_table(season) if row.games >= JUNIOR_GAMES]
    young = juniors(season.family, season.year, [row.player for row in rows])
    places = {row.player: row.place for row in rows if row.place and row.player_id in young}
    return _crown(season, JUNIOR, places, min(places.values(), default=0))


def most_improved(season: Season, games: Iterable[PlayedGame], players: Iterable[Player]) -> list[Distinction]:
    """`games` are the year's. The `count` is how many more times in a hundred they finish ahead of an opponent."""
    unaided = Formula(count_handicaps=False)  # being given a handicap is no improvement
    now = unaided.outcomes(games, {})
    before = unaided.outcomes(played_games(season.family, year=season.year - 1), {})
    gains = {
        player: _gain(_meetings(player, before.get(player.pk, ())), _meetings(player, now.get(player.pk, ())))
        for player in players
    }
    return _crown(season, IMPROVED, gains, max(gains.values(), default=0))


def _meetings(player: Player, outcomes: Sequence[Outcome]) -> Meetings:
    found: Meetings = defaultdict(dict)
    for game in (outcome.game for outcome in outcomes):
        places = {pk: place for pk, place, _total in game.seats if pk}
        own = places.pop(player.pk)
        for opponent, place in places.items():
            found[game.kind, opponent][game.id] = 0.5 if own == place else float(own < place)
    return found


def _gain(before: Meetings, now: Meetings) -> int:
    """Like is compared with like, so that easier company or a change of game is no improvement."""
    both = sorted(before.keys() & now.keys())
    if any(len({game for pairing in both for game in year[pairing]}) < COMPARED_GAMES for year in (before, now)):
        return 0
    changes = [fmean(now[pairing].values()) - fmean(before[pairing].values()) for pairing in both]
    return round(100 * fmean(changes, [min(len(before[pairing]), len(now[pairing])) for pairing in both]))


def _crown(season: Season, feat: str, counts: Mapping[Player, int], best: int) -> list[Distinction]:
    winners = [player for player, count in counts.items() if count == best and best > 0]
    return [Distinction(season=season, feat=feat, player=player, count=best) for player in winners]
