"""Send through the server that BOWLING_SMTP_URL names. No message from here holds its password."""

import smtplib
from contextlib import suppress
from dataclasses import dataclass, field
from email.errors import MessageError
from email.headerregistry import Address
from email.utils import parseaddr
from urllib.parse import SplitResult, unquote, urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from leagues.errors import Code, Refused
from leagues.web.addresses import LOOPBACK_HOSTS

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_TIMEOUT_SECONDS = 20
_MOST_BREAKS_IN_A_ROW = 3


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    starttls: bool
    tls: bool
    sender: Address
    username: str
    password: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def mail_server() -> MailServer | None:
    """The configured mail server, or None when mail is off. Raises Refused if the setting cannot be read."""
    if not settings.SMTP_URL.strip():
        return None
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
    )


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


class Mailer:
    """One connection for many messages. Once the server proves to be down, the rest fail without waiting."""

    def __init__(self, server: MailServer) -> None:
        self.server = server
        self._breaks = 0
        self._outage = ""
        self._backend = EmailBackend(
            host=server.host,
            port=server.port,
            username=server.username,
            password=server.password,
            use_tls=server.starttls,
            use_ssl=server.tls,
            timeout=_TIMEOUT_SECONDS,
        )

    def send(self, message: EmailMessage) -> str:
        """Send a message. Returns why it was not sent, or "" if it was."""
        if not self._outage:
            try:
                self._backend.open()
            except (OSError, ValueError) as error:
                self._outage = f"Could not use the mail server {self.server}: {self._reason(error)}"
        if self._outage:
            return self._outage
        try:
            self._backend.send_messages([message])
        except (OSError, ValueError) as error:
            # The next message starts on a new connection, as a server may hang up after a refusal.
            self.close()
            if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException | ValueError):
                return f"Refused: {self._reason(error)}"
            fault = f"Lost the mail server {self.server}: {self._reason(error)}"
            self._breaks += 1
            self._outage = fault if self._breaks == _MOST_BREAKS_IN_A_ROW else ""
            return fault
        self._breaks = 0
        return ""

    def close(self) -> None:
        with suppress(OSError):
            self._backend.close()

    def _reason(self, error: Exception) -> str:
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
        if isinstance(error, smtplib.SMTPResponseException):
            reply = error.smtp_error
            reason = (
                f"{error.smtp_code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"
            )
        else:
            reason = getattr(error, "strerror", None) or str(error)
        if self.server.password:
            reason = reason.replace(self.server.password, "[password]")
        return " ".join(reason.replace("\0", " ").split())[:300]
