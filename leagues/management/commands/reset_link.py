from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandError

from leagues.accounts.services import RESET_HOURS, make_reset_link
from leagues.core.queries.site_settings import fixed_settings, public_address
from leagues.core.services.actors import COMMAND_LINE
from leagues.management.base import SiteCommand
from scoring.text import terminal_safe


class Command(SiteCommand):
    help = "Print a one-time link that sets a new password for an account and ends its lock-out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        username = terminal_safe(username)
        account = User.objects.filter(username=username).first()
        if not account:
            names = ", ".join(User.objects.filter(is_superuser=True).values_list("username", flat=True))
            hint = f"The administrators are: {names}." if names else "Make one with createsuperuser."
            raise CommandError(f"There is no account named {username}. {terminal_safe(hint)}")
        path = make_reset_link(account=account, actor=COMMAND_LINE)
        self.stdout.write(f"Open this link within {RESET_HOURS} hours. It works once.")
        self.stdout.write((public_address() or "http://127.0.0.1:8000") + path)
        if "public_address" not in fixed_settings():
            self.stdout.write("If the site is at another address, change the part before /link/.")
