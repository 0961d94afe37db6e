import pytest

from accounts.models import Event, Role
from accounts.services import players, users
from tests.accounts.helpers import NEW_PASSWORD, actor_at, can_sign_in, url
from tests.support.households import client_for

FACE = {"avatar": "owl", "colour": "teal"}


def add(berg, **typed):
    page = client_for(berg.adult).post(url("add_player"), {"name": "Mia", "role": "child"} | typed)
    return list(page.context["form"].errors) if page.status_code == 200 else []


def test_a_name_is_enough_and_a_sign_in_is_optional(berg):
    assert add(berg) == add(berg, name="Per", role="adult", username="Per", password=NEW_PASSWORD) == []
    assert berg.family.players.get(name="Mia").user is None
    assert can_sign_in("per", NEW_PASSWORD)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": " A\u030aSE "}, "name"),
        ({"name": "\u200b"}, "name"),
        ({"name": "Bo\u202e"}, "name"),
        ({"name": "B\x07o"}, "name"),
        ({"name": "x" * 41}, "name"),
        ({"role": "guest"}, "role"),
        ({"birth_date": "2999-01-01"}, "birth_date"),
        ({"birth_date": "0019-01-01"}, "birth_date"),
        ({"username": "mia"}, "password"),
        ({"password": NEW_PASSWORD}, "username"),
        ({"username": "Ola", "password": NEW_PASSWORD}, "username"),
        ({"username": "mia berg", "password": NEW_PASSWORD}, "username"),
    ],
)
def test_a_mistake_is_pointed_out_and_adds_nobody(berg, typed, field):
    assert add(berg, **typed) == [field]
    assert berg.family.players.count() == 3


def test_a_child_changes_their_own_face_and_nobody_elses(berg):
    phone = client_for(berg.child)
    assert phone.post(url("edit_player", berg.adult), {"name": "Troll"} | FACE).status_code == 403
    assert phone.post(url("player_pin", berg.adult), {"pin": "1234"}).status_code == 403
    phone.post(url("edit_player", berg.child), {"name": "Olav 🦊", "role": "adult"} | FACE)
    player = actor_at(phone).player
    assert (player.name, player.avatar, player.role) == ("Olav 🦊", "owl", Role.CHILD)
    assert Event.objects.get().former_name == "Ola"


def test_a_child_is_made_an_adult_and_is_then_out_of_reach(berg):
    phone = client_for(berg.adult)
    phone.post(url("make_adult", berg.child))
    assert actor_at(client_for(berg.child)).is_adult
    assert phone.get(url("player_password", berg.child)).status_code == 403


def test_a_child_who_signed_in_by_code_needs_a_password_to_be_an_adult(berg):
    mia = players.add_player(berg.family, "Mia", user=users.create_nameless())
    phone = client_for(mia)
    assert "needs a password" in client_for(berg.adult).post(url("make_adult", mia), follow=True).text
    phone.post(url("password"), {"username": "mia", "password": NEW_PASSWORD})
    client_for(berg.adult).post(url("make_adult", mia))
    assert actor_at(phone).is_adult


def test_an_adult_makes_and_unmakes_an_organiser_but_not_of_a_child(berg):
    phone = client_for(berg.adult)
    for player, typed, expected in [
        (berg.grandma, {"organiser": ""}, True),
        (berg.grandma, {}, False),
        (berg.child, {"organiser": ""}, False),
    ]:
        phone.post(url("organiser", player), typed)
        player.refresh_from_db()
        assert player.is_organiser is expected


def test_someone_who_is_removed_is_out_at_once(berg):
    theirs = client_for(berg.grandma)
    client_for(berg.adult).post(url("remove_player", berg.grandma))
    assert theirs.get(url("family")).status_code == 403
    assert "in no family" in theirs.get(url("me")).text


def test_the_last_adult_who_can_sign_in_cannot_leave(berg):
    players.add_player(berg.family, "Great-grandfather", role=Role.ADULT)
    client_for(berg.grandma).post(url("leave"))
    phone = client_for(berg.adult)
    assert "last adult" in phone.post(url("leave")).text
    assert (actor_at(phone).player, actor_at(client_for(berg.grandma))) == (berg.adult, None)


def test_a_player_without_an_account_is_brought_back(berg):
    mia, phone = players.add_player(berg.family, "Mia"), client_for(berg.adult)
    phone.post(url("remove_player", mia))
    assert mia in phone.get(url("family")).context["others"]
    phone.post(url("bring_back", mia))
    assert mia in phone.get(url("family")).context["members"]


def test_the_familys_name_and_time_zone_change(berg):
    phone = client_for(berg.adult)
    assert phone.post(url("family_settings"), {"name": "Berg", "time_zone": "Mars/Olympus"}).context["form"].errors
    phone.post(url("family_settings"), {"name": "The Bergs", "time_zone": "Europe/Helsinki"})
    assert (actor_at(phone).family.name, actor_at(phone).family.zone.key) == ("The Bergs", "Europe/Helsinki")
