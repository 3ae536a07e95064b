"""Publish standings reports."""

from typing import Any, cast

from django.db.models import Max

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE, Actor
from leagues.core.services.writing import Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Delivery, Report, Season
from leagues.reports.printout.build import build_report, note
from leagues.reports.printout.corrections import Snapshot, describe, results_differ, take_snapshot
from leagues.reports.printout.value import Printout
from leagues.reports.queries import current_report, latest_revision
from leagues.reports.services.deliveries import drop_unsent, queue
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult

_HEADING = ("league", "season", "weeks", "date", "particulars")


def publish_report(
    season: Season, *, actor: Actor = COMMAND_LINE, week: int | None = None, results_only: bool = False
) -> Report | None:
    """Publish a week's report, by default the latest, and queue its mail.

    Returns None if it would be the same as the last. With `results_only`, a new name, roster, message or
    setting is not a difference. Raises Refused if the season is archived or the week has no results.
    """
    # The slow part comes before the lock, and is done again only if something was written meanwhile.
    # Scores alone do not outdate a provisional report: it is not mailed, and balls would wait for it.
    revision, *others = _state(season)
    report = draft_report(season, week=week, results_only=results_only)
    if report is None:
        return None
    with changing(Scope(competition=season.pk), actor=actor, action="report") as write:
        revision_now, *others_now = _state(season)
        if others_now != others or (revision_now != revision and not report.is_provisional):
            report = draft_report(season, week=week, results_only=results_only)
        if report:
            _store(write, report)
    return report


def draft_report(season: Season, *, week: int | None = None, results_only: bool = False) -> Report | None:
    """What `publish_report` would publish, unsaved."""
    season = Season.objects.select_related("league").get(pk=season.pk)
    if season.is_archived:
        raise Refused(Code.ARCHIVED, f"{season} is archived, so no more reports are published.")
    result = season_result(season)
    reported = _week_in(result, week)
    if reported is None:
        raise Refused(
            Code.NOT_READY, f"{season} has no results{f' in week {week}' if week else ''} to report yet."
        )
    previous = latest_revision(season, reported.number)
    snapshot = take_snapshot(result, reported.number)
    same_results = (
        previous is not None
        and not previous.withdrawn_at
        and previous.is_provisional == reported.is_provisional
        and not results_differ(previous.snapshot, snapshot)
    )
    if same_results and results_only:
        return None
    printout = build_report(season, result, reported)
    changes = _corrections(season, result, snapshot, previous)
    if previous:
        others = _other_changes(Printout.from_json(previous.content), printout, tables=not changes)
        if same_results and not others:
            return None
        changes = (others if same_results else changes + others) or ["A result was entered again."]
    # A provisional report is a draft of the final one, so it takes no number of its own.
    finals = season.reports.filter(week=reported.number, is_provisional=False)
    last_final = finals.aggregate(last=Max("edition"))["last"] or 0
    printout = printout._replace(
        notes=[*printout.notes, *note("Changes since the last report", changes)],
        revision=last_final + 1,
        corrected=last_final > 0,
    )
    return Report(
        season=season,
        week=printout.week,
        date=printout.date,
        revision=previous.revision + 1 if previous else 1,
        edition=printout.revision,
        is_provisional=printout.provisional,
        content=printout.to_json(),
        snapshot=snapshot,
    )


def reported_week(season: Season, number: int | None = None) -> WeekResult | None:
    """The week with that number, or the one that is due a report. None if it has no results."""
    return _week_in(season_result(season), number)


def _week_in(result: SeasonResult, number: int | None) -> WeekResult | None:
    if number is None:
        return result.weeks.get(result.last_week)
    week = result.weeks.get(number)
    return week if week and week.begun else None


def _state(season: Season) -> tuple[Any, ...]:
    return *Season.objects.values_list("revision", "is_archived").get(pk=season.pk), season.reports.count()


def _corrections(season: Season, result: SeasonResult, now: Snapshot, previous: Report | None) -> list[str]:
    """What has changed since earlier reports. The last final one counts too, as mail is never provisional."""
    finals = season.reports.filter(week__lte=now["week"], is_provisional=False)
    final = finals.order_by("week", "revision").last()
    earlier = season.reports.filter(week__lt=now["week"]).order_by("week", "revision").last()
    lines: list[str] = []
    for old in dict.fromkeys(filter(None, [final, previous or earlier])):
        consequences = old == final and old.week == now["week"]
        lines += describe(cast(Snapshot, old.snapshot), now, result, consequences=consequences)
    return list(dict.fromkeys(lines))


def _other_changes(old: Printout, new: Printout, *, tables: bool) -> list[str]:
    lines = []
    if old.provisional and not new.provisional:
        lines.append(f"Week {new.week} is now final.")
    if old.message != new.message:
        lines.append("The secretary’s message changed.")
    if tables:
        parts = [section.title for section in new.sections if section not in old.sections]
        parts += [each.title for each in new.notes if each not in old.notes]
        titles = {section.title for section in new.sections}
        parts += [section.title for section in old.sections if section.title not in titles]
        if any(getattr(old, name) != getattr(new, name) for name in _HEADING):
            parts.append("The heading")
        lines += [f"Updated: {'; '.join(parts)}."] if parts else []
    return lines


def _store(write: Write, report: Report) -> None:
    report.save()
    older = Delivery.objects.filter(report__season=report.season_id)
    drop_unsent(older.filter(report__week=report.week))
    # A report for an earlier week goes into the archive, but is not news.
    if report == current_report(report.season) and not write.season.holds_mail:
        drop_unsent(older)
        queue(report)
    write.note(f"Published the report for {str(report).lower()}" + " (provisional)" * report.is_provisional)
