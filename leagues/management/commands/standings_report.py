from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from leagues.core.queries.mail_server import mail_server
from leagues.core.queries.site_settings import public_address
from leagues.errors import Refused
from leagues.management.base import SiteCommand, work_in_background
from leagues.management.season_commands import season_named
from leagues.models import Report, Season
from leagues.reports.formats.files import EXTENSIONS, file_name, render_file
from leagues.reports.queries import current_report, latest_revision
from leagues.reports.services.deliveries import count_unsent, queue_unsent, subscribers
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import draft_report, publish_report, reported_week
from scoring.text import terminal_safe


class Command(SiteCommand):
    help = "Publish a report for each season whose results have changed, and mail what is still unsent."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--season", metavar="SLUG", help="only this season")
        parser.add_argument("--week", metavar="N", type=int, help="report this week instead of the latest")
        parser.add_argument("--out", metavar="DIR", type=Path, help="also write the HTML, PDF and CSV here")
        parser.add_argument("--dry-run", action="store_true", help="publish and send nothing; --out previews")

    def run_from_argv(self, argv: list[str]) -> None:
        work_in_background()
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        self.failures = 0
        slug, week = options["season"], options["week"]
        if week is not None and week < 1:
            raise CommandError("--week must be 1 or more.")
        current = Season.objects.filter(is_archived=False).select_related("league").order_by("pk")
        chosen = [season_named(slug)] if slug else list(current)
        if not chosen:
            self.stdout.write("There are no seasons to report.")
        for season in chosen:
            try:
                self._report(season, week, options["out"], dry_run=options["dry_run"], named=bool(slug))
            except Refused as refusal:
                self._fail(season, str(refusal))
            except Exception as fault:
                if options["traceback"]:
                    raise
                self._fail(season, f"{type(fault).__name__}: {fault}")
        if self.failures:
            raise CommandError(f"{self.failures} failed.")

    def _report(
        self, season: Season, week: int | None, out: Path | None, *, dry_run: bool, named: bool
    ) -> None:
        if season.is_archived:
            self._say(season, "archived, so skipped.")
            return
        reported, new = reported_week(season, week), None
        if reported is None:
            tell = self._fail if named and week else self._say
            tell(season, f"no results in week {week}." if week else "no results yet.")
        else:
            new = (draft_report if dry_run else publish_report)(season, week=week, results_only=True)
            self._say(season, _outcome(new, dry_run) if new else f"week {reported.number} has not changed.")
            if out and (report := new or latest_revision(season, reported.number)):
                self._write(report, out)
        if not mail_server():
            if subscribers(season).exists():
                self._say(season, "mail is off. An administrator can turn it on in Site settings.")
        elif dry_run:
            self._say(season, f"would send {_would_send(season, new)}.")
        else:
            self._send(season)

    def _send(self, season: Season) -> None:
        queue_unsent(season)
        mailing = send_due(by=None, season=season)
        if mailing.sent or mailing.failures:
            self._say(season, f"{mailing}.")
        for address, reason in mailing.failures:
            self._fail(season, f"{address}: {reason}")

    def _write(self, report: Report, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for extension in EXTENSIONS:
                path = folder / file_name(report, extension)
                path.write_bytes(render_file(report, extension, site_url=public_address()))
                self._say(report.season, f"wrote {path}")
        except OSError as error:
            self._fail(report.season, f"cannot write to {folder}: {error.strerror}.")

    def _say(self, season: Season, text: str) -> None:
        self.stdout.write(terminal_safe(f"{season.slug}: {text}"))

    def _fail(self, season: Season, text: str) -> None:
        self.failures += 1
        self.stderr.write(terminal_safe(f"{season.slug}: {text}"))


def _outcome(report: Report, dry_run: bool) -> str:
    state = " (provisional, so not mailed)" if report.is_provisional else ""
    return f"{'would publish' if dry_run else 'published'} {str(report).lower()}{state}."


def _would_send(season: Season, draft: Report | None) -> int:
    current = current_report(season)
    if season.holds_mail:
        return count_unsent(season)
    if draft and not draft.is_provisional and (current is None or draft.week >= current.week):
        return subscribers(season).count()
    return 0 if draft and current and draft.week == current.week else count_unsent(season)
