"""Hands messages to the mail server, and tells its failures apart (RFC 5321, 4.2.1)."""

import smtplib
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from django.core.mail import DNS_NAME, EmailMessage
from django.core.mail.message import sanitize_address

from leagues.reports.services.mail_server import MailServer

MESSAGE_SECONDS = 120.0
_CONNECT_SECONDS = 20
_MOST_BREAKS_IN_A_ROW = 3


class Kind(Enum):
    TEMPORARY = auto()
    PERMANENT = auto()
    UNSURE = auto()
    """The whole message went out, and no answer came."""


class Failure(NamedTuple):
    kind: Kind
    reason: str


class _Plain(smtplib.SMTP):
    has_sent_all = False
    _host: str

    def send(self, s: Any) -> None:
        super().send(s)
        self.has_sent_all = isinstance(s, bytes) and s.endswith(b"\r\n.\r\n")


class _Encrypted(_Plain, smtplib.SMTP_SSL):
    pass


class Mailer:
    """One connection for many messages. Once the server proves to be down, the rest fail without waiting."""

    def __init__(self, server: MailServer) -> None:
        self.server = server
        self._smtp: _Plain | None = None
        self._is_overdue = False
        self._breaks = 0
        self._outage: Failure | None = None

    def send(self, message: EmailMessage) -> Failure | None:
        """Send a message, within MESSAGE_SECONDS. Returns None if the server took it."""
        if self._outage:
            return self._outage
        failure: Failure | None
        with self._deadline():
            try:
                smtp = self._smtp or self._connect()
            except (OSError, ValueError) as error:
                reason = f"Could not use the mail server {self.server}: {self._reason(error)}"
                failure = self._outage = Failure(_kind_of(error), reason)
            else:
                failure = self._hand_over(smtp, message)
        if failure or self._is_overdue:
            self.close()  # The next message starts afresh, as a server may hang up after a refusal.
        return failure

    def close(self) -> None:
        if smtp := self._smtp:
            with suppress(OSError):
                smtp.putcmd("quit")  # Its answer is not worth waiting for.
            smtp.close()
        self._smtp = None

    def _connect(self) -> _Plain:
        server, context = self.server, ssl.create_default_context()
        options: dict[str, Any] = {"local_hostname": DNS_NAME.get_fqdn(), "timeout": _CONNECT_SECONDS}
        # Connected apart from being made, so that the deadline has something to cut off.
        smtp = self._smtp = _Encrypted(context=context, **options) if server.tls else _Plain(**options)
        smtp._host = server.host  # The name that its certificate is checked against.
        code, greeting = smtp.connect(server.host, server.port)
        if code != 220:
            raise smtplib.SMTPConnectError(code, greeting)
        if server.starttls:
            smtp.starttls(context=context)
        if server.username and server.password:
            smtp.login(server.username, server.password)
        assert smtp.sock
        smtp.sock.settimeout(MESSAGE_SECONDS)  # A server may think for long before it takes a message.
        return smtp

    def _hand_over(self, smtp: _Plain, message: EmailMessage) -> Failure | None:
        smtp.has_sent_all = False
        try:
            sender, to = (sanitize_address(each, "utf-8") for each in (message.from_email, message.to[0]))
            smtp.sendmail(sender, [to], message.message().as_bytes(linesep="\r\n"))
        except (OSError, ValueError) as error:
            if _reply_in(error) or isinstance(error, ValueError):
                return Failure(_kind_of(error), f"Refused: {self._reason(error)}")
            lost = Failure(Kind.TEMPORARY, f"Lost the mail server {self.server}: {self._reason(error)}")
            self._breaks += 1
            self._outage = lost if self._breaks == _MOST_BREAKS_IN_A_ROW else None
            return lost._replace(kind=Kind.UNSURE) if smtp.has_sent_all else lost
        self._breaks = 0
        return None

    @contextmanager
    def _deadline(self) -> Iterator[None]:
        """A socket's timeout would not do, as it starts again with every byte."""
        done, self._is_overdue = threading.Event(), False

        def cut_off() -> None:
            while not done.wait(0.1 if self._is_overdue else MESSAGE_SECONDS):
                self._is_overdue = True
                if sock := self._smtp and self._smtp.sock:
                    with suppress(OSError):
                        socket.socket.shutdown(sock, socket.SHUT_RDWR)

        watchdog = threading.Thread(target=cut_off, daemon=True)
        watchdog.start()
        try:
            yield
        finally:
            done.set()
            watchdog.join()

    def _reason(self, error: Exception) -> str:
        if reply := _reply_in(error):
            reason = "{} {}".format(*reply)
        elif self._is_overdue:
            reason = f"it took over {MESSAGE_SECONDS:.0f} seconds"
        elif getattr(error, "reason", "") == "WRONG_VERSION_NUMBER":
            reason = "that port does not start with TLS. Try smtp+starttls://"
        else:
            reason = getattr(error, "strerror", None) or str(error)
        if self.server.password:
            reason = reason.replace(self.server.password, "[password]")
        return " ".join(reason.replace("\0", " ").split())[:300]


def _reply_in(error: Exception) -> tuple[int, str] | None:
    """The server's refusal, if it made one."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if not (isinstance(error, smtplib.SMTPResponseException) and 400 <= error.smtp_code <= 599):
        return None
    text = error.smtp_error
    return error.smtp_code, text.decode(errors="replace") if isinstance(text, bytes) else text


def _kind_of(error: Exception) -> Kind:
    if reply := _reply_in(error):
        return Kind.TEMPORARY if reply[0] < 500 else Kind.PERMANENT
    # A bad certificate is a ValueError too.
    is_wrong = isinstance(error, ValueError | smtplib.SMTPNotSupportedError)
    return Kind.PERMANENT if is_wrong else Kind.TEMPORARY
