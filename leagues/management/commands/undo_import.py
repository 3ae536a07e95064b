from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from leagues.exchange.services.import_undo import undo_import
from leagues.management.base import SiteCommand
from leagues.management.season_commands import Operator, add_reason, print_lines
from leagues.models import ImportBatch

_LISTED = 20


class Command(SiteCommand):
    help = "Take back an import as a whole. With no number, list the latest imports."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", nargs="?", type=int, help="the number that import_scores printed")
        add_reason(parser)

    def handle(self, *args: Any, number: int | None, **options: Any) -> None:
        batches = ImportBatch.objects.select_related("season__league").defer("replaced").order_by("-pk")
        if number is None:
            lines = [_line(batch) for batch in batches.filter(undone_at=None)[:_LISTED]]
            print_lines(self, lines or ["There is no import to undo."])
            return
        batch = batches.filter(pk=number).first()
        if batch is None:
            raise CommandError(f"There is no import {number}. Run undo_import alone to list them.")
        operator = Operator(reason=options["reason"] or f"Undid the import of {batch.file_name}")
        undo_import(batch=batch, actor=operator.actor)
        print_lines(self, [f"Undone: {_line(batch)}", *operator.lines()])


def _line(batch: ImportBatch) -> str:
    when = f"{timezone.localtime(batch.created_at):%Y-%m-%d %H:%M}"
    what = f"{batch.file_name} into {batch.season or 'practice'}"
    return f"{batch.pk}  {when}  {what}: {batch.added:,} added, {batch.changed:,} changed"
