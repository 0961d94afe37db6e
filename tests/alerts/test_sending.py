"""The push protocol, the mail server, and what goes wrong with them."""

import asyncio
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.urls import reverse
from django.utils import timezone
from django.utils.http import http_date

from accounts import throttle
from accounts.models import Device
from accounts.services import devices, users
from benchmarks.harness.server import ROOT, wait_until
from config import settings as real_settings
from config.hosting import mail as smtp
from config.hosting.backups import archive
from config.runtime.database.connections import separate_connection
from games.alerts import checks, push, queries, sending, services
from games.alerts.models import Alert, Delivery, Kind, SiteKey, Subscription
from games.rules.athlete.moves import End
from games.tables.services.moves import make_move
from games.tables.unattended import turns
from tests.accounts.helpers import NEW_PASSWORD, shared_tablet
from tests.support.forms import submit, text_of
from tests.support.households import PASSWORD, client_for
from tests.support.loops import run
from tests.support.post import PushService, decoded, decrypt, encoded
from tests.support.shared_server import server_on_the_test_database

PAGE = reverse("alerts:mine")


def retry(post):
    Delivery.objects.update(due=timezone.now())
    post.send_due()


def test_the_stand_in_opens_the_example_in_rfc_8291():
    body = (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl"
        "7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    secret = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    key, auth = ec.derive_private_key(secret, ec.SECP256R1()), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(decoded(body), key, auth) == b"When I grow up, I want to be a watermelon"


def test_only_https_addresses_of_the_listed_services_are_allowed(settings):
    settings.PUSH_HOSTS = real_settings.PUSH_HOSTS  # only to check texts against: nothing is sent
    allowed = """https://fcm.googleapis.com/fcm/send/a:b https://FCM.googleapis.com:443/a https://web.push.apple.com/a
        https://updates.push.services.mozilla.com/wpush/v2/a https://wns2-db5p.notify.windows.com/w/?token=a%2b"""
    refused = r"""http://fcm.googleapis.com/a //fcm.googleapis.com/a https://fcm.googleapis.com:8443/a https://
        https://fcm.googleapis.com.evil.test/a https://fcm.googleapis.com@evil.test/a https://a@fcm.googleapis.com/a
        https://evil.test\@web.push.apple.com/a https://evil.test\.push.apple.com/a https://evil.test#.push.apple.com
        https://evil.test%2f.push.apple.com/a https://evilpush.apple.com/a https://127.0.0.1/a https://[::1]/a
        https://fcm.googleapis.com:x/a https://xn--/a"""
    assert [address for address in f"{allowed} {refused}".split() if push.allowed_address(address)] == allowed.split()


def test_an_unlisted_listener_gets_nothing_from_the_form_the_database_or_a_redirect(post, berg, table, phone):
    with PushService(post.tls) as unlisted:
        elsewhere, kari = unlisted.new_phone(phone.site_key), client_for(berg.adult)
        for wrong, complaint in [
            ({"endpoint": elsewhere.endpoint}, "not on the site's list"),
            ({"endpoint": phone.endpoint.replace("https", "http")}, "not on the site's list"),
            ({"p256dh": encoded(b"\4" + bytes(64))}, "not understood"),
            ({"auth": "short"}, "not understood"),
        ]:
            sent = {"endpoint": phone.endpoint, **phone.keys, **wrong}
            assert complaint in text_of(submit(kari, PAGE, "Turn on alerts here", follow=True, **sent))
        phone.answers = [(307, {"Location": elsewhere.endpoint})]
        post.send_due()
        assert (len(post.push.requests), Delivery.objects.count()) == (1, 0)
        Subscription.objects.update(endpoint=elsewhere.endpoint)
        assert not checks.send_test_push(Subscription.objects.get()).was_sent
        assert (unlisted.connections, Subscription.objects.count()) == (0, 0)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped_and_the_others_are_served(post, berg, table, phone, status):
    tablet = post.subscribe(client_for(berg.adult))
    phone.answers = [(status, {})]
    post.send_due()
    assert (Subscription.objects.get().endpoint, len(tablet.messages)) == (tablet.endpoint, 1)


def test_a_service_that_asks_us_to_wait_is_left_alone_for_that_long(post, berg, table, phone):
    for retry_after, seconds in [("600", 600), (http_date(time.time() + 3000), 3000), ("soon", 60), ("9" * 99, 86400)]:
        Subscription.objects.update(rests_until=None)
        phone.answers, before = [(429, {"Retry-After": retry_after})], timezone.now()
        retry(post)
        assert abs(Delivery.objects.get().due - before - timedelta(seconds=seconds)) < timedelta(seconds=50)
    retry(post)
    assert "asks us to wait" in checks.send_test_push(Subscription.objects.get()).text
    assert len(post.push.requests) == 4
    Subscription.objects.update(rests_until=timezone.now())
    retry(post)
    assert len(phone.messages) == 1


def test_what_fails_for_now_is_tried_again_and_only_by_the_way_that_failed(post, berg, table, phone, monkeypatch):
    post.choose_mail(berg.adult)
    phone.answers, post.mail.answers = [(500, {}), "drip"], ["451 Not now"]
    post.send_due()
    post.send_due()
    assert (len(post.push.requests), post.mail.mails) == (1, [])
    with monkeypatch.context() as patch:
        patch.setattr(push, "EXCHANGE_SECONDS", 0.5)
        retry(post)
    phone.answers.clear()
    retry(post)
    assert (len(phone.messages), len(post.mail.mails), Delivery.objects.count()) == (1, 1, 0)


def test_the_test_button_says_what_became_of_each_message(post, berg, phone, settings, monkeypatch):
    def press():
        return text_of(submit(kari, PAGE, "Save and send a test", follow=True))

    post.choose_mail(berg.adult)
    kari = client_for(berg.adult)
    said = press()
    assert ("push service took" in said, "mail server took" in said) == (True, True)
    assert (phone.titles, len(post.mail.mails)) == (["This is a test"], 1)

    phone.answers, post.mail.answers = [(403, {})], ["550 No such user"]
    said = press()
    assert ("status 403" in said, "code 550" in said, "took" in said) == (True, True, False)

    def drip(listener):
        with suppress(OSError), listener.accept()[0] as connected:
            while True:
                connected.send(b"2")
                time.sleep(0.1)

    monkeypatch.setattr(smtp, "EXCHANGE_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, args=[listener], daemon=True).start()
        settings.EMAIL_PORT = listener.getsockname()[1]
        assert not checks.send_test_mail(berg.adult.user.email).was_sent

    monkeypatch.setitem(throttle.TRIES, "test-alert", 2)
    assert ("too many" in press(), len(post.push.requests)) == (True, 2)


def test_every_way_of_signing_a_device_out_ends_its_subscription(post, berg):
    user = berg.adult.user
    for sign_out in (
        lambda client: client.post(reverse("accounts:logout")),
        lambda client: devices.revoke(user.devices.get()),
        lambda client: submit(client, reverse("accounts:share"), "Share"),
        lambda client: users.set_password(user, NEW_PASSWORD),
    ):
        post.subscribe(client := client_for(berg.adult))
        assert Subscription.objects.count() == 1
        sign_out(client)
        assert not Subscription.objects.exists()
    post.subscribe(client_for(berg.adult))
    Device.objects.update(expire_date=timezone.now())
    assert not services.tell(berg.adult.pk, Kind.SEAT, 1)
    tablet = shared_tablet(berg.adult, face=berg.adult)
    tablet.post(reverse("accounts:unlock"), {"password": NEW_PASSWORD})
    assert "shared by the family" in text_of(tablet.get(PAGE))


def test_the_device_that_changes_the_password_keeps_its_alerts_and_the_others_lose_theirs(post, berg):
    kari = client_for(berg.adult)
    phone = post.subscribe(kari)
    post.subscribe(client_for(berg.adult))
    submit(kari, reverse("accounts:password"), "Save", password=PASSWORD, new_password=NEW_PASSWORD)
    assert [each.endpoint for each in queries.subscriptions_of(berg.adult.user)] == [phone.endpoint]
    assert Subscription.objects.get().device_id == kari.session.session_key


def test_the_keys_and_subscriptions_are_in_the_backup(post, phone, tmp_path):
    with archive.take_snapshot() as snapshot, (tmp_path / "copy.zip").open("wb") as file:
        archive.write(snapshot, file)
    with archive.read(tmp_path / "copy.zip") as snapshot, separate_connection(snapshot.database) as restored:
        key = SiteKey.objects.using(restored.alias).get()
        subscription = Subscription.objects.using(restored.alias).get()
    run(push.send(subscription, checks.Message("Restored", "", "/"), key))
    assert phone.titles == ["Restored"]


def test_of_several_processes_one_sends_and_what_a_dead_one_held_is_sent_later(post, table, phone):
    for _process in range(2):
        services.tell_all(turns.new_turns(set())[1])
    assert [bool(sending.claim(by_mail=False)) for _process in range(2)] == [True, False]
    post.send_due()
    assert phone.messages == []
    retry(post)
    assert len(phone.messages) == 1


@pytest.mark.process
def test_a_hanging_service_holds_up_nothing_else_and_a_killed_server_loses_nothing(post, berg, table, phone):
    post.choose_mail(berg.grandma)
    post.choose_mail(berg.adult)
    phone.answers = ["drip"]
    server = server_on_the_test_database()
    server.env |= post.env
    with server:
        wait_until(lambda: post.push.requests and post.mail.to(berg.adult), "the first alerts")
        server.kill()
        make_move(table.pk, 0, [End(0)])
        server.start()
        wait_until(lambda: post.mail.to(berg.grandma), "the turn that began while the server was down")
    assert (len(post.mail.mails), phone.messages) == (2, [])


def test_without_https_and_smtp_nothing_is_queued_and_the_page_says_why(post, berg, table, phone, settings):
    post.choose_mail(berg.adult)
    settings.PUSH_CONFIGURED = settings.MAIL_CONFIGURED = False
    kari = client_for(berg.adult)
    assert not services.tell(berg.adult.pk, Kind.SEAT, table.pk)
    for loop in (turns.watch, sending.watch):
        run(asyncio.wait_for(loop(), 60))  # it has nothing to watch
    assert not checks.send_test_mail("kari@berg.test").was_sent
    assert not checks.send_test_push(Subscription.objects.get()).was_sent
    assert (Alert.objects.count(), post.push.connections, post.mail.mails) == (0, 0, [])
    said = text_of(kari.get(PAGE))
    assert ("plain http" in said, "cannot send e-mail" in said) == (True, True)
    assert b"alerts/" not in kari.get(table.get_absolute_url()).content


@pytest.mark.process
def test_starting_imports_no_http_client(tmp_path):
    script = "import sys, config.asgi, games.alerts.sending; print({'httpx', 'webpush', 'pydantic'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout == "set()\n"
