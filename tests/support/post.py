"""A push service and a mail server on the loopback, which are all that a test ever sends to.

The fixture `post` points this process at them, and `server_post` the real server too:

    phone = post.subscribe(page_or_client)    # `phone.messages` are what it would show
    post.choose_mail(player)                  # `post.mail.to(player)` are their e-mails
    post.send_due()                           # without a server; with one, `post.wait_for(...)`
"""

import base64
import email
import email.policy
import json
import os
import re
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client
from django.urls import reverse

from benchmarks.harness.server import free_port, wait_until
from config.runtime.database import in_writer
from games.alerts import push, sending, services
from games.alerts.models import Choices, Delivery
from games.tables.unattended import turns
from tests.support.forms import submit
from tests.support.loops import run


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(f"{text}==")


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, key, auth):
    """As a browser does, by RFC 8291."""
    salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), theirs))
    secret = HKDF(hashes.SHA256(), 32, auth, b"WebPush: info\0" + _point(key) + theirs).derive(shared)
    content_key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    padded = AESGCM(content_key).decrypt(nonce, sealed, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def certificate(folder):
    """A server's context for 127.0.0.1, and the file for a client's `SSL_CERT_FILE`."""
    pem = folder / "loopback.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    return context, pem


class Phone:
    """A subscribed browser."""

    def __init__(self, endpoint, site_key):
        self.endpoint, self.site_key = endpoint, site_key
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.keys = {"p256dh": encoded(_point(self.key)), "auth": encoded(self.auth)}
        self.messages = []
        self.answers = []  # to give before the usual 201: a status and its headers, or "drip"

    @property
    def titles(self):
        return [message["title"] for message in self.messages]

    def open(self, headers, body):
        """The message, if the request is all that a strict push service asks for."""
        scheme, _, rest = headers["Authorization"].partition(" ")
        vapid = dict(part.strip().split("=") for part in rest.split(","))
        assert (scheme, vapid["k"], headers["Content-Encoding"]) == ("vapid", self.site_key, "aes128gcm")
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(self.site_key))
        claims = jwt.decode(vapid["t"], signer, ["ES256"], audience="https://127.0.0.1")
        assert claims["exp"] <= time.time() + 24 * 60 * 60
        assert claims["sub"].startswith("mailto:")
        assert int(headers["TTL"]) > 0
        assert headers["Urgency"] in ("very-low", "low", "normal", "high")
        assert len(body) <= 4096
        return json.loads(decrypt(body, self.key, self.auth))


class _PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(self.headers)
        body, phone = self.rfile.read(int(self.headers["Content-Length"])), self.server.phones[self.path]
        message = phone.open(self.headers, body)
        answer = phone.answers.pop(0) if phone.answers else (201, {})
        if answer == "drip":
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.1 201 Created\r\nSlow: ")
                while not self.server.closing.wait(0.05):
                    self.wfile.write(b"z")
            return
        if answer[0] == 201:
            phone.messages.append(message)
        self.send_response(answer[0])
        for name, value in answer[1].items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *anything):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, tls):
        super().__init__(("127.0.0.1", 0), _PushHandler)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.host = f"127.0.0.1:{self.server_port}"
        self.phones, self.requests, self.closing = {}, [], threading.Event()
        self.connections = 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def new_phone(self, site_key):
        path = f"/push/{len(self.phones)}"
        self.phones[path] = Phone(f"https://{self.host}{path}", site_key)
        return self.phones[path]

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()


class MailServer:
    def __init__(self):
        self.port, self.mails = free_port(), []
        self.answers = []  # to give before the usual 250
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="loopback", ready_timeout=30)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd names it
        if self.answers:
            return self.answers.pop(0)
        unfolded = re.sub(rb": ?\r\n ", b": ", envelope.content)  # Python would begin such a header with a space
        self.mails.append(email.message_from_bytes(unfolded, policy=email.policy.default))
        return "250 OK"

    def to(self, player):
        return [mail for mail in self.mails if mail["To"] == player.user.email]


class Post:
    def __init__(self, folder):
        self.tls, self.pem = certificate(folder)
        self.push, self.mail = PushService(self.tls), MailServer()
        self.site_url = "http://testserver"

    def __enter__(self):
        self.mail.controller.start()
        return self

    def __exit__(self, *exception):
        self.mail.controller.stop()
        self.push.server_close()

    @property
    def env(self):
        """What makes a real server send here."""
        return {
            "KORTKVELD_TEST_PUSH_HOST": self.push.host,
            "KORTKVELD_SMTP_URL": f"smtp://127.0.0.1:{self.mail.port}",
            "SSL_CERT_FILE": str(self.pem),
        }

    @contextmanager
    def serving(self, server):
        """Have a real server send here. It is started anew, and again as it was afterwards."""
        usual, self.site_url = server.env, server.url
        server.kill()
        server.env = usual | self.env
        try:
            yield server.start()
        finally:
            server.kill()
            server.env = usual
            server.start()

    def choose_mail(self, player, **choices):
        user = player.user
        user.email = f"user{user.pk}@berg.test"
        user.save()
        Choices.objects.update_or_create(user=user, defaults={"mailbox": user, "site_url": self.site_url, **choices})

    def subscribe(self, device):
        """Turn push on for a signed-in test client or Playwright page, by the page's own form."""
        phone = self.push.new_phone(push.site_key().for_browsers)
        if isinstance(device, Client):
            submit(device, reverse("alerts:mine"), "Turn on alerts here", endpoint=phone.endpoint, **phone.keys)
        else:
            device.add_init_script(as_push_manager(phone))
            device.goto(reverse("alerts:mine"))
            device.click("[data-subscribe] button")
            device.wait_for_selector("[data-when=on]")
        return phone

    def send_due(self):
        """One sweep of the server's loops."""
        services.tell_all(turns.new_turns(set())[1])

        async def sweep():
            for by_mail in (False, True):
                for _ in range(await in_writer(sending.due(by_mail).count)):
                    if delivery := await in_writer(sending.claim, by_mail):
                        await sending.deliver(delivery)

        run(sweep())

    def wait_for(self, condition):
        """Until it holds, and the server has nothing more to send."""
        wait_until(lambda: condition() and not Delivery.objects.exists(), "the alerts", 60)


def as_push_manager(phone):
    """A script that subscribes at the stand-in. The browser's own push manager would go to its maker."""
    subscription = json.dumps({"endpoint": phone.endpoint, "keys": phone.keys})
    return f"""if (window.PushManager) {{
        const subscription = {{ toJSON: () => ({subscription}), unsubscribe: async () => delete localStorage.pushed }};
        Object.defineProperty(Notification, "permission", {{ value: "default" }});
        PushManager.prototype.getSubscription = async () => (localStorage.pushed ? subscription : null);
        PushManager.prototype.subscribe = async ({{ applicationServerKey }}) => {{
            if (String(applicationServerKey) !== "{",".join(map(str, decoded(phone.site_key)))}") throw new Error();
            localStorage.pushed = true;
            return subscription;
        }};
    }}"""


def point_settings_at(post, settings, monkeypatch):
    settings.PUSH_CONFIGURED, settings.PUSH_HOSTS, settings.ALERT_DELAY_SECONDS = True, [post.push.host], 0
    settings.MAIL_CONFIGURED, settings.EMAIL_BACKEND = True, "config.hosting.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", post.mail.port
    monkeypatch.setenv("SSL_CERT_FILE", str(post.pem))
    push._trusted.cache_clear()
