import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Change, Event, Invitation, Role, User
from accounts.services import invitations, players, users
from config.runtime.refusal import Refused
from tests.accounts.helpers import NEW_PASSWORD, actor_at, can_sign_in, shared_tablet, url
from tests.support.forms import form_on, soup_of, submit, text_of
from tests.support.households import PASSWORD, client_for

NILS = {"name": "Nils", "username": "nils", "password": NEW_PASSWORD}


def nameless(family, name, role):
    return players.add_player(family, name, role=role, user=users.create_nameless())


def test_a_newcomer_joins_once_and_a_preview_does_not_use_the_link(berg, client):
    page = client_for(berg.adult).post(url("invite"), {"note": "Uncle Nils", "role": "adult"})
    link = page.context["url"]
    assert "qr-code" in page.text
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    assert Client().get(link).status_code == 200

    assert list(client.post(link, NILS | {"username": "KARI"}).context["form"].errors) == ["username"]
    client.post(link, NILS)
    actor = actor_at(client)
    assert (actor.player.name, actor.family, actor.is_adult, actor.is_organiser) == ("Nils", berg.family, True, False)
    assert can_sign_in("nils", NEW_PASSWORD)
    assert Client().post(link, NILS | {"username": "another"}).status_code == 404


def test_of_two_who_accept_at_once_one_is_refused(berg, lund):
    token = invitations.invite(berg.family).split("/")[-2]
    first, second = invitations.find(token), invitations.find(token)
    invitations.accept(first, lund.adult.user, "Sven")
    with pytest.raises(Refused):
        invitations.accept(second, lund.grandma.user, "Märta")


@pytest.mark.parametrize("end", ["withdrawn", "expired", "sender removed"])
def test_an_invitation_ends(berg, end):
    link = invitations.invite(berg.family, by=berg.grandma)
    if end == "withdrawn":
        client_for(berg.adult).post(url("withdraw", Invitation.objects.get()))
    elif end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    else:
        players.remove(berg.grandma, by=berg.adult)
    assert Client().post(link, NILS).status_code == 404


def test_a_person_joins_a_second_family_and_switches_between_them(berg, lund):
    phone = client_for(lund.adult)
    phone.post(invitations.invite(berg.family), {"name": "Uncle Sven"})
    assert (actor_at(phone).family, actor_at(phone).user) == (berg.family, lund.adult.user)
    phone.post(url("switch", lund.family))
    assert actor_at(phone).player == lund.adult
    assert phone.get(url("player", berg.child)).status_code == 200
    assert actor_at(phone).family == berg.family


def test_a_child_with_two_homes_needs_no_password_but_an_adult_does(berg, lund):
    phone = client_for(nameless(berg.family, "Mia", Role.CHILD))
    assert phone.post(invitations.invite(lund.family), {"name": "Mia"}).context["form"].errors
    phone.post(invitations.invite(lund.family, Role.CHILD), {"name": "Mia"})
    assert actor_at(phone).family == lund.family


def test_a_member_who_hands_over_their_phone_keeps_their_own_player(berg):
    client_for(berg.child).post(invitations.invite(berg.family), NILS)
    berg.child.refresh_from_db()
    assert (berg.child.role, berg.child.user.username) == (Role.CHILD, "ola")
    assert berg.family.players.get(name="Nils").user.username == "nils"


def test_a_tapped_face_cannot_accept_for_its_account(berg, lund):
    shared_tablet(berg.adult, face=berg.adult).post(invitations.invite(lund.family), {"name": "Kari"})
    assert berg.adult.user.players.count() == 1


def test_a_player_without_a_sign_in_is_claimed_by_a_new_or_an_old_account(berg, lund):
    for phone, typed in ((Client(), NILS), (client_for(lund.adult), {})):
        player = players.add_player(berg.family, f"Old {len(typed)}")
        link = client_for(berg.adult).post(url("people:claim", player), {"role": "adult"}).context["url"]
        assert player.name in phone.get(link).text
        phone.post(link, typed)
        assert (actor_at(phone).player, actor_at(phone).is_adult) == (player, True)
        assert Event.objects.get(player=player).change == Change.CLAIMED


@pytest.mark.parametrize("on_own_phone", [True, False])
def test_a_guest_is_claimed_and_leaves_no_stray_account(berg, on_own_phone):
    guest = nameless(berg.family, "Nils", Role.GUEST)
    phone = client_for(guest) if on_own_phone else Client()
    phone.post(invitations.invite(berg.family, player=guest), NILS)
    assert (actor_at(phone).player, actor_at(phone).is_member) == (guest, True)
    assert User.objects.count() == 4


def test_a_player_with_an_account_cannot_be_claimed(berg):
    page = client_for(berg.adult).post(url("people:claim", berg.grandma), {"role": "adult"})
    assert ("already has an account" in page.text, Invitation.objects.exists()) == (True, False)

    player = players.add_player(berg.family, "Per")
    link = invitations.invite(berg.family, player=player)
    users.give_sign_in(player, "per", NEW_PASSWORD)
    assert Client().post(link, NILS).status_code == 404


def test_someone_who_left_comes_back_as_themselves(berg):
    players.remove(berg.grandma, by=berg.grandma)
    phone = client_for(berg.grandma)
    phone.post(invitations.invite(berg.family))
    assert actor_at(phone).player == berg.grandma


def test_inviting_a_name_that_already_plays_offers_that_player(berg, client):
    farmor, phone = players.add_player(berg.family, "Farmor", role=Role.ADULT), client_for(berg.adult)
    page = submit(phone, url("invite"), "Make the link", note="farmor")
    assert not Invitation.objects.exists()
    offer = soup_of(page).select_one("main .btn--gold")
    assert offer.get_text(strip=True) == "Invite Farmor"
    link = submit(phone, offer["href"], "Make the link").context["url"]
    submit(client, link, "Join the family", password=NEW_PASSWORD)
    assert (actor_at(client).player, actor_at(client).is_adult) == (farmor, True)
    assert "need no invitation" in text_of(submit(phone, url("invite"), "Make the link", note="Farmor"))


def test_an_invited_adult_who_types_a_players_name_is_offered_that_player(berg, client):
    farmor, _mia = (players.add_player(berg.family, name) for name in ("Farmor", "Mia"))
    page = submit(client, invitations.invite(berg.family), "Join the family", **NILS | {"name": "Farmor"})
    assert "I am that Farmor" in text_of(page)
    ticked = {f"is_player_{farmor.pk}": "on"}
    assert "I am that Mia" in text_of(submit(client, page, "Join the family", name="Mia", **ticked))
    submit(client, page, "Join the family", **ticked)
    assert (actor_at(client).player, berg.family.players.count()) == (farmor, 5)


@pytest.mark.parametrize(("role", "name"), [(Role.ADULT, "Åse"), (Role.CHILD, "Farmor")])
def test_a_typed_name_takes_no_account_and_gives_a_child_no_other_player(berg, client, role, name):
    players.add_player(berg.family, "Farmor", role=Role.ADULT)
    page = submit(client, invitations.invite(berg.family, role), "Join the family", **NILS | {"name": name})
    box = {f"is_player_{berg.family.players.get(name=name).pk}": "on"}
    assert "I am that" not in text_of(page)
    assert "add an initial" in text_of(form_on(page, "Join the family").send(client, **box))
    assert actor_at(client) is None


def test_a_member_who_signs_in_at_an_invitation_is_told_so_and_leaves_it_for_another(berg, client):
    link = invitations.invite(berg.family)
    door = soup_of(client.get(link)).find("a", string="I already have an account")["href"]
    page = submit(client, door, "Sign in", follow=True, username="åse", password=PASSWORD)
    assert "signed in as Åse. You are already in this family." in text_of(page)
    assert "I already have an account" not in text_of(page)
    assert soup_of(page).select_one("main details:not([open]) form")
    assert Invitation.objects.exists()


def test_an_adult_is_claimed_as_an_adult(berg, client):
    farmor, phone = players.add_player(berg.family, "Farmor", role=Role.ADULT), client_for(berg.adult)
    page = phone.get(url("people:claim", farmor))
    assert "They join as" not in text_of(page)
    link = submit(phone, page, "Make the link", role="child").context["url"]
    submit(client, link, "Join the family", password=NEW_PASSWORD)
    assert actor_at(client).is_adult


def test_a_link_made_for_a_child_does_not_undo_their_growing_up(berg, client):
    mia, phone = players.add_player(berg.family, "Mia"), client_for(berg.adult)
    link = submit(phone, url("people:claim", mia), "Make the link").context["url"]
    submit(phone, url("make_adult", mia), "Make an adult")
    assert "as a child" not in text_of(client.get(link))
    submit(client, link, "Join the family", password=NEW_PASSWORD)
    assert actor_at(client).is_adult


def test_a_childs_link_makes_no_child_of_an_adults_account(berg, lund):
    players.remove(berg.grandma, by=berg.adult)
    link = invitations.invite(berg.family, Role.CHILD)
    for adult in (berg.grandma, lund.adult):
        assert "This link is for a child" in text_of(client_for(adult).get(link))
        with pytest.raises(Refused):
            invitations.accept(Invitation.objects.get(), adult.user, "Someone")


@pytest.mark.parametrize(
    "lose_family", [lambda lund: players.remove(lund.adult, by=lund.grandma), lambda lund: lund.family.delete()]
)
def test_an_adult_between_families_does_not_become_a_child(berg, lund, lose_family):
    user = lund.adult.user
    lose_family(lund)
    invitations.invite(berg.family, by=berg.adult, role=Role.CHILD)
    with pytest.raises(Refused, match="This link is for a child"):
        invitations.accept(Invitation.objects.get(), user, "Sven")
