"""Debian's own Firefox, which Playwright cannot drive, over its Marionette protocol."""

import json
import socket
from contextlib import contextmanager

from bowlingsite.network import LOOPBACK
from tests.daemons import program, running
from tests.server import free_port


class Firefox:
    def __init__(self, line):
        self._line = line
        self._receive()

    def __call__(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._line.write(b"%d:%s" % (len(message), message))
        self._line.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value", result)

    def find(self, selector):
        [element] = self("FindElement", using="css selector", value=selector).values()
        return element

    def _receive(self):
        length = b"".join(iter(lambda: self._line.read(1) or b":", b":"))
        return json.loads(self._line.read(int(length)))


@contextmanager
def firefox(folder):
    port = free_port()
    folder.mkdir()
    # With no names to look up, it can reach only the address that it is given.
    settings = {"marionette.port": port, "network.dns.disabled": True}
    (folder / "user.js").write_text(
        "".join(f"user_pref({k!r}, {json.dumps(v)});" for k, v in settings.items())
    )
    command = (program("firefox-esr"), "--headless", "--marionette", "--profile", folder)
    with running(*command, port=port), socket.create_connection((LOOPBACK, port), 90) as connection:
        browser = Firefox(connection.makefile("rwb"))
        browser("NewSession", timeouts={"implicit": 60_000})
        yield browser
