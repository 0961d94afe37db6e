from django.test import Client
from django.utils import timezone

from accounts import throttle
from accounts.models import Key, Role
from accounts.services import keys, players
from tests.accounts.helpers import actor_at, also_in, can_sign_in, url
from tests.support.households import client_for


def type_code(code, client=None):
    client = client or Client()
    client.get(url("code"))
    return client.post(url("code"), {"code": code})


def test_one_screen_has_a_code_for_every_child(berg):
    mia = players.add_player(berg.family, "Mia")
    page = client_for(berg.adult).post(url("codes"))
    codes = page.context["codes"]
    assert [code.player for code in codes] == [berg.child, mia]
    assert "no-store" in page["Cache-Control"]
    for code in codes:
        phone = Client()
        type_code(f" {code.code.lower().replace('-', ' ')} ", phone)
        assert actor_at(phone).player == code.player


def test_a_code_works_once_and_a_link_preview_does_not_use_it(berg, client):
    code = keys.sign_in_code(berg.child, by=berg.adult)
    preview = Client()
    assert (preview.head(code.path).status_code, preview.get(code.path).status_code) == (200, 200)
    assert actor_at(preview) is None
    client.post(code.path)
    assert actor_at(client).player == berg.child
    assert Client().post(code.path).status_code == 404
    assert type_code(code.code).context["form"].errors


def test_a_code_is_stored_hashed(berg):
    code = keys.sign_in_code(berg.child, by=berg.adult)
    stored = str(Key.objects.values().get()).lower()
    assert code.path.split("/")[-2] not in stored
    assert code.code.replace("-", "").lower() not in stored.replace("-", "")


def test_a_code_ends_with_time_a_newer_code_or_a_change_of_powers(berg, lund):
    def works(code):
        return Client().get(code.path).status_code == 200

    first, second = (keys.sign_in_code(berg.child, by=berg.adult) for _ in range(2))
    assert (works(first), works(second)) == (False, True)
    Key.objects.update(expires_at=timezone.now())
    assert not works(second)

    code = keys.sign_in_code(berg.child, by=berg.grandma)
    players.remove(berg.grandma, by=berg.adult)
    assert not works(code)

    code = keys.sign_in_code(berg.child, by=berg.adult)
    also_in(lund, berg.child, Role.ADULT)
    assert not works(code)


def test_a_sign_in_link_is_no_reset_link(berg, client):
    token = keys.sign_in_code(berg.child, by=berg.adult).path.split("/")[-2]
    assert client.get(url("reset", token)).status_code == 404


def test_one_childs_typing_does_not_stop_another(berg):
    code, clumsy = keys.sign_in_code(berg.child, by=berg.adult), Client()
    assert [type_code("AAAA-AAAA", clumsy).status_code for _ in range(8)] == [200] * 7 + [429]
    assert type_code(code.code, clumsy).status_code == 429
    assert can_sign_in("kari")
    assert type_code(code.code).status_code == 302


def test_forgetting_the_cookie_does_not_buy_endless_guesses(berg, monkeypatch):
    monkeypatch.setitem(throttle.TRIES, "all-codes", 3)
    assert [type_code("AAAA-AAAA").status_code for _ in range(3)] == [200, 200, 429]
    assert type_code(keys.sign_in_code(berg.child, by=berg.adult).code).status_code == 429
