from django.contrib.auth.models import AnonymousUser

from accounts.models import Role
from accounts.services import players
from accounts.services.guests import admit_guest, player_in
from accounts.sessions import SessionStore
from tests.support.households import client_for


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
