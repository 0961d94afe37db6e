import email
import email.policy
import re
import socket
from io import StringIO

import pytest
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Role, User
from accounts.services import keys, players, users
from tests.accounts.helpers import NEW_PASSWORD, actor_at, also_in, can_sign_in, url
from tests.support.forms import submit
from tests.support.households import client_for

LINK = re.compile(r"/accounts/reset/\w+/")


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def smtp_port(settings, berg):
    """Mail goes to this port, which is held but not listened on."""
    users.rename(berg.grandma.user, "Åse", "ase@example.org")
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.MAIL_CONFIGURED, settings.EMAIL_BACKEND = True, "config.hosting.mail.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = held.getsockname()
        yield held


@pytest.fixture
def mailbox(smtp_port, settings):
    smtp_port.close()
    server = Controller(Mailbox(), hostname=settings.EMAIL_HOST, port=settings.EMAIL_PORT, ready_timeout=30)
    server.start()
    yield server.handler
    server.stop()


def ask(name):
    return Client().post(url("forgotten"), {"username": name})


def test_a_link_comes_by_mail_in_the_users_language_and_works_once(berg, mailbox, client):
    User.objects.filter(username="Åse").update(language="nb")
    old_tablet = client_for(berg.grandma)
    ask("åse")
    (message,) = mailbox
    assert (message["To"], "passord" in message["Subject"]) == ("ase@example.org", True)
    assert "Åse" in message.get_content()
    link = LINK.search(message.get_content())[0]

    assert Client().get(link).status_code == 200  # the mail program's preview
    assert client.post(link, {"new_password": "password"}).context["form"].errors
    client.post(link, {"new_password": NEW_PASSWORD})
    assert (actor_at(client).player, actor_at(old_tablet)) == (berg.grandma, None)
    assert can_sign_in("åse", NEW_PASSWORD)
    assert Client().post(link, {"new_password": "yet another one"}).status_code == 404


def test_the_form_tells_nobody_who_has_an_account_and_floods_no_mailbox(mailbox):
    for name in ("ase@example.org", "nobody@example.org", "kari"):
        assert [ask(name).status_code for _ in range(4)] == [302, 302, 302, 429]
    assert len(mailbox) == 3


def test_a_mail_that_is_sent_replaces_the_earlier_link(berg, mailbox, client):
    earlier = keys.reset_path(berg.grandma.user)
    ask("åse")
    assert client.get(earlier).status_code == 404


def test_a_mail_server_that_is_down_gets_a_message_and_the_earlier_link_lives(berg, smtp_port, client):
    earlier = keys.reset_path(berg.grandma.user)
    assert "could not be sent" in submit(client, url("forgotten"), "E-mail me a link", username="åse").text
    assert (client.get(earlier).status_code, berg.grandma.user.keys.count()) == (200, 1)


def test_without_a_mail_server_the_page_says_whom_to_ask(berg):
    page = ask("kari")
    assert (page.context["form"], "reset_link" in page.text) == (None, True)


def test_the_command_prints_a_link(berg, client):
    call_command("reset_link", "KARI", "--url", "http://cabin.local:8000/", stdout=(printed := StringIO()))
    assert "http://cabin.local:8000/accounts/reset/" in printed.getvalue()
    client.post(LINK.search(printed.getvalue())[0], {"new_password": NEW_PASSWORD})
    assert can_sign_in("kari", NEW_PASSWORD)
    with pytest.raises(CommandError, match="kari, ola, åse"):
        call_command("reset_link", "nobody")


def resets(adult, player):
    """Whether the adult gets any of the three ways into the player's account."""
    phone = client_for(adult)
    phone.post(url("player_password", player), {"username": player.user.username, "password": NEW_PASSWORD})
    phone.post(url("player_pin", player), {"pin": "1234"})
    phone.post(url("player_code", player))
    player.refresh_from_db()
    return {can_sign_in(player.user.username, NEW_PASSWORD), bool(player.pin), player.user.keys.exists()}


def test_adults_reset_their_children_even_one_with_two_homes(berg, lund):
    also_in(lund, berg.child)
    assert resets(berg.adult, berg.child) == {True}


def test_adults_never_reset_another_adult_a_guest_or_someone_who_left(berg, lund):
    assert resets(berg.adult, berg.grandma) == {False}
    assert resets(berg.adult, also_in(berg, lund.child, Role.GUEST)) == {False}
    players.remove(berg.child, by=berg.adult)
    assert resets(berg.adult, berg.child) == {False}


def test_adults_never_reset_a_child_with_powers_elsewhere(berg, lund):
    assert resets(berg.adult, also_in(berg, lund.adult)) == {False}
    User.objects.filter(username="ola").update(is_superuser=True)
    assert resets(berg.adult, berg.child) == {False}


def test_a_guests_account_cannot_be_taken_into_the_family_unasked(berg, lund):
    guest = also_in(berg, lund.child, Role.GUEST)
    client_for(berg.adult).post(url("bring_back", guest))
    assert resets(berg.adult, guest) == {False}
