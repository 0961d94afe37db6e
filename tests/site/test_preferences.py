import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.models import User
from config.ui.language import socket_language
from tests.support.households import client_for

PREFERENCES = reverse("preferences")
BROWSERS = [
    ("sv-SE,sv;q=0.9,en;q=0.8", "sv"),
    ("sv-FI", "sv"),
    ("nb-NO", "nb"),
    ("no", "nb"),
    ("no-NO,en;q=0.5", "nb"),
    ("NN-no, en;q=0.5", "nb"),
    ("de, nn;q=0.8, sv;q=0.7", "nb"),
    ("en-NO,no;q=0.5", "en"),
    ("se-NO,sv;q=0.5", "sv"),
    ("nnh, fi", "en"),
    (";;;", "en"),
    ("", "en"),
]


def _scope(accepted, user=None, **cookies):
    return {"headers": [(b"accept-language", accepted.encode())], "cookies": cookies, "user": user or AnonymousUser()}


@pytest.mark.parametrize(("accepted", "language"), BROWSERS)
def test_pages_and_sockets_follow_the_browser(db, client, accepted, language):
    assert f'<html lang="{language}"' in client.get(PREFERENCES, headers={"accept-language": accepted}).text
    assert socket_language(_scope(accepted)) == language


def test_a_socket_puts_the_user_before_the_device_and_the_device_before_the_browser():
    assert socket_language(_scope("no", django_language="sv")) == "sv"
    assert socket_language(_scope("no", User(language="en"), django_language="sv")) == "en"


def test_a_strangers_choices_stay_on_the_device_until_they_are_taken_back(db, client):
    page = client.post(PREFERENCES, {"language": "sv", "theme": "dark", "deck": "four-colour"}, follow=True).text
    assert '<html lang="sv" data-theme="dark" data-deck="four-colour">' in page
    assert "Dina val är sparade." in page

    page = client.post(PREFERENCES, {}, follow=True, headers={"accept-language": "nn"}).text
    assert '<html lang="nb">' in page
    assert "Valgene dine er lagret." in page


def test_a_users_language_follows_them_and_does_not_stay_on_a_borrowed_device(berg):
    borrowed = client_for(berg.grandma)
    borrowed.post(PREFERENCES, {"language": "nb", "theme": "dark"})
    assert '<html lang="nb">' in client_for(berg.grandma).get(PREFERENCES).text

    borrowed.post(reverse("accounts:logout"))
    assert '<html lang="en" data-theme="dark">' in borrowed.get(PREFERENCES).text


def test_an_unknown_choice_saves_nothing(db, client):
    response = client.post(PREFERENCES, {"language": "sv", "theme": "neon"})
    assert "neon is not one of the available choices" in response.text
    assert "django_language" not in response.cookies


@pytest.mark.parametrize(
    ("back", "target"),
    [("/rules/", "/rules/"), ("https://example.com/", PREFERENCES), ("//example.com", PREFERENCES), ("x", PREFERENCES)],
)
def test_saving_leads_back_but_never_off_the_site(db, client, back, target):
    assert client.post(PREFERENCES, {}, query_params={"next": back}).url == target
