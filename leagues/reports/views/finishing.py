"""Finish the season: what is outstanding, the playoffs, awards, the final report, and on to the next."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from bowlingsite.front.declaring import served
from leagues.core.queries.books import books_of
from leagues.core.queries.next_season import season_after
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.reports.formats.spreadsheet import render_table_csv
from leagues.reports.printout.averages import averages_section, with_particulars
from leagues.reports.printout.build import headed
from leagues.reports.queries import current_report, unsent
from leagues.reports.services.publishing import draft_report
from leagues.reports.views.archive import file_response, pdf_response
from leagues.reports.views.settings import publish_now
from leagues.rules.playoffs.draw import departures, ties
from leagues.rules.playoffs.places import champions, is_decided
from leagues.rules.season.replay import SeasonResult
from leagues.web.authorising import secretary_of_season
from leagues.web.submissions import refusal_as_message

_MOST_WEEKS_LISTED = 6


@secretary_of_season
def finish_season(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            publish_now(request, season)
        return redirect("finish_season", season.slug)
    result = season_result(season)
    open_weeks = [week for week in result.weeks.values() if not (week.facts.closed and week.is_complete)]
    context = {
        "season": season,
        "result": result,
        "open_weeks": open_weeks[:_MOST_WEEKS_LISTED],
        "more_weeks": len(open_weeks[_MOST_WEEKS_LISTED:]),
        "unconfirmed": season.registrations.filter(needs_confirming=True).select_related("player"),
        "ties": ties(result),
        "warnings": departures(result),
        "champions": champions(result),
        "is_decided": is_decided(result),
        "books": books_of(season) if season.currency else None,
        "following": season_after(season),
    }
    return render(request, "reports/finish.html", context | _final_report(season, result))


def _final_report(season: Season, result: SeasonResult) -> dict[str, Any]:
    report = current_report(season)
    is_current = report and (season.is_archived or not result.last_week or draft_report(season) is None)
    return {
        "report": report if is_current else None,
        "unsent": unsent().filter(report__season=season).count(),
    }


@never_cache
@secretary_of_season
@served("files")
def final_averages(request: HttpRequest, season: Season, extension: str) -> HttpResponse:
    result = season_result(season)
    if not result.last_week:
        return redirect("finish_season", season.slug)
    section = averages_section(season, result)
    if extension == "csv":
        content = render_table_csv(with_particulars(section.tables[0], season))
        return file_response(content, f"{season.slug}-final-averages.csv", "csv")
    printout = headed(season, result, result.weeks[result.last_week], section.title, [section])
    return pdf_response(request, season, printout, "final-averages")
