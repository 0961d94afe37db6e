import pytest
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.test import Client

from accounts.models import Role
from accounts.services import players, users
from accounts.services.guests import admit_guest, player_in, return_code
from accounts.sessions import SessionStore
from config.runtime.refusal import Refused
from games.tables.queries import join_path
from games.tables.services.lobby import open_lobby
from games.tournaments.models import Tournament
from tests.accounts.helpers import actor_at, also_in, url
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import PASSWORD, client_for


def visit(rf, player=None):
    request = rf.post("/")
    request.session = client_for(player).session if player else SessionStore()
    request.user = player.user if player else AnonymousUser()
    return request


def test_a_stranger_becomes_a_guest_once(rf, berg):
    request = visit(rf)
    assert player_in(request, berg.family) is None
    guest = admit_guest(request, berg.family, "Nils")
    assert (guest.name, guest.role, request.actor.player) == ("Nils", Role.GUEST, guest)
    assert not request.user.has_usable_password()
    assert admit_guest(request, berg.family, "Someone else") == guest


def test_a_guest_cannot_pass_for_a_member(rf, berg):
    assert admit_guest(visit(rf), berg.family, "ÅSE").name == "ÅSE 2"


def test_a_member_stays_who_they_are(rf, berg):
    assert admit_guest(visit(rf, berg.child), berg.family) == berg.child


def test_someone_from_another_family_is_a_guest_with_their_own_account(rf, berg, lund):
    request = visit(rf, lund.adult)
    guest = admit_guest(request, berg.family, "Sven")
    assert (guest.user, guest.role, request.actor.family) == (lund.adult.user, Role.GUEST, berg.family)


def test_a_join_link_does_not_undo_a_removal(rf, berg):
    players.remove(berg.grandma, by=berg.adult)
    guest = admit_guest(visit(rf, berg.grandma), berg.family, "Åse")
    berg.grandma.refresh_from_db()
    assert guest.is_guest
    assert (berg.grandma.role, berg.grandma.is_member) == (Role.ADULT, False)


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("was_signed_in", [False, True])
def test_a_code_takes_a_guest_back_to_their_place(rf, berg, client, typed, was_signed_in):
    guest = players.add_player(berg.family, "Nils", role=Role.GUEST)
    if was_signed_in:
        users.account_for(guest)
    code = return_code(guest, by=None if typed else berg.child, next_path="/play/7/")
    shown = render_to_string("accounts/guest_code.html", {"code": code}, visit(rf))
    assert code.code in shown
    assert f"http://testserver{code.path}" in shown

    page, fields = (url("code"), {"code": code.code}) if typed else (code.path, {})
    assert submit(client, page, "Let me in", **fields).url == "/play/7/"
    assert actor_at(client).player == guest
    assert Client().get(code.path).status_code == 404


def test_a_return_code_opens_no_member_and_no_real_account(berg, lund):
    gone = players.add_player(berg.family, "Nils", role=Role.GUEST)
    players.remove(gone, by=berg.adult)
    for player in (gone, players.add_player(berg.family, "Mia"), also_in(berg, lund.adult, Role.GUEST)):
        with pytest.raises(Refused):
            return_code(player, by=berg.adult, next_path="/")


@pytest.mark.parametrize("change", [players.bring_back, players.remove])
def test_a_return_code_ends_when_the_guest_is_one_no_more(berg, client, change):
    guest = players.add_player(berg.family, "Nils", role=Role.GUEST)
    code = return_code(guest, by=berg.child, next_path="/")
    change(guest, by=berg.adult)
    assert client.get(code.path).status_code == 404


def test_an_adult_signs_an_old_guest_in_from_the_guests_page(berg, client):
    guest = players.add_player(berg.family, "Nils", role=Role.GUEST)
    page = submit(client_for(berg.adult), url("player", guest), "Sign a device in")
    submit(client, soup_of(page).select_one("[data-url]")["data-url"], "Let me in")
    assert actor_at(client).player == guest


def test_a_signed_out_member_who_types_their_name_is_offered_their_own_player(berg, client):
    table = open_lobby(berg.adult, "athlete")
    page = submit(client, join_path(table), "Take a seat", name="åse")
    offer = soup_of(page).select_one("main .btn--gold")
    assert (offer.get_text(strip=True), berg.family.players.count()) == ("Sign in as Åse", 3)
    back = submit(client, offer["href"], "Sign in", follow=True, username="åse", password=PASSWORD)
    submit(client, back, "Take a seat")
    assert table.seats.filter(player=berg.grandma).exists()


def test_a_tournaments_link_makes_the_same_offer(berg, client):
    tournament = Tournament.objects.create(family=berg.family, name="Easter", kind="athlete")
    link = url("tournaments:enter", tournament, tournament.entry_key)
    assert "Sign in as Åse" in text_of(submit(client, link, "Enter the tournament", name="åse"))
    assert berg.family.players.count() == 3


def test_a_guest_leaves_and_is_signed_out(berg):
    guest = players.add_player(berg.family, "Nils", role=Role.GUEST, user=users.create_nameless())
    phone = client_for(guest)
    assert url("leave") in phone.get(url("me")).text
    page = submit(phone, url("leave"), "Leave the family", follow=True)
    guest.refresh_from_db()
    assert "Nils has left Berg." in text_of(page)
    assert (guest.left_at is not None, page.context["user"].is_authenticated) == (True, False)


def test_a_guest_who_leaves_goes_home_to_their_own_family(berg, lund):
    phone = client_for(also_in(berg, lund.child, Role.GUEST))
    page = submit(phone, f"/f/{berg.family.pk}{url('leave')}", "Leave the family", follow=True)
    assert page.context["actor"].player == lund.child
    assert phone.post(url("leave")).status_code == 403
