"""Compare with my sheet. Nothing is stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.moving.comparison.report import compare, likelier_week
from leagues.moving.forms.sources import CompareForm
from leagues.setup.forms.pasting import Reading
from leagues.web.authorising import secretary_of_season
from leagues.web.submissions import posted


@secretary_of_season
def compare_sheet(request: HttpRequest, season: Season) -> HttpResponse:
    result = season_result(season)
    form = CompareForm(posted(request), request.FILES, result=result)
    if not form.is_valid():
        return render(request, "moving/compare.html", {"season": season, "form": form})
    reading = Reading.from_page(form.source, season=season, data=request.POST)
    sheet, chosen = reading.sheet, form.cleaned_data["week"]
    named = sheet.head.week or 0
    week = chosen or (named if named in form.weeks else form.weeks[-1])
    context = {
        "season": season,
        "form": CompareForm(result=result, kept=form.source, initial={"week": chosen}),
        "reading": reading,
        "week": week,
    }
    if sheet.is_ready and not reading.correction:
        context["comparison"] = compare(sheet, result, week)
        context["likelier_week"] = likelier_week(sheet, result, week, form.weeks)
    return render(request, "moving/compare.html", context)
