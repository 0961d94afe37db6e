import time

import pytest
from django.test import Client

from accounts.models import Role, SharedDevice, User
from accounts.services import devices, invitations, keys, players
from games.tables.queries import join_path
from games.tables.services.lobby import open_lobby
from tests.accounts.helpers import NEW_PASSWORD, actor_at, also_in, can_sign_in, shared_tablet, sign_in, url
from tests.support.forms import form_on, submit, text_of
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
    assert (guesses, actor_at(tablet)) == ([200] * 4 + [429] * 2, None)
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


def unlocked_tablet(adult):
    tablet = shared_tablet(adult, face=adult)
    submit(tablet, url("unlock"), "Unlock", password=PASSWORD)
    return tablet


@pytest.mark.parametrize("way", ["the menu", "the faces' address", "a face's address"])
def test_nobody_is_signed_in_at_the_faces(admin, berg, way):
    tablet = unlocked_tablet(admin)
    if way == "the menu":
        page = submit(tablet, "/", "Switch player", follow=True)
    else:
        page = tablet.get(url("faces") if way == "the faces' address" else url("face", berg.child))
    assert "Ola" in text_of(page)
    assert "Sign out" not in text_of(page)
    assert (actor_at(tablet), has_powers(tablet)) == (None, {False})


@pytest.mark.parametrize("of_another_family", [False, True])
@pytest.mark.parametrize("way", ["child's code", "guest link", "invitation", "reset link"])
def test_no_sign_in_ends_shared_mode(berg, lund, way, of_another_family):
    home, tablet = lund if of_another_family else berg, shared_tablet(berg.adult)
    page, button, typed = {
        "child's code": (keys.sign_in_code(home.child, by=home.adult).path, "Let me in", {}),
        "guest link": (join_path(open_lobby(home.adult, "athlete")), "Take a seat", {"name": "Nils"}),
        "invitation": (invitations.invite(home.family, note="Nils"), "Join", {"password": NEW_PASSWORD}),
        "reset link": (keys.reset_path(home.grandma.user), "Save and sign in", {"new_password": NEW_PASSWORD}),
    }[way]
    submit(tablet, page, button, **typed)
    actor = actor_at(tablet)
    assert (actor.family, actor.on_shared_device) == (home.family, True)
    assert actor.is_locked == (way in ("child's code", "guest link"))
    faces = submit(tablet, url("me"), "Switch player", follow=True)
    assert faces.context["family"] == berg.family


@pytest.mark.parametrize("is_signed_out", [False, True])
def test_a_form_sent_too_late_is_not_done_and_leads_back_to_its_page(berg, is_signed_out):
    tablet, page = unlocked_tablet(berg.adult), url("player", berg.grandma)
    form = form_on(tablet.get(page), "Make an organiser")
    submit(tablet, "/", "Sign out" if is_signed_out else "Lock this device")

    door = form.send(tablet, follow=True, headers={"Referer": f"http://testserver{page}"})
    assert "That was not done" in text_of(door)
    if is_signed_out:
        door = submit(tablet, door, "Kari", follow=True)
    back = submit(tablet, door, "Unlock", follow=True, password=PASSWORD)
    assert (back.status_code, back.wsgi_request.path) == (200, page)
    assert not back.context["player"].is_organiser


def test_unlocking_and_locking_keep_to_the_tablets_family(berg, lund):
    kari = also_in(lund, berg.adult, Role.ADULT)
    tablet = shared_tablet(lund.adult, face=kari)
    submit(tablet, url("unlock"), "Unlock", password=PASSWORD)
    assert actor_at(tablet).player == kari
    home = submit(tablet, "/", "Switch to Berg", follow=True)
    assert submit(tablet, home, "Lock this device", follow=True).context["actor"].player == kari


@pytest.mark.parametrize(("page", "typed"), [("edit_player", {"name": "Troll"}), ("player_pin", {"pin": "1234"})])
def test_an_adults_face_is_changed_only_with_that_adults_password(berg, page, typed):
    def is_changed():
        berg.adult.refresh_from_db()
        return (berg.adult.name, berg.adult.pin) != ("Kari", "")

    tablet, address = unlocked_tablet(berg.adult), url(page, berg.adult)
    form = form_on(tablet.get(address), "Save")
    submit(tablet, "/", "Lock this device")
    assert form.send(tablet, **typed).url.startswith(url("unlock"))
    assert form.send(unlocked_tablet(berg.grandma), **typed).status_code == 403
    assert not is_changed()

    opened = submit(tablet, address, "Unlock", follow=True, password=PASSWORD)
    submit(tablet, opened, "Save", **typed)
    assert is_changed()


def test_a_child_changes_their_face_on_a_locked_tablet(berg):
    tablet = shared_tablet(berg.adult, face=berg.child)
    submit(tablet, url("edit_player", berg.child), "Save", name="Olav")
    assert actor_at(tablet).player.name == "Olav"
