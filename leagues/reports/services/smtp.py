"""Hands messages to the mail server, and tells its failures apart (RFC 5321, 4.2.1)."""

import asyncio
import socket
import ssl
from contextlib import suppress
from email.encoders import encode_quopri
from enum import Enum, auto
from typing import NamedTuple

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPConnectTimeoutError,
    SMTPException,
    SMTPHeloError,
    SMTPResponseException,
    SMTPSenderRefused,
)
from django.core.mail import DNS_NAME, EmailMessage
from django.core.mail.message import sanitize_address

from leagues.core.queries.mail_server import MailServer
from leagues.reports.services.certificates import certificate_fault, tls_context

MESSAGE_SECONDS = 120.0
_CONNECT_SECONDS, _QUIT_SECONDS = 20, 0.2
_MOST_BREAKS_IN_A_ROW = 3
_NOT_THIS_SENDER = (530, 550, 553)
_CHECK_PORT = "Check the port and its security."


class FailureKind(Enum):
    TEMPORARY = auto()
    PERMANENT = auto()
    UNSURE = auto()
    """The message was being handed over, and no answer came."""


class Failure(NamedTuple):
    kind: FailureKind
    reason: str


class Mailer:
    """One connection for many messages. Once the server proves to be down, the rest fail without waiting."""

    def __init__(self, server: MailServer) -> None:
        self.server = server
        self._runner = asyncio.Runner()
        self._smtp: SMTP | None = None
        self._breaks = 0
        self._outage: Failure | None = None

    def send(self, message: EmailMessage) -> Failure | None:
        """Send a message, within MESSAGE_SECONDS. Returns None if the server took it."""
        if self._outage:
            return self._outage
        if failure := self._runner.run(self._send(message)):
            self._hang_up()  # The next message starts afresh, as a server may hang up after a refusal.
        return failure

    def close(self) -> None:
        self._hang_up()
        self._runner.close()

    def _hang_up(self) -> None:
        if self._smtp:
            with suppress(SMTPException):
                self._runner.run(self._smtp.quit(timeout=_QUIT_SECONDS))
            self._smtp.close()
        self._smtp = None

    async def _send(self, message: EmailMessage) -> Failure | None:
        may_have_arrived = False
        try:
            async with asyncio.timeout(MESSAGE_SECONDS):
                smtp = self._smtp = self._smtp or await self._connect()
                sender, to = (sanitize_address(each, "utf-8") for each in (message.from_email, message.to[0]))
                takes_8_bits = smtp.supports_extension("8BITMIME")
                content = _as_bytes(message, takes_8_bits=takes_8_bits)
                await smtp.mail(sender, options=["BODY=8BITMIME"] if takes_8_bits else [])
                await smtp.rcpt(to)
                may_have_arrived = True
                await smtp.data(content)
        except (SMTPException, OSError, ValueError) as error:
            return self._failure(error, may_have_arrived=may_have_arrived)
        self._breaks = 0
        return None

    async def _connect(self) -> SMTP:
        server = self.server
        smtp = SMTP(
            hostname=server.host,
            port=server.port,
            use_tls=server.tls,
            start_tls=server.starttls,
            tls_context=tls_context(server.authority) if server.tls or server.starttls else None,
            username=server.username if server.username and server.password else None,
            password=server.password,
            local_hostname=DNS_NAME.get_fqdn(),
            timeout=MESSAGE_SECONDS,  # A server may think for long before it takes a message.
        )
        await smtp.connect(timeout=_CONNECT_SECONDS)
        if smtp.is_ehlo_or_helo_needed:
            with suppress(SMTPHeloError):  # `mail` falls back on HELO.
                await smtp.ehlo()
        return smtp

    def _failure(self, error: BaseException, *, may_have_arrived: bool) -> Failure:
        if isinstance(error, ConnectionError) and not isinstance(error, TimeoutError):
            error = error.__cause__ or error  # aiosmtplib wraps the socket's own fault.
        kind, reason = _kind_of(error), self._in_plain_words(error)
        if not self._smtp:
            self._outage = Failure(kind, f"Could not use the mail server {self.server}: {reason}")
            return self._outage
        if _refusal_code(error) or kind == FailureKind.PERMANENT:
            return Failure(kind, f"Refused: {reason}")
        lost = Failure(FailureKind.TEMPORARY, f"Lost the mail server {self.server}: {reason}")
        self._breaks += 1
        self._outage = lost if self._breaks == _MOST_BREAKS_IN_A_ROW else None
        return lost._replace(kind=FailureKind.UNSURE) if may_have_arrived else lost

    def _in_plain_words(self, error: BaseException) -> str:
        """What went wrong and, where that is known, what to do about it."""
        server, said = self.server, self._reason(error)
        if isinstance(error, ssl.SSLCertVerificationError):
            return certificate_fault(error, server)
        if isinstance(error, SMTPAuthenticationError) and error.code >= 500:
            return (
                f"it did not accept the password for {server.username}. Most providers want an app password, "
                f"not the one that you sign in with. It said: {said}"
            )
        if isinstance(error, SMTPSenderRefused) and error.code in _NOT_THIS_SENDER:
            return (
                f"it will not send from {server.sender.addr_spec} with this user name and password. "
                f"It said: {said}"
            )
        if isinstance(error, socket.gaierror):
            return "that name was not found. Check its spelling, and that this computer is online."
        if isinstance(error, ConnectionRefusedError):
            return "Connection refused. Check the server’s name and port."
        if isinstance(error, SMTPConnectTimeoutError):
            return f"it did not answer. {_CHECK_PORT} Some networks block mail, so try another too."
        if getattr(error, "reason", "") == "WRONG_VERSION_NUMBER":
            cure = "Try smtp+starttls://" if server.is_fixed else "Choose STARTTLS as its security."
            return f"that port does not start with TLS. {cure}"
        if type(error) is SMTPException and "AUTH" in said:
            return f"it takes no password on that port. {_CHECK_PORT}"
        if type(error) is SMTPException and "STARTTLS" in said:
            return f"it does not offer STARTTLS on that port, so nothing was sent. {_CHECK_PORT}"
        return said

    def _reason(self, error: BaseException) -> str:
        if isinstance(error, SMTPException):
            reason = f"{_refusal_code(error) or ''} {error.message}"
        elif isinstance(error, TimeoutError) and not error.errno:
            reason = f"it took over {MESSAGE_SECONDS:.0f} seconds"
        else:
            reason = getattr(error, "strerror", None) or str(error) or "Connection lost"
        if self.server.password:
            reason = reason.replace(self.server.password, "[password]")
        # A database takes neither a null nor the stand-ins for bytes that are not UTF-8.
        return " ".join(reason.replace("\0", " ").split())[:300].encode(errors="replace").decode()


def _as_bytes(message: EmailMessage, *, takes_8_bits: bool) -> bytes:
    """aiosmtplib's `send_message` would fold the unsubscribe address, and cannot recode Django's parts."""
    mime = message.message()
    for part in mime.walk():
        if part["Content-Transfer-Encoding"] == "8bit" and not takes_8_bits:
            del part["Content-Transfer-Encoding"]
            encode_quopri(part)
    return bytes(mime.as_bytes(linesep="\r\n"))


def _refusal_code(error: BaseException) -> int | None:
    return error.code if isinstance(error, SMTPResponseException) and 400 <= error.code <= 599 else None


def _kind_of(error: BaseException) -> FailureKind:
    if code := _refusal_code(error):
        return FailureKind.TEMPORARY if code < 500 else FailureKind.PERMANENT
    # A bad certificate is a ValueError too. A bare SMTPException means that STARTTLS or AUTH is not offered.
    is_wrong = isinstance(error, ValueError) or type(error) is SMTPException
    return FailureKind.PERMANENT if is_wrong else FailureKind.TEMPORARY
