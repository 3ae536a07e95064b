import io
import threading
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

import segno
from django.conf import settings
from django.urls import reverse
from filelock import FileLock, Timeout

from bowlingsite import network, phones, schema
from bowlingsite.browser import open_in_browser
from bowlingsite.phones import Listening
from bowlingsite.server import Server
from leagues.accounts.services import first_run_path
from leagues.core.queries.mail_server import mail_state
from leagues.core.queries.site_settings import public_address
from leagues.errors import Code, Refused
from leagues.hosting.services.locked_out import asked_reset_path
from leagues.management.base import SiteCommand, work_in_background
from leagues.management.chores import do_chores_for_ever, send_mail_for_ever

_MOST_WORKERS = 64
_ROUTER = "leagues.management.routing.Router"


class Command(SiteCommand):
    help = "Set up or upgrade the database, then serve the site until Ctrl-C."
    prepares_database = False  # Not until the port is known to be free.
    requires_system_checks = "__all__"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--open", action="store_true", help="open the site in the web browser")
        parser.add_argument("--lan", action="store_true", help="always let phones and other machines connect")
        parser.add_argument("--workers", type=int, default=1, metavar="N", help="processes; default: 1")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise Refused(Code.INVALID, "--port must be from 1 to 65535.")
        if not 1 <= workers <= _MOST_WORKERS:
            raise Refused(Code.INVALID, f"--workers must be from 1 to {_MOST_WORKERS}.")
        self._here, self._opens = f"http://{network.LOOPBACK}:{port}", options["open"]
        self._has_started = False
        with ExitStack() as held:
            if _is_running_already(port, held) and self._opens:
                self._say(f"Bowling Scorekeeper is already running at {self._here}/")
                self._open_browser(first_run_path())
                return
            held.enter_context(network.claim_port(network.EVERY_ADDRESS if lan else network.LOOPBACK, port))
            schema.upgrade()
            Server(_ROUTER, port=port, workers=workers, lan=lan).run(self._announce)
        self.stdout.write("Stopped.")

    def _announce(self, listening: Listening) -> None:
        if self._has_started:  # In a thread, as no fault in saying this may stop the site.
            threading.Thread(target=lambda: self._say(self._about_phones(listening)), daemon=True).start()
            return
        first_run = first_run_path()
        arguments = [listening.port, self._welcome(listening, first_run), first_run]
        threading.Thread(target=self._in_background, args=arguments, daemon=True).start()
        self._has_started = True

    def _in_background(self, port: int, welcome: str, first_run: str | None) -> None:
        while not network.is_listening(port):
            time.sleep(0.05)
        self._say(welcome)
        if self._opens:  # Some browsers do not return until they are closed.
            threading.Thread(target=self._open_browser, args=[first_run], daemon=True).start()
        work_in_background()
        threading.Thread(target=send_mail_for_ever, daemon=True).start()
        do_chores_for_ever()

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def _open_browser(self, first_run: str | None) -> None:
        secret = first_run or asked_reset_path()
        url = self._here + (secret or "/")
        if not open_in_browser(url, is_secret=bool(secret)):
            self._say(f"No web browser could be opened. Open one yourself, and go to {url}")

    def _welcome(self, listening: Listening, first_run: str | None) -> str:
        parts = [f"Bowling Scorekeeper is running at {self._here}/"]
        if first_run:
            link = (public_address() or self._here) + first_run
            parts.append(f"To begin, open this link in your web browser and create your account:\n  {link}")
        parts.append(self._about_phones(listening))
        if fault := mail_state()[1]:
            parts.append(f"Mail is not working. {fault}")
        parts.append(f"Your scores and backups are kept in {settings.DATA_DIR}")
        return "\n\n".join([*parts, "Leave this window open while the site is in use. Press Ctrl-C to stop."])

    def _about_phones(self, listening: Listening) -> str:
        if phones.is_behind_proxy():
            return f"Everyone else reaches it through the proxy, at {public_address() or 'its address'}"
        if not listening.lets_phones_in:
            page = self._here + reverse("site_phones")
            fault = phones.last_fault()
            why = f"Phones could not be let in. {fault} " if fault else ""
            return f"{why}Only this computer can open the site. To let phones in, go to {page}"
        urls = [f"{url}/" for url in (public_address(), *listening.urls_for_phones()) if url]
        if not urls:
            return "This computer is on no network. Phones can connect as soon as it joins their Wi-Fi."
        code = io.StringIO()
        segno.make_qr(urls[0]).terminal(code, compact=self._can_print("▀▄█"), border=2)
        return f"On phones, open {' or '.join(urls)}\n{code.getvalue().rstrip()}"

    def _can_print(self, text: str) -> bool:
        return b"?" not in text.encode(self.stdout.encoding or "utf-8", errors="replace")


def _is_running_already(port: int, held: ExitStack) -> bool:
    """Whether this data folder is being served on the port. If not, it is from now until `held` closes.

    Another program may have the port, and must not be handed the link that makes the first account.
    """
    lock = FileLock(settings.DATA_DIR / f"port-{port}.lock")
    while True:
        try:
            held.enter_context(lock.acquire(timeout=0.2))
        except Timeout:
            if network.is_listening(port):  # Otherwise the other copy is still starting, or stopping.
                return True
        else:
            return False
