import time
import unicodedata
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db import IntegrityError
from django.test import Client
from django.utils import timezone

from accounts import sessions
from accounts.models import Device, User
from accounts.services import users
from config import settings as production
from tests.accounts.helpers import NEW_PASSWORD, actor_at, can_sign_in, sign_in, url
from tests.support.households import PASSWORD, client_for


@pytest.mark.parametrize("typed", ["åse", "ÅSE", " Åse ", "A\u030ase", "\u212bse", "åｓｅ", "ASE@Example.org"])
def test_a_name_or_address_signs_in_however_it_is_typed(berg, client, typed):
    users.rename(berg.grandma.user, "Åse", "Ase@example.ORG")
    sign_in(typed, client=client)
    assert actor_at(client).player == berg.grandma


@pytest.mark.parametrize("name", ["Märta", "Björn", "Bjørn", "Sæunn"])
def test_nordic_letters_work_and_stay_apart_from_plain_ones(db, name):
    User.objects.create_user(name, password=PASSWORD)
    assert can_sign_in(unicodedata.normalize("NFD", name.upper()))
    assert not can_sign_in(name.translate(str.maketrans("äöøæ", "aooa")))
    with pytest.raises(IntegrityError):
        User.objects.create_user(name.upper())


def test_a_password_is_the_same_in_either_unicode_form(berg):
    users.set_password(berg.adult.user, NEW_PASSWORD)
    assert can_sign_in("kari", unicodedata.normalize("NFD", NEW_PASSWORD))


def test_passwords_are_stored_with_argon2(berg, settings):
    settings.PASSWORD_HASHERS = production.PASSWORD_HASHERS
    users.set_password(berg.adult.user, NEW_PASSWORD)
    assert User.objects.get(username="kari").password.startswith("argon2$argon2id$")


@pytest.mark.parametrize("typed", ["", " ", "\x00", "nobody", "x" * 5000, "@"])
def test_odd_names_get_a_message(berg, typed):
    assert sign_in(typed).context["form"].errors


def test_signing_in_never_leads_off_the_site(berg, client):
    answer = client.post(url("login"), {"username": "kari", "password": PASSWORD, "next": "//elsewhere.example/"})
    assert answer.url == "/"


def test_guessing_locks_one_account_and_not_the_household(berg):
    users.rename(berg.child.user, "ola", "ola@example.org")
    spellings = ["ola", "OLA", "Ola@example.org", " ola"] * 2
    assert [sign_in(name, "a wrong guess").status_code for name in spellings] == [200] * 7 + [429]
    refused = sign_in("ola")
    assert (refused.status_code, "too many tries" in refused.text) == (429, True)
    assert can_sign_in("kari")
    assert sign_in("ola", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert "wrong guess" not in str(list(AccessAttempt.objects.values()))

    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert can_sign_in("ola")


def test_an_unknown_name_is_answered_like_a_known_one(berg):
    assert [sign_in("nobody", "guess").status_code for _ in range(8)] == [200] * 7 + [429]


def test_the_right_password_wipes_the_slate(berg):
    for _ in range(2):
        assert [sign_in("kari", "guess").status_code for _ in range(7)] == [200] * 7
        assert can_sign_in("kari")


def test_a_device_stays_signed_in_for_a_year_from_its_last_use(berg, client, monkeypatch):
    sign_in("kari", client=client)
    assert "sessionid" not in client.get(url("me")).cookies
    Device.objects.update(expire_date=timezone.now() + timedelta(days=1))
    later = time.time() + sessions.RENEW_AFTER_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(url("me")).cookies["sessionid"]["max-age"] > 365 * 24 * 3600
    assert Device.objects.get().expire_date > timezone.now() + timedelta(days=365)

    Device.objects.update(expire_date=timezone.now())
    assert actor_at(client) is None


def test_changing_the_password_takes_the_old_one_and_signs_other_devices_out(berg):
    phone, tablet = client_for(berg.adult), client_for(berg.adult)
    assert phone.post(url("password"), {"password": "wrong", "new_password": NEW_PASSWORD}).context["form"].errors
    phone.post(url("password"), {"password": PASSWORD, "new_password": NEW_PASSWORD})
    assert (actor_at(phone).player, actor_at(tablet)) == (berg.adult, None)
    assert (can_sign_in("kari"), can_sign_in("kari", NEW_PASSWORD)) == (False, True)


def test_user_names_and_addresses_share_one_namespace(berg):
    users.rename(berg.grandma.user, "åse", "ase@example.org")
    phone = client_for(berg.adult)

    def errors(**typed):
        page = phone.post(url("details"), {"username": "kari", "password": PASSWORD} | typed)
        return list(page.context["form"].errors) if page.status_code == 200 else []

    assert errors(username="ÅSE") == errors(username="ase@example.org") == ["username"]
    assert errors(email="ASE@example.org") == ["email"]
    assert errors(email="kari@example.org", password="wrong") == ["password"]
    assert errors(username="Mamma", email="kari@example.org") == []
    assert can_sign_in("mamma")


def test_adults_see_and_revoke_their_own_and_their_childrens_devices(berg):
    phone, childs, grandmas = Client(), Client(), client_for(berg.grandma)
    sign_in("kari", client=phone)
    sign_in("ola", client=childs, HTTP_USER_AGENT="Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Safari/537.36")
    page = phone.get(url("devices"))
    assert [owner for owner, _ in page.context["owners"]] == [berg.adult, berg.child]
    assert "Android · Chrome" in page.text
    assert childs.session.session_key not in page.text

    assert phone.post(url("revoke_device", berg.grandma.user.devices.get().handle)).status_code == 404
    assert childs.post(url("revoke_device", berg.adult.user.devices.get().handle)).status_code == 404
    phone.post(url("revoke_device", berg.child.user.devices.get().handle))
    assert (actor_at(childs), actor_at(grandmas).player) == (None, berg.grandma)
