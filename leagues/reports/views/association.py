"""The association's paperwork: the season's particulars, honour scores and missing numbers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bowlingsite.front.declaring import served
from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.reports.formats.html import table_markup
from leagues.reports.forms import NumbersForm, ParticularsForm
from leagues.reports.printout.association import honours_section, unnumbered_section
from leagues.reports.printout.particulars import particulars_line, particulars_of
from leagues.reports.printout.value import Printout
from leagues.reports.services.association import give_numbers, save_particulars
from leagues.reports.views.archive import pdf_response
from leagues.rules.wording.phrases import counted
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@secretary_of_season
@require_http_methods(["GET", "HEAD", "POST"])
def association(request: HttpRequest, season: Season) -> HttpResponse:
    form = ParticularsForm(posted(request, "save"), season=season)
    numbering = NumbersForm(posted(request, "number"), season=season)
    if form.is_valid():
        with refusal_on(request, form):
            save_particulars(season, particulars=form.cleaned_data, actor=actor_of(request))
            messages.success(request, "Saved. The next sheets will have these.")
    elif numbering.is_valid():
        with refusal_on(request, numbering):
            give_numbers(season, numbers=numbering.numbers, actor=actor_of(request))
            messages.success(request, f"Saved {counted(len(numbering.numbers), 'number')}.")
    if request.method == "POST" and not (form.errors or numbering.errors):
        return redirect("association", season.slug)
    result = season_result(season)
    honours = honours_section(season, result)
    context = {
        "season": season,
        "form": form,
        "numbering": numbering,
        "particulars": particulars_of(season),
        "honours": honours,
        "tables": map(table_markup, honours.tables),
        "has_averages": bool(result.last_week),
    }
    return render(request, "reports/association.html", context)


@never_cache
@secretary_of_season
@served("files")
def association_pdf(request: HttpRequest, season: Season) -> HttpResponse:
    result = season_result(season)
    printout = Printout(
        season.league.name,
        season.name,
        "For the association",
        result.last_week,
        max(result.weeks, default=0),
        season.league.today(),
        [honours_section(season, result), unnumbered_section(season)],
        particulars=particulars_line(season),
    )
    return pdf_response(request, season, printout, "association")
