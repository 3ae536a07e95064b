from typing import Any

from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from leagues.core.queries.verification import check_games
from leagues.management.base import SiteCommand
from scoring.text import terminal_safe


class Command(SiteCommand):
    help = "Rescore every stored game from its balls, and list any that differs from what is stored."

    def handle(self, *args: Any, **options: Any) -> None:
        games = wrong = 0
        for game, fault in check_games():
            games += 1
            if fault:
                wrong += 1
                self.stderr.write(f"Game {game.pk}, {terminal_safe(str(game))}: {fault}")
        checked = f"Checked {games:,} game{pluralize(games)}"
        if wrong:
            raise CommandError(f"{checked}: {wrong:,} {pluralize(wrong, 'is,are')} wrong.")
        self.stdout.write(f"{checked}: all agree.")
