"""Each tribute is checked against the bare places, counted here in the plainest way."""

from datetime import date
from itertools import groupby, pairwise

from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from games.seasons.ceremony.tributes import Deed, Tribute, tributes, worth_telling
from games.seasons.ceremony.wording import answer
from games.seasons.formula import Formula, PlayedGame
from tests.seasons.support import YEAR


@st.composite
def years(draw):
    people = range(1, draw(st.integers(1, 20)) + 1)
    days = st.builds(date, st.just(YEAR), st.integers(1, 12), st.integers(1, 2))
    games = []
    for number, day in enumerate(sorted(draw(st.lists(days, min_size=1, max_size=14)))):
        totals = draw(st.dictionaries(st.sampled_from(people), st.integers(0, 3), min_size=1, max_size=6))
        seats = [(who, 1 + sum(other > own for other in totals.values()), own) for who, own in totals.items()]
        kind, year_only = draw(st.sampled_from(["athlete", "kort-og-lang"])), draw(st.integers(0, 20)) == 20
        games.append(PlayedGame(number, kind, day, year_only, False, False, False, "", seats))
    return games


def places(game):
    return {who: place for who, place, _total in game.seats}


def what_happened(player, tribute, games):
    """The number that the tribute should have."""
    seated = [game for game in games if player in places(game)]
    own = [game for game in seated if len(game.seats) > 1]
    ranks = [places(game) for game in own]
    wins = [each[player] == 1 for each in ranks]
    dated = [game.day for game in own if not game.year_only]
    together = [each for each in ranks if tribute.others and tribute.others[0] in each]
    match tribute.deed:
        case Deed.PLAYED | Deed.DEBUT:
            return len(seated)
        case Deed.UPSETS:
            ahead = sum(each[player] < each[tribute.others[0]] for each in together)
            assert ahead < sum(each[player] > each[tribute.others[0]] for each in together)
            return ahead
        case Deed.STREAK:
            return max(len(list(run)) for won, run in groupby(wins) if won)
        case Deed.WINS:
            return sum(wins)
        case Deed.BOUNCES:
            return sum(1 < one[player] == max(one.values()) and then[player] == 1 for one, then in pairwise(ranks))
        case Deed.MEDALS:
            return sum(
                total for game in own for who, _, total in game.seats if who == player and game.kind == "athlete"
            )
        case Deed.SECONDS:
            return sum(each[player] == 2 < max(each.values()) for each in ranks)
        case Deed.MARATHON:
            return dated.count(tribute.game.day)
        case Deed.MONTHS:
            return len({day.month for day in dated})
        case Deed.COMPANY:
            return len(set().union(*ranks)) - 1
        case Deed.PARTNER:
            return len(together)
        case Deed.JOINED:
            return int(tribute.game in own and {player, *tribute.others} == set(places(tribute.game)))


@given(years())
@settings(max_examples=60, deadline=None, derandomize=True)
def test_everyone_who_played_gets_a_tribute_and_all_that_could_be_said_is_true(games):
    everyone = [who for game in games for who in places(game)]
    chosen = tributes(games, {who: everyone.count(who) for who in everyone}, newcomers={1})
    assert set(chosen) == set(everyone)
    outcomes = Formula().outcomes(games, {})
    for player, tribute in chosen.items():
        for each in (tribute, *worth_telling(player, outcomes.get(player, []))):
            assert 0 < each.count == what_happened(player, each, games), each
            assert player not in each.others


def test_every_tribute_can_be_said_in_every_language():
    game = PlayedGame(1, "athlete", date(YEAR, 5, 17), False, False, False, False, "", [])
    said = set()
    for language in ("en", "nb", "sv"):
        with translation.override(language):
            for deed in Deed:
                one, many = (answer(Tribute(deed, count, (1,), game), {1: Player(name="Åse")}) for count in (1, 7))
                assert "%" not in one + many
                assert "7" in many.replace("17", "") or deed is Deed.JOINED
                said.add(many)
    assert len(said) == 3 * len(Deed)
