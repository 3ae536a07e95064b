import io
import os
import threading
import time
from argparse import ArgumentParser
from typing import Any

import segno
from django.conf import settings

from bowlingsite import network, schema
from bowlingsite.server import run_server
from leagues.accounts.services import first_run_path
from leagues.core.queries.mail_server import mail_state
from leagues.errors import Code, Refused
from leagues.management.base import SiteCommand, work_in_background
from leagues.management.chores import do_chores_for_ever, send_mail_for_ever

_MOST_WORKERS = 64
_NOT_FOR_PHONES = "To let phones on this network connect, add --lan."


class Command(SiteCommand):
    help = "Set up or upgrade the database, then serve the site until Ctrl-C."
    prepares_database = False  # Not until the port is known to be free.
    requires_system_checks = "__all__"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let phones and other machines connect")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="processes; default: 1")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise Refused(Code.INVALID, "--port must be from 1 to 65535.")
        if not 1 <= workers <= _MOST_WORKERS:
            raise Refused(Code.INVALID, f"--workers must be from 1 to {_MOST_WORKERS}.")
        address = network.EVERY_ADDRESS if lan else network.LOOPBACK
        with network.claim_port(address, port):
            schema.upgrade()
            urls = [f"http://{each}:{port}" for each in network.lan_addresses()] if lan else []
            os.environ[settings.LAN_URL_VARIABLE] = urls[0] if urls else ""
            welcome = self._welcome(port, self._for_phones(urls) if lan else [_NOT_FOR_PHONES])
            threading.Thread(target=self._in_background, args=[port, welcome], daemon=True).start()
            run_server("leagues.management.routing.Router", address=address, port=port, workers=workers)
        self.stdout.write("Stopped.")

    def _in_background(self, port: int, welcome: str) -> None:
        while not network.is_listening(port):
            time.sleep(0.05)
        self.stdout.write(welcome)
        self.stdout.flush()
        work_in_background()
        threading.Thread(target=send_mail_for_ever, daemon=True).start()
        do_chores_for_ever()

    def _welcome(self, port: int, for_phones: list[str]) -> str:
        here = f"http://{network.LOOPBACK}:{port}"
        lines = [f"Bowling Scorekeeper is running at {here}/", f"Data folder: {settings.DATA_DIR}"]
        lines += for_phones
        if fault := mail_state()[1]:
            lines.append(f"Mail is not working. {fault}")
        if path := first_run_path():
            lines += [
                "To run leagues, first create the administrator:",
                f"  {settings.SITE_URL or here}{path}",
            ]
        return "\n".join([*lines, "Press Ctrl-C to stop."])

    def _for_phones(self, lan_urls: list[str]) -> list[str]:
        urls = [f"{url}/" for url in (settings.SITE_URL, *lan_urls) if url]
        if not urls:
            return ["This machine is on no network. Join one and start again to let phones connect."]
        code = io.StringIO()
        segno.make_qr(urls[0]).terminal(code, compact=self._can_print("▀▄█"), border=2)
        return ["", f"On phones, open {' or '.join(urls)}", code.getvalue()]

    def _can_print(self, text: str) -> bool:
        return b"?" not in text.encode(self.stdout.encoding or "utf-8", errors="replace")
