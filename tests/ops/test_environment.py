from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from config.hosting.secret_key import secret_key


def database(name):
    return environment.database(name, Path("default.sqlite3"), 5)


def own_name(name):
    return environment.local_name(name, "kortkveld")


@pytest.mark.parametrize(
    ("read", "value", "expected"),
    [
        (environment.site_url, " HTTPS://Cards.Example.org:443/ ", "https://cards.example.org"),
        (environment.site_url, "http://[::1]:8000", "http://[::1]:8000"),
        (environment.site_url, "https://kortkväll.example", "https://xn--kortkvll-5za.example"),
        (environment.site_url, "", ""),
        (
            environment.host_names,
            "nas.lan, http://Cards.home:8000/ .berg.test",
            ["nas.lan", "cards.home", ".berg.test"],
        ),
        (own_name, "Berg-Cards.local", "berg-cards.local"),
        (own_name, "no", ""),
        (lambda name: database(name)["PASSWORD"], "postgres://kari:12#blå/@localhost/cards", "12#blå/"),
        (lambda name: database(name)["HOST"], "postgres://kari:pw@db/cards?application_name=a@b", "db"),
        (lambda name: database(name)["NAME"], "sqlite:////home/kari@berg/cards", "/home/kari@berg/cards"),
        (
            lambda name: environment.channel_layer(name)["CONFIG"]["hosts"],
            "redis://:12#3@cache",
            ["redis://:12%233@cache"],
        ),
        (environment.flag, "Yes", True),
        (environment.flag, "0", False),
        (
            environment.smtp,
            "smtps://kari%40berg.test:p%2Fss@mail.berg.test",
            {"host": "mail.berg.test", "port": 465, "user": "kari@berg.test", "password": "p/ss", "scheme": "smtps"},
        ),
    ],
)
def test_values_are_read_as_people_write_them(monkeypatch, read, value, expected):
    monkeypatch.setenv("SETTING", value)
    assert read("SETTING") == expected


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (environment.site_url, "hunter2.example.org"),
        (environment.site_url, "https://example.org/hunter2"),
        (environment.site_url, "https://example.org:hunter2"),
        (environment.host_names, "[hunter2"),
        (environment.flag, "hunter2"),
        (lambda name: environment.number(name, 0), "hunter2"),
        (environment.smtp, "imap://kari:hunter2@mail.test"),
        (environment.smtp, "smtp://kari:hunter2%e5@mail.test"),
        (own_name, "hunter2 kväll"),
        (environment.channel_layer, "hunter2"),
        (database, "mysql://kari:hunter2@localhost/cards"),
        (database, "postgres://kari:hunter2@localhost:port/cards"),
        (database, "hunter2"),
    ],
)
def test_a_wrong_value_is_named_but_not_repeated(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING must be") as refusal:
        read("SETTING")
    assert "hunter2" not in str(refusal.value)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    assert secret_key(tmp_path / "new") == secret_key(tmp_path / "new") != secret_key(tmp_path / "other")
    assert (tmp_path / "new/secret-key").stat().st_mode & 0o077 == 0
