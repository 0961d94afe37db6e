"""A TV is paired by an adult, shows but never acts, and is gone when it is revoked."""

import json
from datetime import timedelta

import pytest
from channels.db import database_sync_to_async
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import consumers, throttle
from accounts.models import PairedTv, TvCode
from accounts.services import tvs
from games.ledger.services.hidden import erase_family
from tests.support.households import client_for, tv_of
from tests.support.screens import status_of
from tests.support.sockets import connects, socket_for
from tests.support.tables import athlete_table, snapshot

HOME, NOW, PAIR = reverse("tv:home"), reverse("tv:now"), reverse("accounts:pair_tv")


def code_on(tv):
    return str(tv.get(HOME).context["code"])


def is_paired(tv):
    return tv.get(NOW).status_code == 200


def test_a_code_pairs_its_own_tv_once_however_it_is_typed(berg, lund):
    tv, other, phone = Client(headers={"User-Agent": "SMART-TV; Linux; Tizen 7.0"}), Client(), client_for(berg.adult)
    code = code_on(tv)
    assert code == code_on(tv) != code_on(other)
    assert code in phone.get(PAIR, {"code": code}).text
    assert not is_paired(tv)

    listed = phone.post(PAIR, {"code": code.lower().replace("-", " ")}, follow=True, headers={"Accept-Language": "nb"})
    assert "Samsung TV" in listed.text
    assert (is_paired(tv), is_paired(other)) == (True, False)
    assert "Hva skal vi spille?" in tv.get(reverse("tv:idle")).text
    assert "does not work" in client_for(lund.adult).post(PAIR, {"code": code}).text
    assert PairedTv.objects.get().family == berg.family


def test_a_code_runs_out_and_the_tv_gets_another(berg):
    tv, phone = Client(), client_for(berg.adult)
    old = code_on(tv)
    TvCode.objects.update(expires_at=timezone.now())
    assert "does not work" in phone.post(PAIR, {"code": old}).text
    phone.post(PAIR, {"code": code_on(tv)})
    assert is_paired(tv)


def test_guessing_codes_and_asking_for_them_are_limited(berg, monkeypatch):
    monkeypatch.setitem(throttle.TRIES, "new-tv", 2)
    tv, phone = Client(), client_for(berg.adult)
    code = code_on(tv)
    for guess in range(throttle.TRIES["tv-code"]):
        phone.post(PAIR, {"code": f"wrong {guess}\N{PLAYING CARD ACE OF SPADES}"})
    assert "too many tries" in phone.post(PAIR, {"code": code}).text
    assert not is_paired(tv)

    answers = [Client().get(HOME) for _ in range(3)]
    assert "too many tries" in answers[-1].text
    assert (TvCode.objects.count(), code_on(tv)) == (2, code)


def test_a_sign_in_left_on_the_tv_ends_unless_it_does_the_pairing(berg):
    tv, laptop = client_for(berg.grandma), client_for(berg.adult)
    for screen in (tv, laptop):
        laptop.post(PAIR, {"code": code_on(screen)})
        assert is_paired(screen)
    assert [screen.get(reverse("home")).status_code for screen in (tv, laptop)] == [302, 200]


def test_a_pairing_lasts_a_year_from_its_last_use(berg):
    tv = tv_of(berg.family)
    PairedTv.objects.update(last_used_at=timezone.now() - timedelta(days=360))
    assert tvs.COOKIE in tv.get(NOW).cookies
    assert PairedTv.objects.get().last_used_at > timezone.now() - timedelta(days=1)
    PairedTv.objects.update(last_used_at=timezone.now() - timedelta(days=370))
    assert not is_paired(tv)


def test_a_frame_that_outlasts_the_pairing_says_so_and_offers_no_sign_in(berg):
    tv = tv_of(berg.family)
    tvs.revoke(PairedTv.objects.get())
    for url in reverse("tv:idle"), reverse("seasons:stage", args=[2024]):
        answer = tv.get(url)
        assert (answer.status_code, answer.text) == (403, "The device is signed out.")
        assert "frame-ancestors 'self'" in answer["Content-Security-Policy"]


def is_signed_out(berg):
    client_for(berg.adult).post(reverse("accounts:unpair_tv", args=[PairedTv.objects.get().pk]))


def loses_its_family(berg):
    erase_family(berg.family)


def vanishes_unannounced(berg):
    PairedTv.objects.all().delete()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("ending", [is_signed_out, loses_its_family, vanishes_unannounced])
async def test_its_socket_shows_no_hand_obeys_nothing_and_closes_with_the_pairing(berg, ending, monkeypatch):
    table = await database_sync_to_async(athlete_table)([berg.adult, berg.child], "Y5 P1|R4")
    tv, before = await database_sync_to_async(tv_of)(berg.family), await database_sync_to_async(snapshot)(table)
    path = f"/ws/tv/table/{table.pk}/"
    socket = socket_for(tv, path)
    await socket.connect(timeout=60)
    frames = [await socket.receive_from(60)]
    play = {"move": "play", "seat": 0, "card": "Y5", "pile": 0}
    for do in ("move", "stop", "stand_in", "fetch_seat", "pace", "look", "hint"):
        fields = {"seat": 0, "seen": before.version, "moves": [play], "keep": False, "pace": 400, "stage": 1}
        await socket.send_to(json.dumps({"do": do, **fields}))
        frames.append(await socket.receive_from(60))
    assert {status_of(frame)["seat"] for frame in frames} == {None}
    assert not any(card in frame for frame in frames for card in ("Y5", "P1", "R4"))
    assert await database_sync_to_async(snapshot)(table) == before

    await database_sync_to_async(ending)(berg)
    if ending is vanishes_unannounced:
        monkeypatch.setattr(consumers, "RECHECK_SECONDS", -1)
        await socket.send_to("ping")
    assert (await socket.receive_output(60))["code"] == consumers.CLOSE_ACCESS_CHANGED
    await socket.disconnect()
    assert not await connects(tv, path)
    assert not await database_sync_to_async(is_paired)(tv)
