import pytest

from accounts.models import Change, Event, Player, Role
from accounts.services import players, users
from games.ledger.queries import revision
from games.ledger.sheets.models import Import
from games.people.merging import merge
from games.seasons.queries.tables import counted_table, season_of
from games.seasons.services import close_season
from games.tables.models import Seat, Stage, Table
from games.tournaments.models import Entrant, Tournament
from tests.accounts.helpers import actor_at, also_in, url
from tests.people.games import play, results
from tests.support.households import client_for


@pytest.fixture
def twin(berg):
    """Åse, as an old score sheet called her."""
    return players.add_player(berg.family, "Mormor")


def test_every_score_and_title_follows_as_the_preview_said(berg, twin):
    play(twin, berg.child, by=twin, year=2020)
    play(twin, berg.adult)
    play(berg.grandma, berg.adult)
    close_season(berg.family, 2020)
    assert len(counted_table(season_of(berg.family, 2024))) == 3
    before, revised, phone = results(), revision(berg.family.pk), client_for(berg.adult)

    preview = phone.get(url("people:merge_preview", berg.grandma, twin)).context
    assert [preview[side].games for side in ("keep", "drop", "merged")] == [1, 2, 3]
    assert revision(berg.family.pk) == revised
    phone.post(url("people:merge_preview", berg.grandma, twin))

    assert results() == before
    assert (berg.grandma.participations.count(), berg.grandma.titles.count()) == (3, 1)
    first = counted_table(season_of(berg.family, 2024))[0]
    assert (first.player, first.wins) == (berg.grandma, 2)
    assert not Player.objects.filter(pk=twin.pk).exists()
    assert Event.objects.values_list("change", "former_name", "by").get() == (Change.MERGED, "Mormor", berg.adult.pk)


def test_an_import_remembers_the_merged_player(berg, twin):
    past = Import.objects.create(family=berg.family, matches={"mormor": twin.pk, "ola": berg.child.pk})
    merge(berg.grandma, twin, by=berg.adult)
    past.refresh_from_db()
    assert past.matches == {"mormor": berg.grandma.pk, "ola": berg.child.pk}


def same_game(keep, drop):
    play(keep, drop)
    return "same game"


def same_tournament(keep, drop):
    tournament = Tournament.objects.create(family=keep.family, name="Easter")
    Entrant.objects.bulk_create(Entrant(tournament=tournament, player=player) for player in (keep, drop))
    return "same tournament"


def at_a_table(keep, drop):
    Seat.objects.create(table=Table.objects.create(family=keep.family, stage=Stage.PLAYING), number=0, player=drop)
    return "at a table"


def two_accounts(keep, drop):
    users.give_sign_in(drop, "mormor", "a password of her own")
    return "each have an account"


@pytest.mark.parametrize("arrange", [same_game, same_tournament, at_a_table, two_accounts])
def test_two_who_cannot_be_one_are_not_merged(berg, twin, arrange):
    reason = arrange(berg.grandma, twin)
    assert reason in client_for(berg.adult).post(url("people:merge_preview", berg.grandma, twin)).text
    assert berg.family.players.count() == 4


def test_players_of_two_families_are_not_merged_even_by_an_adult_of_both(berg, lund, twin):
    also_in(lund, berg.adult, Role.ADULT)
    phone = client_for(berg.adult)
    assert phone.post(url("people:merge_preview", twin, lund.child)).status_code == 404
    assert phone.post(url("people:merge_preview", twin, twin)).context["obstacle"]


def test_an_account_keeps_its_role_whichever_name_stays(berg, twin):
    merge(twin, berg.grandma, by=berg.adult)
    actor = actor_at(client_for(berg.grandma))
    assert (actor.player, actor.is_adult, actor.player.birth_date.year) == (twin, True, 1950)


def test_an_adult_merges_their_own_player_away(berg, twin):
    phone = client_for(berg.adult)
    phone.post(url("people:merge_preview", twin, berg.adult))
    assert (actor_at(phone).player, Event.objects.get().by) == (twin, twin)


def test_a_merge_never_lets_a_guest_into_the_family(berg, lund, twin):
    merged = merge(also_in(berg, lund.child, Role.GUEST), twin, by=berg.adult)
    assert (merged.user, merged.role, lund.child.user.players.count()) == (None, Role.CHILD, 1)


def test_renaming_and_leaving_change_no_result(berg):
    play(berg.grandma, berg.child)
    before, phone = results(), client_for(berg.adult)
    phone.post(url("edit_player", berg.grandma), {"name": "Mormor", "avatar": "owl", "colour": "teal"})
    phone.post(url("remove_player", berg.grandma))
    assert results() == before
    assert counted_table(season_of(berg.family, 2024))[0].player.name == "Mormor"
