"""The mail server: BOWLING_SMTP_URL's, or else the chosen one. No message from here holds its password."""

from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import MessageError
from email.headerregistry import Address
from email.utils import parseaddr
from urllib.parse import SplitResult, unquote, urlsplit

from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from bowlingsite.network import LOOPBACK_HOSTS
from leagues.core.queries.site_settings import chosen_settings
from leagues.errors import Code, Refused
from leagues.models import MailPassword, SiteSettings

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    starttls: bool
    tls: bool
    sender: Address
    username: str
    password: str = field(repr=False)
    authority: str = field(default="", repr=False)
    """Certificates to trust besides the system's."""
    hold: str = ""
    """Until a test goes through, nothing else is sent: a wrong password would fail it all for good."""
    is_fixed: bool = False

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@sensitive_variables()
def mail_server() -> MailServer | None:
    """The mail server, or None when mail is off. Raises Refused if its settings cannot be used."""
    return _fixed_server() if settings.SMTP_URL.strip() else _chosen_server(chosen_settings())


def kept_password(chosen: SiteSettings) -> str:
    """The password that was typed for just this server and user, if there is one."""
    kept = MailPassword.objects.filter(login=chosen.mail_login).first()
    return kept.password if kept else ""


def _chosen_server(chosen: SiteSettings) -> MailServer | None:
    if not chosen.mail_provider:
        return None
    password = kept_password(chosen)
    if chosen.mail_username and not password:
        raise Refused(
            Code.NOT_READY,
            "Backups leave out the mail password, so an administrator must type the mail password again. "
            "Until then, mail waits.",
        )
    return MailServer(
        host=chosen.mail_host,
        port=chosen.mail_port,
        starttls=chosen.mail_security == SiteSettings.Security.STARTTLS,
        tls=chosen.mail_security == SiteSettings.Security.TLS,
        sender=Address(chosen.mail_name, addr_spec=chosen.mail_address),
        username=chosen.mail_username,
        password=password,
        authority=chosen.mail_authority,
        hold=chosen.mail_hold,
    )


def _fixed_server() -> MailServer:
    try:
        url = urlsplit(settings.SMTP_URL.strip())
        port = url.port
    except ValueError:
        # The library's own message quotes the address.
        url, port = urlsplit(""), None
    option, _, sender = url.query.partition("=")
    if url.scheme not in _PORTS or not url.hostname or url.path.strip("/") or url.fragment:
        raise _unreadable("it must start with smtp://, smtp+starttls:// or smtps://, then the host and port")
    if option not in ("", "from"):
        raise _unreadable("its only option is ?from=ADDRESS")
    if port == _PORTS["smtps"] and url.scheme != "smtps":
        # Each side would wait for the other to speak first.
        raise Refused(
            Code.NOT_READY,
            f"BOWLING_SMTP_URL starts with {url.scheme}://, but port 465 needs TLS from the start. "
            "Use smtps:// with port 465, or smtp+starttls:// with port 587.",
        )
    username, password = unquote(url.username or ""), unquote(url.password or "")
    if not (username + password).isascii():
        raise _unreadable("the user name and password must be ASCII")
    # A password never crosses a network in the clear.
    needs_privacy = url.scheme == "smtp" and bool(password) and url.hostname not in LOOPBACK_HOSTS
    return MailServer(
        host=url.hostname,
        port=port or _PORTS[url.scheme],
        starttls=url.scheme == "smtp+starttls" or needs_privacy,
        tls=url.scheme == "smtps",
        sender=_sender(unquote(sender) or (username if "@" in username else _default_sender(url))),
        username=username,
        password=password,
        is_fixed=True,
    )


def require_mail_server() -> MailServer:
    if server := mail_server():
        return server
    raise Refused(Code.NOT_READY, "Mail is off. An administrator can turn it on in Site settings.")


def mail_state() -> tuple[MailServer | None, str]:
    """For pages: the server, or else what is wrong with its setting, if anything."""
    try:
        return mail_server(), ""
    except Refused as refusal:
        return None, str(refusal)


def _default_sender(url: SplitResult) -> str:
    host = url.hostname or ""
    return f"bowling@{host if host[-1].isalpha() and ':' not in host else 'localhost'}"


def _sender(text: str) -> Address:
    name, address = parseaddr(text)
    with suppress(ValueError, IndexError, MessageError):
        sender = Address(name, addr_spec=address)
        if sender.username and sender.domain and address.isascii():
            return sender
    raise _unreadable("the part after ?from= is not an email address")


def _unreadable(fault: str) -> Refused:
    return Refused(
        Code.NOT_READY,
        f"BOWLING_SMTP_URL cannot be read: {fault}. In a password, write / as %2F, ? as %3F and # as %23.",
    )
