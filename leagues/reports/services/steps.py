"""What every write owes the reports."""

from collections.abc import Sequence

from django.db.models import Min
from django.utils import timezone

from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RULE, RowChange
from leagues.core.services.writing import Write
from leagues.models import Delivery, ImportBatch, Report, Season, Side
from leagues.reports.services.deliveries import drop_unsent
from leagues.rules.wording.notes import Note

_RESULT_COLUMNS = {
    *("total", "status", "forfeit", "points_override", "handicap", "entering_average"),
    *("carried_pins", "carried_games", "carried_won", "carried_lost"),
    *("carried_earlier_won", "carried_earlier_lost", "carried_points"),
    *("points_factor", "in_averages", "tie_break", "rule_changes"),
    *("carried_matches_won", "carried_earlier_matches_won"),
}


def release_mail(write: Write, changes: Sequence[RowChange]) -> None:
    """A season that was archived mails nothing until a result changes."""
    if any(
        column in _RESULT_COLUMNS or column.startswith(RULE) for each in changes for column in each.columns
    ):
        Season.objects.filter(pk__in=write.season_ids, is_archived=False).update(holds_mail=False)


def withdraw_reports(write: Write, changes: Sequence[RowChange]) -> None:
    """Withdraw the reports of weeks that have lost their results, and those built on an undone import."""
    undone = [each.id for each in changes if each.table == "importbatch" and each.sets("undone_at")]
    imports = ImportBatch.objects.filter(pk__in=undone).exclude(undone_at=None)
    imported_at = min(imports.values_list("created_at", flat=True), default=None)
    games = [each for each in changes if each.table == "game" and each.before]
    games = [each for each in games if imported_at or each.was("total") is not None]
    season = write.scope.season
    if not season or not (games or any(each.table == "week" and not each.after for each in changes)):
        return
    sides = Side.objects.filter(pk__in={game.row["side_id"] for game in games})
    first_week = sides.aggregate(first=Min("match__week__number"))["first"] or 0
    standing = Report.objects.filter(season=season, week__gte=first_week, withdrawn_at=None)
    if not (reports := list(standing.order_by("week"))):
        return
    weeks = season_result(Season(pk=season)).weeks
    withdrawn = [
        report
        for report in reports
        if (imported_at and report.published_at >= imported_at)
        or not (report.week in weeks and weeks[report.week].has_result)
    ]
    standing.filter(pk__in=[report.pk for report in withdrawn]).update(withdrawn_at=timezone.now())
    drop_unsent(Delivery.objects.filter(report__in=withdrawn))
    for week in sorted({each.week for each in withdrawn}):
        write.note(Note(f"Withdrew the report for week {week}", outlasts_revert=True))


def drop_old_mail(write: Write, changes: Sequence[RowChange]) -> None:
    """A season that is opened again mails nothing that waited while it was archived."""
    seasons = [each for each in changes if each.table == "season" and each.sets("is_archived")]
    if reopened := [each.id for each in seasons if each.was("is_archived")]:
        drop_unsent(Delivery.objects.filter(report__season__in=reopened))
