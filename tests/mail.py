"""A real SMTP server on loopback."""

import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller


class MailServer:
    """Keeps what it accepts. `on_message` runs before each is accepted, and may return another reply."""

    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.messages, self.refused, self.controller = [], set(), None
        self.on_message = lambda connection: None

    def start(self, **options):
        self.stop()
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    @property
    def log(self):
        """Each message as (address, the subject without its league)."""
        return [(message["To"], message["Subject"].rpartition(": ")[2]) for message in self.messages]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if reply := self.on_message(server.transport):
            return reply
        message = message_from_bytes(envelope.original_content, policy=policy.default)
        assert envelope.rcpt_tos == [message["To"]]
        message.raw, message.options = envelope.original_content, envelope.mail_options
        self.messages.append(message)
        return "250 OK"


@pytest.fixture
def smtp(settings):
    server = MailServer()
    server.start()
    settings.SMTP_URL = f"smtp://127.0.0.1:{server.port}?from=league@example.org"
    yield server
    server.stop()
