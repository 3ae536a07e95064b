"""Compare with my sheet. Nothing is stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.moving.comparison.report import compare, likelier_week
from leagues.moving.forms import CompareForm
from leagues.setup.forms.pasting import Reading
from leagues.web.authorising import secretary_of_season
from leagues.web.submissions import posted


@secretary_of_season
def compare_sheet(request: HttpRequest, season: Season) -> HttpResponse:
    result, data = season_result(season), posted(request)
    form = CompareForm(data, request.FILES if data else None, result=result)
    if not form.is_valid():
        return render(request, "moving/compare.html", {"season": season, "form": form})
    text, week = form.cleaned_data["text"], form.cleaned_data["week"]
    reading = Reading(text, season=season, data=data)
    context = {
        "season": season,
        # A file's text goes into the box, so that a question about it can be answered without the file.
        "form": CompareForm(result=result, initial={"text": text, "week": week}),
        "reading": reading,
        "week": week,
    }
    if reading.sheet.is_ready:
        context["comparison"] = compare(reading.sheet, result, week)
        context["likelier_week"] = likelier_week(reading.sheet, result, week, form.weeks)
    return render(request, "moving/compare.html", context)
