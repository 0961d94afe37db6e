import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Family, Key, Role, User
from accounts.services.setup import setup_path
from tests.support.households import PASSWORD, client_for

pytestmark = pytest.mark.django_db
FOUNDER = {"family": "Berg", "name": "Åse", "username": "åse", "password": PASSWORD, "time_zone": "Europe/Stockholm"}


def test_the_link_makes_the_admin_and_the_first_family(client):
    page = client.post(setup_path(), FOUNDER, follow=True)
    actor = page.context["actor"]
    assert (actor.player.name, actor.player.role, actor.family.time_zone) == ("Åse", Role.ADULT, "Europe/Stockholm")
    assert actor.user.is_superuser
    assert actor.is_organiser


def test_using_one_link_ends_them_all(client):
    first, second = setup_path(), setup_path()
    assert Client().get(first).status_code == 200
    client.post(first, FOUNDER)
    for path in (first, second):
        assert Client().post(path, FOUNDER | {"username": "mallory"}).status_code == 404
    assert (setup_path(), User.objects.count(), Key.objects.count()) == (None, 1, 0)


def test_there_is_no_way_in_without_the_link(client, settings):
    settings.OPEN_SIGNUP = True
    setup_path()
    for path in (reverse("accounts:setup", args=["0" * 32]), reverse("accounts:sign_up")):
        assert client.post(path, FOUNDER).status_code == 404
    assert "set-up link" in client.get(reverse("accounts:login")).text


def test_an_admin_made_by_command_ends_the_link_and_can_start_a_family(client):
    path = setup_path()
    client.force_login(User.objects.create_superuser("root"), "accounts.backends.NameBackend")
    assert Client().post(path, FOUNDER).status_code == 404
    assert client.post(reverse("accounts:new_family"), FOUNDER, follow=True).context["actor"].is_organiser


def test_a_mistake_keeps_what_was_typed_and_the_link(client):
    path = setup_path()
    page = client.post(path, FOUNDER | {"password": "short"})
    assert list(page.context["form"].errors) == ["password"]
    assert 'value="Berg"' in page.text
    client.post(path, FOUNDER | {"time_zone": "../../nowhere"})
    assert Family.objects.get().time_zone == "Europe/Oslo"


def test_sign_up_is_closed_until_the_site_opens_it(client, settings, berg):
    User.objects.create_superuser("root")
    newcomer = FOUNDER | {"username": "nils"}
    assert client.post(reverse("accounts:sign_up"), newcomer).status_code == 404
    assert client_for(berg.adult).post(reverse("accounts:new_family"), FOUNDER).status_code == 404

    settings.OPEN_SIGNUP = True
    actor = client.post(reverse("accounts:sign_up"), newcomer, follow=True).context["actor"]
    assert (actor.is_adult, actor.user.is_superuser, actor.family == berg.family) == (True, False, False)
    assert client_for(berg.adult).post(reverse("accounts:new_family"), FOUNDER).status_code == 302
    assert client_for(berg.child).post(reverse("accounts:new_family"), FOUNDER).status_code == 404


def test_sign_ups_from_one_address_are_limited(settings):
    settings.OPEN_SIGNUP = True
    User.objects.create_superuser("root")
    answers = [Client().post(reverse("accounts:sign_up"), FOUNDER | {"username": f"u{n}"}) for n in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
