import asyncio
import socket
import ssl
import threading
import time
import traceback
from contextlib import closing, suppress

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMultiAlternatives
from django.views.debug import get_default_exception_reporter_filter

from leagues.core.queries.mail_server import mail_server
from leagues.errors import Refused
from leagues.reports.services import smtp as sending
from leagues.reports.services.smtp import FailureKind, Mailer
from tests.daemons import make_certificate

SECRET = "hunter2"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.example.org", ("mail.example.org:25", False, False, "bowling@mail.example.org")),
        ("smtp://u:p@127.0.0.1:2525/", ("127.0.0.1:2525", False, False, "bowling@localhost")),
        ("smtp://me@x.org:p@example.org:587", ("example.org:587", True, False, "me@x.org")),
        ("smtp+starttls://example.org?from=a+b@x.org", ("example.org:587", True, False, "a+b@x.org")),
        (" smtps://example.org?from=Sam <s@x.org>\n", ("example.org:465", False, True, "Sam <s@x.org>")),
    ],
)
def test_the_forms_of_the_setting(settings, url, expected):
    settings.SMTP_URL = url
    server = mail_server()
    assert (str(server), server.starttls, server.tls, str(server.sender)) == expected


@pytest.mark.parametrize(
    "url",
    [
        f"me:{SECRET}@example.org",
        f"smtp://me:{SECRET}/x@example.org",
        f"smtp://me:12#{SECRET}@example.org",
        f"smtp://me:12?{SECRET}@example.org",
        f"smtp://me:{SECRET}é@example.org",
        f"smtp://me:{SECRET}@example.org?from=nobody",
    ],
)
def test_an_unreadable_setting_is_refused_without_its_password(settings, url):
    settings.SMTP_URL = url
    with pytest.raises(Refused, match="BOWLING_SMTP_URL cannot be read") as refusal:
        mail_server()
    assert SECRET not in "".join(traceback.format_exception(refusal.value))


def test_the_debug_page_hides_the_password(settings):
    settings.SMTP_URL = f"smtps://me:{SECRET}@example.org"
    assert SECRET not in repr([get_default_exception_reporter_filter().get_safe_settings(), mail_server()])


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    make_certificate(folder)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return folder / "cert.pem", context


def say_hello(text="Text"):
    message = EmailMultiAlternatives("Hello", text, f"{'Zoë’s league ' * 8}<me@x.org>", ["you@example.org"])
    message.attach_alternative(text, "text/html")
    with closing(Mailer(mail_server())) as mailer:
        return mailer.send(message)


def check_password(server, session, envelope, mechanism, login):
    if (login.login, login.password) == (b"me@x.org", b"p/ss"):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False, message=f"535 Wrong: {login.password.decode()}")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")
@pytest.mark.parametrize(("scheme", "option"), [("smtp+starttls", "tls_context"), ("smtps", "ssl_context")])
def test_signing_in_over_tls(smtp, settings, monkeypatch, certificate, scheme, option):
    def send(password):
        settings.SMTP_URL = f"{scheme}://me%40x.org:{password}@127.0.0.1:{smtp.port}"
        return say_hello()

    path, context = certificate
    smtp.start(authenticator=check_password, auth_require_tls=scheme != "smtps", **{option: context})
    untrusted = send("p%2Fss")
    assert (untrusted.kind, "SSL_CERT_FILE" in untrusted.reason) == (FailureKind.PERMANENT, True)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    wrong = send(SECRET)
    assert (wrong.kind, wrong.reason.endswith("535 Wrong: [password]")) == (FailureKind.PERMANENT, True)
    assert send("p%2Fss") is None
    assert smtp.log == [("you@example.org", "Hello")]


@pytest.mark.parametrize("scheme", ["smtp", "smtp+starttls"])
def test_port_465_without_tls_is_refused_before_any_connection(settings, scheme):
    settings.SMTP_URL = f"{scheme}://127.0.0.1:465"
    with pytest.raises(Refused, match="Use smtps:// with port 465"):
        mail_server()


@pytest.mark.parametrize(
    ("scheme", "words"), [("smtps", "Try smtp+starttls://"), ("smtp+starttls", "STARTTLS")]
)
def test_asking_a_plain_server_for_tls_says_so_and_sends_nothing(smtp, settings, scheme, words):
    settings.SMTP_URL = f"{scheme}://127.0.0.1:{smtp.port}"
    assert words in say_hello().reason
    assert smtp.log == []


def test_a_server_that_trickles_for_ever_meets_the_deadline(settings, monkeypatch):
    def trickle():
        with listener.accept()[0] as line, suppress(OSError):
            while True:
                line.sendall(b"220-wait\r\n")
                time.sleep(0.01)

    monkeypatch.setattr(sending, "MESSAGE_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        settings.SMTP_URL = f"smtp://127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=trickle, daemon=True).start()
        failure = say_hello()
    assert (failure.kind, "it took over" in failure.reason) == (FailureKind.TEMPORARY, True)


@pytest.mark.parametrize(
    ("step", "kind"),
    [("handle_RCPT", FailureKind.TEMPORARY), ("handle_DATA", FailureKind.UNSURE)],
    ids=["before", "after"],
)
def test_silence_leaves_a_doubt_only_after_the_message(smtp, monkeypatch, step, kind):
    async def stall(server, session, envelope, address=None, options=None):
        await asyncio.sleep(60)

    monkeypatch.setattr(sending, "MESSAGE_SECONDS", 1)
    setattr(smtp, step, stall)
    smtp.start()
    failure = say_hello()
    assert (failure.kind, "it took over" in failure.reason) == (kind, True)


@pytest.mark.parametrize("takes_8_bits", [True, False])
def test_accents_are_declared_or_else_sent_in_7_bits(smtp, takes_8_bits):
    smtp.start(decode_data=not takes_8_bits, enable_SMTPUTF8=False)
    assert say_hello("Zoë won 2½\n.\nFrom Ann\n") is None
    [message] = smtp.messages
    assert ("BODY=8BITMIME" in message.options, message.raw.isascii()) == (takes_8_bits, not takes_8_bits)
    for part in message.iter_parts():
        assert part.get_content().splitlines() == ["Zoë won 2½", ".", "From Ann"]


def test_a_server_that_knows_only_helo_takes_mail(smtp):
    async def refuse(server, session, envelope, hostname, responses):
        return ["502 Not implemented"]

    smtp.handle_EHLO = refuse
    smtp.start()
    assert say_hello() is None


def test_a_refusal_that_is_not_in_utf_8_can_be_stored(smtp):
    smtp.on_message = lambda line: b"550 Bo\xeete pleine"
    assert say_hello().reason.encode().endswith(b"te pleine")


def test_a_server_that_is_down_is_said_to_be(smtp):
    smtp.stop()
    failure = say_hello()
    assert (failure.kind, ": Connection refused. Check" in failure.reason) == (FailureKind.TEMPORARY, True)


def test_a_certificate_for_another_host_is_refused(smtp, settings, monkeypatch, tmp_path):
    make_certificate(tmp_path, names="DNS:mail.example.org")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    smtp.start(tls_context=context)
    assert say_hello() is None  # Plain smtp:// asks for no TLS, even where it is offered.
    settings.SMTP_URL = f"smtp+starttls://127.0.0.1:{smtp.port}"
    failure = say_hello()
    assert (failure.kind, "another name than 127.0.0.1" in failure.reason) == (FailureKind.PERMANENT, True)
