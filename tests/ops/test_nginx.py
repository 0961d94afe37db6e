"""The nginx site that the manual gives, with only its ports, name and certificate changed."""

import re
import ssl
import subprocess
from urllib.error import HTTPError

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness.server import ROOT, free_port
from benchmarks.harness.services import Nginx
from tests.ops.support import Visitor

pytestmark = [pytest.mark.process, pytest.mark.services]


def proxy(site, port, folder, without=None):
    text = (ROOT / "docs/deploy/nginx.conf").read_text()
    for documented, here in {
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "cards.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
    }.items():
        assert documented in text
        text = text.replace(documented, here)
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

    def open_socket():
        return connect(f"wss://localhost:{port}/ws/family/1/", ssl=tls, additional_headers=kari.headers, proxy=None)

    with proxy(site, port, tmp_path):
        kari.sign_in()
        assert kari.cookie("sessionid").secure
        with open_socket() as screen:
            screen.send("ping")
            assert screen.recv(60) == "pong"

    with proxy(site, port, tmp_path, without="Upgrade"), pytest.raises(InvalidStatus):
        open_socket()
    assert "does not pass WebSockets on" in site.log

    with proxy(site, port, tmp_path, without="X-Forwarded-Proto"), pytest.raises(HTTPError) as refused:
        kari.get("/")
    assert b"must send the header X-Forwarded-Proto" in refused.value.read()
