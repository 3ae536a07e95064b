"""The secretary's page of notices."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from leagues.models import Notice, Season
from leagues.people.forms.notices import NoticeForm
from leagues.people.queries.notices import offered_notice
from leagues.people.services.notices import save_notice, take_down
from leagues.people.views.telling import mail_context, tell_reach
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_USUAL_LIFE = timedelta(days=7)


@secretary_of_season
@require_http_methods(["GET", "HEAD", "POST"])
def season_notices(request: HttpRequest, season: Season) -> HttpResponse:
    notices, today = {str(each.pk): each for each in season.notices.all()}, season.league.today()
    asked = request.POST.get("take_down") or request.GET.get("edit")
    if asked and asked not in notices:
        if request.method == "POST":
            raise Http404
        return redirect("season_notices", season.slug)
    notice = notices[asked] if asked else Notice(season=season, until=today + _USUAL_LIFE)
    if request.POST.get("take_down"):
        with refusal_as_message(request):
            take_down(notice, actor=actor_of(request))
            messages.success(request, "The notice is taken down.")
        return redirect("season_notices", season.slug)
    context = mail_context()
    draft = offered_notice(season) if "offered" in request.GET else None
    initial = draft._asdict() | {"mail": True} if draft else {"text": notice.text, "until": notice.until}
    form = NoticeForm(
        posted(request, "save"),
        is_public=season.league.is_public,
        can_mail=context["can_mail"],
        initial=initial,
    )
    if form.is_valid():
        with refusal_on(request, form):
            reach = save_notice(notice, **form.cleaned_data, actor=actor_of(request))
            messages.success(request, "The notice is up.")
            if reach:
                tell_reach(request, reach)
            return redirect("season_notices", season.slug)
    showing = [each for each in notices.values() if each.until >= today]
    context |= {"season": season, "form": form, "notice": notice, "notices": showing}
    with timezone.override(season.league.time_zone):
        return render(request, "people/notices.html", context)
