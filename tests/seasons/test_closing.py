import pytest
from django.core.exceptions import ValidationError

from games.ledger.services import corrections
from games.ledger.services.hidden import erase_family
from games.seasons import services
from games.seasons.models import Season
from games.seasons.queries import attention, tables
from games.seasons.queries.hall import hall_of_fame
from tests.seasons.support import YEAR, play, standings


def changes(household):
    return [(drift.touches_title, drift.leaders) for _, drift in attention.changed_since_closing([household.family])]


def test_a_later_correction_is_reported_and_changes_nothing_until_the_season_is_reopened(berg):
    game = play(berg, {berg.adult: 0, berg.child: 9})
    services.ensure_seasons([berg.family])
    assert [season.year for season in attention.due_to_close([berg.family])] == [YEAR]
    season = services.close_season(berg.family, YEAR)
    assert (attention.due_to_close([berg.family]), changes(berg)) == ([], [])

    corrections.enter_totals(game, [10, 9], by=berg.adult, reason="Misread")
    assert standings(berg)[0] == standings(berg, kind="kort-og-lang")[0] == (1, "Kari", 1)
    assert tables.champions(season) == [berg.adult]
    assert changes(berg) == [(True, [berg.child])]

    services.reopen_season(season)
    assert hall_of_fame(berg.family).holders == []
    assert tables.champions(services.close_season(berg.family, YEAR)) == [berg.child]


def test_a_kept_result_is_reported_again_after_the_next_change(berg):
    play(berg, {berg.adult: 0, berg.child: 9})
    season = services.close_season(berg.family, YEAR)
    play(berg, {berg.adult: 0, berg.child: 9})
    assert changes(berg) == [(False, [berg.adult])]
    services.keep_result(season)
    assert changes(berg) == []
    play(berg, {berg.adult: 0, berg.child: 9})
    assert changes(berg) == [(False, [berg.adult])]


def test_a_shared_first_place_crowns_both_and_only_once(berg):
    play(berg, {berg.adult: 0, berg.grandma: 0, berg.child: 9})
    assert set(tables.champions(services.close_season(berg.family, YEAR))) == {berg.adult, berg.grandma}
    with pytest.raises(ValidationError, match="already closed"):
        services.close_season(berg.family, YEAR)
    with pytest.raises(ValidationError, match="nobody to crown"):
        services.close_season(berg.family, YEAR - 1)


def test_an_old_champion_needs_no_games(berg, lund):
    services.enter_champions(berg.family, 1987, [], new_name="ÅSE")
    services.enter_champions(berg.family, 1988, [berg.grandma], new_name="Oldefar")
    holders = [(player.name, years) for player, years in hall_of_fame(berg.family).holders]
    assert (holders, changes(berg)) == ([("Åse", [1987, 1988]), ("Oldefar", [1988])], [])
    with pytest.raises(ValidationError, match="among the family"):
        services.enter_champions(berg.family, 1989, [lund.adult])
    with pytest.raises(ValidationError, match="is over"):
        services.enter_champions(berg.family, tables.this_year(berg.family), [berg.adult])


def test_erasing_a_family_takes_its_titles(berg):
    play(berg, {berg.adult: 0, berg.child: 9})
    services.stored_season(berg.family, YEAR).bonuses.create(player=berg.child, amount=1, reason="Baked")
    services.close_season(berg.family, YEAR)
    erase_family(berg.family)
    assert not Season.objects.exists()
