import time

import pytest
from django.test import Client

from accounts.models import Role, SharedDevice, User
from accounts.services import devices, players
from tests.accounts.helpers import NEW_PASSWORD, actor_at, also_in, can_sign_in, shared_tablet, sign_in, url
from tests.support.households import PASSWORD, client_for


@pytest.fixture
def admin(berg):
    User.objects.filter(username="kari").update(is_superuser=True, is_staff=True)
    return berg.adult


def has_powers(client):
    return {client.get(path).status_code == 200 for path in (url("invite"), url("admin:index"), url("devices"))}


def test_sharing_signs_the_adult_out_and_shows_the_familys_faces(berg, lund):
    players.add_player(berg.family, "A guest", role=Role.GUEST)
    tablet = shared_tablet(berg.adult)
    assert actor_at(tablet) is None
    assert list(tablet.get("/", follow=True).context["players"]) == [berg.adult, berg.grandma, berg.child]
    assert tablet.post(url("face", lund.child)).status_code == 404
    assert Client().post(url("face", berg.child)).status_code == 404


def test_a_player_with_no_sign_in_taps_their_face(berg):
    uncle = players.add_player(berg.family, "Per", role=Role.ADULT)
    tablet = shared_tablet(berg.adult, face=uncle)
    assert (actor_at(tablet).player, actor_at(tablet).is_adult) == (uncle, False)
    tablet.post(url("unlock"))
    tablet.post(url("password"), {"username": "per", "password": NEW_PASSWORD})
    assert (actor_at(tablet).is_adult, can_sign_in("per", NEW_PASSWORD)) == (False, False)


def test_there_are_no_powers_until_a_password_is_given_and_only_for_a_while(admin, monkeypatch):
    tablet = shared_tablet(admin, face=admin)
    assert has_powers(tablet) == {False}
    assert tablet.get(url("invite")).url.startswith(url("unlock"))
    tablet.post(url("unlock"), {"password": "wrong"})
    assert has_powers(tablet) == {False}

    tablet.post(url("unlock"), {"password": PASSWORD})
    assert has_powers(tablet) == {True}
    tablet.post(url("lock"))
    assert has_powers(tablet) == {False}

    sign_in("kari", client=tablet)
    assert has_powers(tablet) == {True}
    later = time.time() + devices.UNLOCK_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert has_powers(tablet) == {False}


def test_tapping_a_face_again_locks(admin):
    tablet = shared_tablet(admin)
    sign_in("kari", client=tablet)
    tablet.post(url("face", admin))
    assert has_powers(tablet) == {False}


def test_suspended_powers_are_never_saved(admin):
    user = shared_tablet(admin, face=admin).get(url("me")).wsgi_request.user
    assert not user.is_superuser
    user.language = "sv"
    user.save()
    assert User.objects.filter(is_superuser=True, is_staff=True, language="sv").exists()


def test_a_face_opens_no_other_family(berg, lund):
    elsewhere = also_in(lund, berg.adult, Role.ADULT)
    tablet = shared_tablet(berg.adult, face=berg.adult)
    assert tablet.post(url("switch", lund.family)).status_code == 404
    assert tablet.get(url("edit_player", elsewhere)).status_code == 404
    assert "Lund" not in tablet.get(url("me")).text


def test_a_pin_guards_a_face_and_guessing_locks_only_that_face(berg):
    client_for(berg.child).post(url("player_pin", berg.child), {"pin": "0412"})
    berg.child.refresh_from_db()
    assert "0412" not in berg.child.pin.split("$")
    tablet = shared_tablet(berg.adult, face=berg.child)
    assert actor_at(tablet) is None
    tablet.post(url("face", berg.child), {"pin": "0412"})
    assert actor_at(tablet).player == berg.child

    tablet.post(url("face", berg.grandma))
    guesses = [tablet.post(url("face", berg.child), {"pin": pin}).status_code for pin in [*"12345", "0412"]]
    assert (guesses, actor_at(tablet).player) == ([200] * 4 + [429] * 2, berg.grandma)
    assert tablet.post(url("face", berg.adult)).status_code == 302
    assert can_sign_in("ola")

    client_for(berg.adult).post(url("player_pin", berg.child), {"pin": "7777"})
    assert tablet.post(url("face", berg.child), {"pin": "7777"}).status_code == 302


def test_tapping_a_face_buys_no_more_guesses_at_its_password(berg):
    tablet = shared_tablet(berg.adult)
    for _ in range(8):
        tablet.post(url("face", berg.adult))
        tablet.post(url("unlock"), {"password": "guess"})
    assert tablet.post(url("unlock"), {"password": PASSWORD}).status_code == 429


@pytest.mark.parametrize("from_itself", [False, True])
def test_a_revoked_device_is_an_ordinary_stranger(berg, from_itself):
    tablet = shared_tablet(berg.adult, face=berg.adult)
    tablet.post(url("unlock"), {"password": PASSWORD})
    (tablet if from_itself else client_for(berg.grandma)).post(url("unshare", SharedDevice.objects.get()))
    assert actor_at(tablet) is None
    assert tablet.post(url("face", berg.child)).status_code == 404


def test_leaving_on_a_shared_device_leaves_it_shared(berg):
    tablet = shared_tablet(berg.adult)
    sign_in("kari", client=tablet)
    assert list(tablet.post(url("leave"), follow=True).context["players"]) == [berg.grandma, berg.child]
