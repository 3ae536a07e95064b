from collections.abc import Iterable
from typing import Any

from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from leagues.core.queries.verification import check_books, check_games, check_side_action
from leagues.management.base import SiteCommand
from leagues.models import Season, Tournament
from leagues.tournaments.queries.verification import check_tournaments
from scoring.text import terminal_safe


class Command(SiteCommand):
    help = "Rescore every stored game from its balls, check that the books balance, and list what is wrong."

    def handle(self, *args: Any, **options: Any) -> None:
        verdicts = [
            self._games(),
            *self._each("books", check_books(), "they balance"),
            *self._each("side action", check_side_action(), "it balances"),
            *self._each("entries and ledger", check_tournaments(), "they hold", of="tournament"),
        ]
        said = "\n".join(text for text, _ in verdicts)
        if not all(is_right for _, is_right in verdicts):
            raise CommandError(said)
        self.stdout.write(said)

    def _games(self) -> tuple[str, bool]:
        games = wrong = 0
        for game, fault in check_games():
            games += 1
            if fault:
                wrong += 1
                self.stderr.write(f"Game {game.pk}, {terminal_safe(str(game))}: {fault}")
        checked = f"Checked {games:,} game{pluralize(games)}"
        verdict = f"{wrong:,} {pluralize(wrong, 'is,are')} wrong" if wrong else "all agree"
        return f"{checked}: {verdict}.", not wrong

    def _each(
        self,
        what: str,
        found: Iterable[tuple[Season | Tournament, list[str]]],
        if_right: str,
        of: str = "season",
    ) -> list[tuple[str, bool]]:
        count = wrong = 0
        for each, faults in found:
            count += 1
            wrong += bool(faults)
            for fault in faults:
                self.stderr.write(terminal_safe(f"The {what} of {each.slug}: {fault}"))
        verdict = f"{wrong:,} {pluralize(wrong, 'has,have')} faults" if wrong else if_right
        checked = f"Checked the {what} of {count:,} {of}{pluralize(count)}"
        return [(f"{checked}: {verdict}.", not wrong)] if count else []
