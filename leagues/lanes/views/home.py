from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import resolve
from django.views.decorators.http import require_http_methods

from leagues.core.queries.access import captained_teams, readable_leagues
from leagues.core.queries.site_settings import games_need_account
from leagues.core.queries.tournament_lists import nearest_tournaments
from leagues.errors import Code, Refused
from leagues.lanes.forms import StartForm
from leagues.lanes.queries.practice import practising_as
from leagues.lanes.queries.sheet_lists import recent_sheets
from leagues.lanes.services.casual import start_sheet
from leagues.models import League, Link, Receipt
from leagues.setup.queries.next_steps import next_steps
from leagues.standings.queries.outlooks import kept_players, outlooks
from leagues.web.devices import admit, chosen_bowlers, device_of
from leagues.web.guards import actor_of
from leagues.web.middleware import on_repeat
from leagues.web.privacy import privacy_for
from leagues.web.submissions import explain, posted

_LEAGUES_SHOWN = 5


def admit_again(request: HttpRequest, response: HttpResponse, receipt: Receipt) -> None:
    key = resolve(receipt.location).kwargs["key"]
    admit(request, response, Link.objects.get(kind=Link.Kind.OWNER, sheet__key=key))


@on_repeat(admit_again)
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    is_guest, device = not request.user.is_authenticated, device_of(request)
    needs_account = games_need_account() and is_guest
    form, status = StartForm(posted(request), practising_as(request.user)), 200
    if form.is_bound and needs_account:
        status = 403
    elif form.is_valid():
        try:
            link = start_sheet(
                names=form.names,
                scoring=form.cleaned_data["scoring"] or "standard",
                actor=actor_of(request),
            )
        except Refused as refusal:
            form.add_error(None, explain(request, refusal))
            status = 429 if refusal.code == Code.LIMIT else 200
        else:
            assert link.sheet is not None
            return admit(request, redirect("sheet", link.sheet.key), link)
    leagues = readable_leagues(request.user, device)
    chosen = outlooks(kept_players(chosen_bowlers(request)), request.user.pk, leagues)
    cards = [(each, privacy_for(request, each.season.league_id)) for each in chosen]
    context = {
        "steps": next_steps(request.user),
        "outlooks": [(each, privacy) for each, privacy in cards if each.player.pk not in privacy.players],
        "captained": captained_teams(device).select_related("season__league") if device else [],
        "form": form,
        "needs_account": needs_account,
        "recent": recent_sheets(device) if device else [],
        "leagues": leagues[:_LEAGUES_SHOWN],
        "tournaments": nearest_tournaments(request.user, device),
        "is_new_site": not League.objects.exists(),
    }
    return render(request, "lanes/home.html", context, status=status)
