import pytest
from django.test import Client

from accounts.models import User
from accounts.names import fold
from tests.accounts.helpers import NEW_PASSWORD, actor_at, url
from tests.support.forms import submit, text_of
from tests.support.households import PASSWORD, client_for


def add(berg, **typed):
    return submit(client_for(berg.adult), url("add_player"), "Add the player", follow=True, **typed)


@pytest.mark.parametrize("unseen", "\u00ad\u034f\u200b\u200d\u2060\ufe0f\ufeff\U000e0041")
def test_an_invisible_character_makes_no_new_name(berg, unseen):
    assert fold(f"A{unseen}\u030ase {unseen}") == "åse"
    assert "already has a player" in text_of(add(berg, name=f"Ka{unseen}ri"))


@pytest.mark.parametrize("name", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u200d\ufe0f", "Mia\u3164Berg"])
def test_a_blank_is_no_name(berg, name):
    assert "ordinary letters" in text_of(add(berg, name=name))


@pytest.mark.parametrize("username", ["\u3164", "mia\u3164"])
def test_a_blank_is_no_user_name(berg, username):
    assert "Use letters and digits" in text_of(add(berg, name="Mia", username=username, password=NEW_PASSWORD))


def test_an_emoji_stays_in_one_piece(berg):
    name = "Mia 👩\u200d🚀 ❤\ufe0f"
    assert f"{name} is in the family." in text_of(add(berg, name=name))


def signs_in_as(username):
    phone = Client()
    submit(phone, url("login"), "Sign in", username=username, password=PASSWORD)
    return actor_at(phone).player


@pytest.mark.parametrize("stored", ["kari\u1160", "\u1160"])
def test_an_old_account_with_an_invisible_character_still_signs_in_beside_its_twin(berg, stored):
    User.objects.filter(username="åse").update(username=stored, folded_name=stored)
    User.objects.get(username=stored).save()
    assert signs_in_as(stored.replace("\u1160", "\u3164")) == berg.grandma
    assert signs_in_as("kari") == signs_in_as("\u200bKari") == berg.adult
