from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.services import create_demo
from leagues.errors import Refused
from leagues.management.base import SiteCommand


class Command(SiteCommand):
    help = "Add a generated league to look around in: two past seasons, and one with a match under way."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            season, created = create_demo(today=timezone.localdate(), actor=COMMAND_LINE)
        except Refused as error:
            raise CommandError(f"The demo league was not added. {error}") from error
        if created:
            self.stdout.write(f"Added {season.league.name}, with generated bowlers, scores and money.")
        else:
            self.stdout.write(f"There is already a season {season.slug}, so nothing was added.")
        self.stdout.write(
            f"Open it under Leagues on the site, or run: python run.py standings {season.slug}\n"
            f"Its books need the administrator's account, or run: python run.py treasury {season.slug}\n"
            f"Its brackets and pots are under Side action, or run: python run.py side_action {season.slug}"
        )
