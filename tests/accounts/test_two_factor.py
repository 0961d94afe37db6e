import time
from base64 import b32decode
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from accounts.services import keys, two_factor, users
from tests.accounts.helpers import NEW_PASSWORD, actor_at, shared_tablet, url
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import PASSWORD, client_for


@pytest.fixture
def kari(berg):
    User.objects.filter(username="kari").update(is_superuser=True, is_staff=True)
    berg.adult.user.refresh_from_db()
    return berg.adult


@pytest.fixture
def app(kari):
    """Kari has turned it on, and this gives the code that her phone shows."""
    authenticator = TOTPDevice(user=kari.user)
    two_factor.turn_on(authenticator)
    return lambda: f"{totp(authenticator.bin_key):06}"


def wrong(app):
    return f"{(int(app()) + 500_000) % 10**6:06}"


def wait_out_the_pause():
    TOTPDevice.objects.update(throttling_failure_timestamp=timezone.now() - timedelta(days=1))


def give_password(client, path=None):
    return submit(client, path or url("login"), "Sign in", username="kari", password=PASSWORD, follow=True)


def test_it_is_on_only_once_the_app_has_given_a_code(kari, settings):
    laptop, phone = client_for(kari), client_for(kari)
    assert "Two-factor" not in text_of(laptop.get(url("me")))
    settings.HTTPS = True
    assert "Two-factor" in text_of(laptop.get(url("me")))
    page = laptop.get(url("two_factor"))
    key = soup_of(page).select_one("#key").text

    def app():
        return f"{totp(b32decode(key.replace(' ', ''))):06}"

    for typed in ({"code": wrong(app), "password": PASSWORD}, {"code": app(), "password": "a guess"}):
        page = submit(laptop, page, "Turn it on", **typed)
        assert (soup_of(page).select_one("#key").text, two_factor.is_on(kari.user)) == (key, False)

    code = app()
    submit(laptop, page, "Turn it on", code=f"{code[:3]} {code[3:]}", password=PASSWORD)
    assert (actor_at(laptop).player, actor_at(phone)) == (kari, None)
    assert "has been used" in text_of(submit(phone, give_password(phone), "Sign in", code=code))


def test_a_password_alone_opens_nothing_and_the_code_leads_where_one_was_going(app, kari):
    client = Client()
    page = give_password(client, url("admin:index"))
    assert actor_at(client) is None
    assert submit(client, page, "Sign in", code=app()).url == url("admin:index")
    assert actor_at(client).player == kari


def test_wrong_codes_make_even_the_right_one_wait(app, kari):
    client = Client()
    page = give_password(client)
    for _ in range(12):
        wait_out_the_pause()
        assert "That code is wrong" in text_of(
            submit(client, client.get(url("second_step")), "Sign in", code=wrong(app))
        )
    assert "Try again in 35 minutes" in text_of(submit(client, page, "Sign in", code=app()))
    assert actor_at(client) is None


@pytest.mark.parametrize("meanwhile", ["time passes", "the password is changed"])
def test_the_first_step_does_not_last(app, kari, meanwhile, monkeypatch):
    client = Client()
    page = give_password(client)
    if meanwhile == "time passes":
        later = time.time() + two_factor.SECONDS_FOR_THE_CODE
        monkeypatch.setattr(time, "time", lambda: later)
    else:
        users.set_password(kari.user, NEW_PASSWORD)
    assert "Sign in again" in text_of(submit(client, page, "Sign in", code=app(), follow=True))
    assert actor_at(client) is None


def test_a_reset_link_needs_the_code_too(app, kari):
    client, link = Client(), keys.reset_path(kari.user)
    submit(client, link, "Save", new_password=NEW_PASSWORD, code=wrong(app))
    assert (actor_at(client), User.objects.get(username="kari").check_password(PASSWORD)) == (None, True)
    wait_out_the_pause()
    submit(client, link, "Save", new_password="short", code=app())  # which does not use the code up
    submit(client, link, "Save", new_password=NEW_PASSWORD, code=app())
    assert actor_at(client).player == kari


def test_so_does_unlocking_a_shared_device(app, kari):
    tablet = shared_tablet(kari, face=kari)
    submit(tablet, url("unlock"), "Unlock", password=PASSWORD)
    submit(tablet, url("unlock"), "Unlock", password="a guess", code=app())
    assert actor_at(tablet).is_locked
    submit(tablet, url("unlock"), "Unlock", password=PASSWORD, code=app())
    assert not actor_at(tablet).is_locked


def test_one_who_is_no_longer_admin_can_turn_it_off_with_both_factors(app, kari):
    User.objects.update(is_superuser=False)
    client = client_for(kari)
    submit(client, url("two_factor"), "Turn it off", password=PASSWORD)
    assert two_factor.is_on(kari.user)
    submit(client, url("two_factor"), "Turn it off", password=PASSWORD, code=app())
    assert not two_factor.is_on(kari.user)


def test_the_command_lets_a_locked_out_admin_in(app, kari):
    call_command("two_factor_off", "Kari", stdout=StringIO())
    client = Client()
    give_password(client)
    assert actor_at(client).player == kari
    for name, complaint in {"kari": "has no two-factor sign-in", "karl": "The user names are: kari, "}.items():
        with pytest.raises(CommandError, match=complaint):
            call_command("two_factor_off", name)
