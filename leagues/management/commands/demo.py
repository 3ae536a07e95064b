from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from leagues.core.services.actors import COMMAND_LINE
from leagues.demo.services import create_demo, create_demo_tournament
from leagues.errors import Refused
from leagues.management.base import SiteCommand


class Command(SiteCommand):
    help = "Add a generated league, with two past seasons and a match under way, and a tournament."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            season, created = create_demo(today=timezone.localdate(), actor=COMMAND_LINE)
            tournament, is_new = create_demo_tournament(today=timezone.localdate(), actor=COMMAND_LINE)
        except Refused as error:
            raise CommandError(f"The demo was not added in full. {error}") from error
        if created:
            self.stdout.write(f"Added {season.league.name}, with generated bowlers, scores and money.")
        else:
            self.stdout.write(f"There is already a season {season.slug}, so nothing was added to it.")
        if is_new:
            self.stdout.write(f"Added {tournament}, a generated tournament.")
        self.stdout.write(
            f"Open it under Leagues on the site, or run: python run.py standings {season.slug}\n"
            f"Its books need the administrator's account, or run: python run.py treasury {season.slug}\n"
            f"Its brackets and pots are under Side action, or run: python run.py side_action {season.slug}\n"
            f"The tournament is under Tournaments, or run: python run.py tournament {tournament.slug}"
        )
