"""The Caddy and nginx sites that the manual gives, with only their ports, name and certificate changed."""

import re
import ssl
import subprocess
from urllib.error import HTTPError

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness.server import ROOT, free_port
from benchmarks.harness.services import Caddy, Nginx
from tests.ops.support import Visitor, sql

pytestmark = [pytest.mark.process, pytest.mark.services]


def documented(name, site, changes=()):
    text = (ROOT / "docs/deploy" / name).read_text()
    for there, here in [*changes, ("cards.example.org", "localhost"), ("127.0.0.1:8000", f"127.0.0.1:{site.port}")]:
        assert there in text
        text = text.replace(there, here)
    return text


def open_socket(visitor, tls):
    address = f"{visitor.url.replace('https', 'wss')}/ws/family/1/"
    return connect(address, ssl=tls, additional_headers=visitor.headers, proxy=None)


def plays_securely(visitor, tls):
    with open_socket(visitor.sign_in(), tls) as screen:
        screen.send("ping")
        return screen.recv(60) == "pong" and visitor.cookie("sessionid").secure


def test_https_and_its_websocket_through_caddy(site):
    caddy = Caddy()
    caddy.site, site.env["KORTKVELD_URL"] = documented("Caddyfile", site), f"https://localhost:{caddy.port}"
    site.start()
    with caddy:
        tls = ssl.create_default_context(cafile=caddy.authority)
        kari = Visitor(site.env["KORTKVELD_URL"], tls)
        assert plays_securely(kari, tls)

        kari.opener.addheaders.append(("X-Forwarded-For", "127.9.9.9"))
        kari.post("/accounts/login/", username="kari", password="a guess")
        assert sql(site, "SELECT ip_address FROM axes_accessattempt") == [("127.0.0.1",)]

        site.kill()
        with pytest.raises(HTTPError, match="502"):
            kari.get("/accounts/join/a-secret/")
        log = (caddy.folder / "log").read_text()
    assert "connection refused" in log
    assert "a-secret" not in log


def proxy(site, port, folder, without=None):
    changes = {
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
    }
    text = documented("nginx.conf", site, changes.items())
    nginx = Nginx()
    nginx.port, nginx.site = port, re.sub(f"proxy_set_header {without} .*", "", text)
    return nginx


def test_https_and_its_websocket_through_nginx(site, tmp_path):
    make_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost "
        "-keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(make_certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    tls, port = ssl.create_default_context(cafile=tmp_path / "fullchain.pem"), free_port()
    site.env["KORTKVELD_URL"] = f"https://localhost:{port}"
    site.start()
    kari = Visitor(site.env["KORTKVELD_URL"], tls)

    with proxy(site, port, tmp_path):
        assert plays_securely(kari, tls)

    with proxy(site, port, tmp_path, without="Upgrade"), pytest.raises(InvalidStatus):
        open_socket(kari, tls)
    assert "does not pass WebSockets on" in site.log

    with proxy(site, port, tmp_path, without="X-Forwarded-Proto"), pytest.raises(HTTPError) as refused:
        kari.get("/")
    assert b"must send the header X-Forwarded-Proto" in refused.value.read()
