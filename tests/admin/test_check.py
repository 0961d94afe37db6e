import pytest
from django.urls import reverse

from accounts.models import User
from config.hosting import network
from tests.support.forms import soup_of, submit, text_of
from tests.support.households import client_for

SITE = "https://cards.example.org"


@pytest.fixture
def kari(berg):
    User.objects.filter(pk=berg.adult.user_id).update(is_superuser=True, email="kari@berg.test")
    return client_for(berg.adult)


def found(client, origin, socket="echoed", **headers):
    page = client.get(reverse("check:connection"), {"origin": origin, "socket": socket}, headers=headers)
    return {panel.h2.text: (panel["data-state"], panel.p.text) for panel in soup_of(page).select("[data-state]")}


def test_a_site_on_one_computer_is_told_how_to_let_phones_in(kari, monkeypatch):
    state, text = found(kari, "http://localhost:8000", host="localhost:8000")["Address"]
    assert (state, "--lan" in text) == ("off", True)

    monkeypatch.setattr(network, "serves_lan", True)
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.5"])
    findings = found(kari, "http://localhost:8000", host="localhost:8000")
    assert [state for state, _ in findings.values()] == ["works", "off", "works"]
    assert "http://192.168.1.5" in findings["Address"][1]


def test_a_proxy_that_the_site_was_not_told_of_gets_the_setting_spelled_out(kari):
    findings = found(kari, SITE)
    for name in ("Address", "HTTPS"):
        assert findings[name][0] == "broken"
        assert f"KORTKVELD_URL={SITE}" in findings[name][1]


def test_a_site_on_the_internet_needs_its_address_and_its_callers(kari, settings):
    settings.SITE_URL, settings.HTTPS, settings.PROXIES = SITE, True, 1
    assert {state for state, _ in found(kari, SITE, x_forwarded_for="192.0.2.7").values()} == {"works"}
    assert "X-Forwarded-For" in found(kari, SITE)["HTTPS"][1]
    assert found(kari, "https://other.example.org")["Address"][0] == "broken"


@pytest.mark.parametrize(("socket", "advice"), [("closed", "Upgrade"), ("opened", "Redis")])
def test_a_socket_that_fails_gets_advice_for_where_it_failed(kari, socket, advice):
    state, text = found(kari, "http://testserver", socket)["WebSocket"]
    assert (state, advice in text) == ("broken", True)


def test_without_mail_and_https_the_page_says_what_to_set_up(kari):
    page = kari.get(reverse("check:page"))
    assert "KORTKVELD_SMTP_URL=" in text_of(page)
    assert "only from a site with HTTPS" in text_of(page)
    assert not soup_of(page).select(".checks form")


def test_a_test_mail_is_reported_as_it_went(berg, kari, post):
    assert "The mail server took" in text_of(submit(kari, reverse("check:page"), "Send a test"))
    assert [mail["To"] for mail in post.mail.mails] == ["kari@berg.test"]

    post.mail.answers.append("550 Not from that address")
    said = text_of(submit(kari, reverse("check:page"), "Send a test"))
    assert "was not sent" in said
    assert "KORTKVELD_MAIL_FROM" in said
    assert "valid" in text_of(submit(kari, reverse("check:page"), "Send a test", address="kari"))
    assert len(post.mail.mails) == 1


def test_a_test_push_is_reported_as_it_went(kari, post):
    assert "Turn alerts on for one of your devices" in text_of(kari.get(reverse("check:page")))
    phone = post.subscribe(kari)
    assert "The push service took" in text_of(submit(kari, reverse("check:page"), "Send a test to my devices"))
    assert phone.titles == ["This is a test"]

    phone.answers.append((403, {}))
    assert "its clock is right" in text_of(submit(kari, reverse("check:page"), "Send a test to my devices"))
