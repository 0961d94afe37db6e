import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from benchmarks.harness.server import free_port
from config import environment
from config.hosting.mail import EmailBackend
from tests.support.post import certificate

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # aiosmtpd warns of itself

PASSWORD = "blåbær#1?a=b/c:[d]@100%"


@pytest.fixture
def tls(tmp_path, monkeypatch):
    context, pem = certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    return context


@pytest.mark.parametrize(("scheme", "lacks"), [("smtp", []), ("smtp+tls", ["PLAIN"]), ("smtps", ["LOGIN"])])
def test_a_password_with_any_signs_reaches_the_mail_server_as_written(monkeypatch, tls, scheme, lacks):
    def check(server, session, envelope, mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == ("åse@berg.test", PASSWORD)
        return AuthResult(success=is_right, handled=False)

    def send(password):
        monkeypatch.setenv("SMTP", f"{scheme}://åse@berg.test:{password}@127.0.0.1:{port}")
        host, number, user, password, _ = environment.smtp("SMTP").values()
        backend = EmailBackend(host, number, user, password, use_tls=scheme == "smtp+tls", use_ssl=scheme == "smtps")
        return EmailMessage(to=["kari@berg.test"], connection=backend).send()

    port = free_port()
    security = {"smtp": {}, "smtp+tls": {"tls_context": tls}, "smtps": {"ssl_context": tls}}[scheme]
    options = {"authenticator": check, "auth_require_tls": False, "auth_exclude_mechanism": lacks, **security}
    server = Controller(Sink(), "127.0.0.1", port, ready_timeout=30, **options)
    server.start()
    try:
        assert send(PASSWORD) == 1
        with pytest.raises(OSError, match="535"):  # which the page turns into "could not be sent"
            send("blåbær")
    finally:
        server.stop()
