"""Mail is sent only to the server on loopback. A provider's preset is saved and read back, never used."""

import ssl
import subprocess
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.core.queries.mail_server import mail_server
from leagues.hosting.rules.providers import OTHER, PROVIDERS
from leagues.management.chores import send_mail
from leagues.models import Change, Delivery, MailPassword, Receipt, Report, SiteSettings, TrialMail
from leagues.reports.services.publishing import publish_report
from tests.daemons import program
from tests.reporting import bowled_season
from tests.site.tabs import Tab

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")]
ADDRESS, SECRET = "league@example.org", "hunter2"


def form(client, provider=OTHER):
    return Tab(client, f"{reverse('site_mail')}?provider={provider}")


def check_password(server, session, envelope, mechanism, login):
    if (login.login.decode(), login.password.decode()) == (ADDRESS, SECRET):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False, message=f"535 Wrong: {login.password.decode()}")


@pytest.fixture
def save(admin_client, smtp, settings):
    """Saves the server on loopback, lets the outbox run, and returns the page that the form led to."""
    settings.SMTP_URL = ""
    smtp.start(authenticator=check_password, auth_require_tls=False)
    usual = {"address": ADDRESS, "host": "127.0.0.1", "port": smtp.port, "security": "none"}

    def save(**typed):
        page = form(admin_client).submit(**usual | {"password": SECRET} | typed)
        assert set(SiteSettings.objects.values_list("mail_host", flat=True)) <= {"127.0.0.1", "localhost"}
        send_mail(timezone.now())
        return Tab(admin_client, page.address) if page.address == reverse("trial_mail") else page

    return save


@pytest.mark.parametrize("key", [key for key, each in PROVIDERS.items() if each.host])
def test_a_preset_needs_only_an_address_and_a_password(admin_client, key):
    login = {"username": "a1@relay.example"} if key == "brevo" else {}
    form(admin_client, key).submit(
        address=ADDRESS, password=" abcd efgh\u00a0ijkl " if key == "gmail" else "abcdefghijkl", **login
    )
    server = mail_server()
    assert (server.host, server.username) == (PROVIDERS[key].host, login.get("username", ADDRESS))
    assert (server.port, server.starttls, server.tls) in [(587, True, False), (465, False, True)]
    assert server.password == "abcdefghijkl"


def test_outlook_is_explained_and_asks_for_no_password(admin_client):
    page = form(admin_client, "outlook")
    assert ("no longer lets" in page.text, page.forms) == (True, [])


def test_saving_sends_a_test_outside_any_write(save, smtp):
    depth, depths = len(connection.savepoint_ids), []
    own = connection.savepoint_ids
    smtp.on_message = lambda line: depths.append(len(own))
    assert "Mail works." in save(name="Tuesday Mixed").text
    assert ([each["From"] for each in smtp.messages], depths) == ([f"Tuesday Mixed <{ADDRESS}>"], [depth])


def test_a_wrong_password_is_explained_and_costs_no_waiting_mail(save, smtp, admin_client):
    publish_report(bowled_season("amy@example.org"))
    assert "send 1 waiting message" in form(admin_client).text
    page = save(password="swordfish")
    assert "Most providers want an app password" in page.text
    assert "535 Wrong: [password]" in page.text
    assert "Mail waits until a test" in Tab(admin_client, reverse("admin:status")).text
    send_mail(timezone.now())
    assert Delivery.objects.get().status == "waiting"
    save()
    assert smtp.log[1:] == [("amy@example.org", "week 1 standings")]
    assert "Mail is on." in Tab(admin_client, reverse("site_settings")).text


def test_turning_mail_on_does_not_send_old_news(save, smtp):
    publish_report(bowled_season("amy@example.org"))
    Report.objects.update(published_at=timezone.now() - timedelta(days=8))
    save()
    assert (len(smtp.messages), Delivery.objects.get().status) == (1, "dropped")


def test_the_password_is_never_shown_or_logged(save, admin_client, caplog):
    stale = form(admin_client)
    pages = [save(), save(host="not a host"), form(admin_client)]
    pages += [stale.submit(address=ADDRESS, host="localhost", security="tls", password=SECRET)]
    assert pages[-1].refusal == "stale"
    stored = [list(model.objects.values()) for model in (Change, Receipt, SiteSettings, TrialMail)]
    assert SECRET not in repr([stored, caplog.text, mail_server(), [each.response.text for each in pages]])


def test_a_debug_page_hides_the_typed_password(admin_user, settings):
    def fail(execute, sql, *rest):
        if "INSERT" in sql and "mailpassword" in sql:
            raise RuntimeError("A bug")
        return execute(sql, *rest)

    settings.DEBUG, browser = True, Client(raise_request_exception=False)
    browser.force_login(admin_user)
    typed = SECRET.upper()  # The page quotes this file's lines.
    sending = form(browser, "gmail").fill(address=ADDRESS, password=typed)
    with connection.execute_wrapper(fail):
        page = sending.post(headers={"accept": "text/html"}).text
    assert ("A bug" in page, "Local vars" in page, typed in page) == (True, True, False)


def test_an_empty_box_keeps_the_password_but_only_for_the_same_server_and_user(save):
    save()
    assert "Mail works." in save(password="", name="Sam").text
    before = mail_server()
    for other in ({"host": "localhost"}, {"port": 1}, {"security": "tls"}, {"username": "other"}):
        assert "Type the password." in save(password="", **other).text
        assert mail_server() == before


def test_a_server_that_asks_for_no_password_leaves_none_stored(save):
    save()
    assert "Mail works." in save(password="", username="").text
    assert not MailPassword.objects.exists()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"host": "mail.example.org"}, "others could read the password"),
        ({"port": 465}, "Port 465 needs SSL/TLS"),
        ({"host": "smtp://mail.example.org:25"}, "only the server’s name"),
        ({"password": "sécret"}, "only unaccented letters"),
        ({"authority": "Sure"}, "not a certificate"),
        ({"authority": "-----BEGIN PRIVATE KEY-----"}, "private key"),
    ],
)
def test_what_cannot_work_or_is_unsafe_is_refused(admin_client, typed, words):
    usual = {"address": ADDRESS, "host": "127.0.0.1", "security": "none", "password": SECRET}
    page = form(admin_client).submit(**usual | typed)
    assert (words in page.text, page.value("address"), mail_server()) == (True, ADDRESS, None)


def test_a_password_is_not_asked_for_over_plain_http_from_another_machine(admin_user):
    phone = Client(REMOTE_ADDR="192.168.1.30")
    phone.force_login(admin_user)
    page = form(phone, "gmail")
    assert ("plain HTTP" in page.text, page.forms) == (True, [])
    assert 'type="password"' in phone.get(page.address, secure=True).text


def test_a_double_tap_saves_and_tests_once(admin_client):
    sending = form(admin_client, "gmail").fill(address=ADDRESS, password=SECRET)
    first, hold = sending.send(), mail_server().hold
    assert (sending.send().address, mail_server().hold, Change.objects.count()) == (first.address, hold, 1)


def test_turning_mail_off_forgets_the_password(save, admin_client):
    save()
    assert "Mail is off." in Tab(admin_client, reverse("site_settings")).submit("off").text
    assert (mail_server(), MailPassword.objects.exists()) == (None, False)


def test_after_a_restore_mail_waits_for_the_password(save, smtp, admin_client):
    save()
    MailPassword.objects.all().delete()
    publish_report(bowled_season("amy@example.org"))
    send_mail(timezone.now())
    for route in ("site_settings", "admin:status", "trial_mail"):
        assert "type the mail password again" in Tab(admin_client, reverse(route)).text
    assert "Type the password." in save(password="").text
    assert Delivery.objects.get().status == "waiting"
    save()
    assert smtp.log[-1] == ("amy@example.org", "week 1 standings")


def test_the_environment_fixes_mail(save, admin_client, settings):
    save()
    opened = Tab(admin_client, reverse("site_settings"))
    settings.SMTP_URL = f"smtps://me:{SECRET}@localhost"
    assert str(mail_server()) == "localhost:465"
    assert "fixed by BOWLING_SMTP_URL" in form(admin_client).text
    page = opened.submit("off")
    assert ("cannot be changed here" in page.text, SECRET in page.response.text) == (True, False)


def test_only_an_administrator_is_sent_to_site_settings(client, admin_client, secretary):
    assert f'href="{reverse("site_settings")}"' in admin_client.get(reverse("trial_mail")).text
    client.force_login(secretary)
    assert "Ask the site’s administrator to turn it on." in Tab(client, reverse("trial_mail")).text


def from_a_private_authority(folder, days):
    """Its certificate and a server's context. It has no key usage, which Python 3.13 asks for by default."""
    new = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    (folder / "names").write_text("subjectAltName=IP:127.0.0.1")
    for command in (
        f"req -x509 {new} -subj /CN=authority -keyout ca.key -out ca.pem",
        f"req {new} -subj /CN=mail -keyout key.pem -out asked.pem",
        f"x509 -req -in asked.pem -CA ca.pem -CAkey ca.key -days {days} -extfile names -out cert.pem",
    ):
        subprocess.run([program("openssl"), *command.split()], cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return (folder / "ca.pem").read_text(), context


@pytest.mark.parametrize(("security", "option"), [("starttls", "tls_context"), ("tls", "ssl_context")])
def test_an_unknown_authority_is_cured_by_pasting_it(save, smtp, tmp_path, monkeypatch, security, option):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    authority, context = from_a_private_authority(tmp_path, days=2)
    smtp.start(authenticator=check_password, auth_require_tls=security != "tls", **{option: context})
    assert "paste it under Advanced" in save(security=security).text
    assert smtp.messages == []
    for pasted in (f"Here it is:\r\n{authority}", (tmp_path / "cert.pem").read_text()):
        assert "Mail works." in save(security=security, authority=pasted, password="").text


def test_an_expired_certificate_points_to_the_clock(save, smtp, tmp_path):
    authority, context = from_a_private_authority(tmp_path, days=0)
    smtp.start(tls_context=context)
    assert "set the clock" in save(security="starttls", authority=authority).text


def test_a_server_that_wants_a_password_or_takes_none_is_explained(save, smtp):
    smtp.start()
    assert "takes no password on that port" in save().text
    smtp.start(authenticator=check_password, auth_required=True)
    assert f"will not send from {ADDRESS}" in save(password="", username="").text
