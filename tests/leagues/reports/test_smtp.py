import shutil
import ssl
import subprocess
import traceback

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage
from django.views.debug import get_default_exception_reporter_filter

from leagues.errors import Refused
from leagues.reports.services.smtp import Mailer, mail_server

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
    if not shutil.which("openssl"):
        pytest.skip("Install openssl, which makes the test server's certificate.")
    folder = tmp_path_factory.mktemp("tls")
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    options += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(["openssl", *options.split()], cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return folder / "cert.pem", context


def check_password(server, session, envelope, mechanism, login):
    if (login.login, login.password) == (b"me@x.org", b"p/ss"):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False, message=f"535 Wrong: {login.password.decode()}")


@pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")
@pytest.mark.parametrize(("scheme", "option"), [("smtp+starttls", "tls_context"), ("smtps", "ssl_context")])
def test_signing_in_over_tls(smtp, settings, monkeypatch, certificate, scheme, option):
    def send(password):
        settings.SMTP_URL = f"{scheme}://me%40x.org:{password}@127.0.0.1:{smtp.port}"
        mailer = Mailer(mail_server())
        error = mailer.send(EmailMessage("Hello", "Text", "me@x.org", ["you@example.org"]))
        mailer.close()
        return error

    path, context = certificate
    smtp.start(authenticator=check_password, auth_require_tls=scheme != "smtps", **{option: context})
    assert "certificate verify failed" in send("p%2Fss")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    assert send(SECRET).endswith("535 Wrong: [password]")
    assert send("p%2Fss") == ""
    assert smtp.log == [("you@example.org", "Hello")]
