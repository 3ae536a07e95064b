"""The secretary's pages for getting links to bowlers: by mail, on a screen and on paper."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bowlingsite.front.declaring import served
from leagues.core.queries.contacts import site_url_of
from leagues.core.services.links import bowler_links
from leagues.models import Season
from leagues.people.queries.contacts import Person, in_groups, people_of
from leagues.people.queries.letters import last_mailed, outbox_of
from leagues.people.rules.reach import Reach
from leagues.people.services import mailings
from leagues.people.views.telling import mail_context, tell_reach
from leagues.web.addresses import is_local, link_url, site_url
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import refusal_as_message

_TO_ALL: dict[str, Callable[..., Reach]] = {
    mailings.OWN_LINK: mailings.mail_own_links,
    mailings.TEAM_LINK: mailings.mail_team_links,
    mailings.INVITATION: mailings.mail_invitations,
}
_TO_ONE = _TO_ALL | {mailings.RESET: mailings.mail_reset_link}


@never_cache
@secretary_of_season
@require_http_methods(["GET", "HEAD", "POST"])
def season_mail(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            if send := _TO_ALL.get(request.POST.get("send", "")):
                tell_reach(request, send(season=season, actor=actor_of(request)))
            elif "reports" in request.POST:
                is_on = request.POST["reports"] == "on"
                mailings.set_reports_to_bowlers(season=season, is_on=is_on, actor=actor_of(request))
                messages.success(request, f"Reports {'now' if is_on else 'no longer'} go to every bowler.")
        return redirect("season_mail", season.slug)
    people, here = people_of(season), site_url(request)
    context = {
        "season": season,
        "people": people,
        "unreached": [each for each in people if each.why_unreached],
        "outbox": outbox_of(season.league),
        "last": last_mailed(season),
        "site_url": site_url_of(season.league_id) if is_local(here) and season.league.site_url else here,
    }
    with timezone.override(season.league.time_zone):
        return render(request, "people/mail.html", context | mail_context())


@secretary_of_season
@served(methods=["GET", "POST"], get_writes=True)
def own_links(request: HttpRequest, season: Season) -> HttpResponse:
    """One bowler's link, or one team's as cards to print."""
    people = [each for each in people_of(season) if not each.is_shut_out]
    if "bowler" in request.GET:
        for person in (each for each in people if str(each.player.pk) == request.GET["bowler"]):
            return _one_bowler(request, season, person)
        raise Http404
    groups, asked = in_groups(people), request.GET.get("team")
    shown = [group for group in groups if asked in (group.key, "all")] or groups[:1]
    links = bowler_links(season.league, [each.player for group in shown for each in group.people])
    cards = [
        (group, [(each, link_url(request, links[each.player])) for each in group.people]) for group in shown
    ]
    context = {"season": season, "groups": groups, "cards": cards, "asked": asked}
    return render(request, "people/link_cards.html", context | {"url": site_url(request)})


def _one_bowler(request: HttpRequest, season: Season, person: Person) -> HttpResponse:
    player = person.player
    if request.method == "POST":
        with refusal_as_message(request):
            if send := _TO_ONE.get(request.POST.get("send", "")):
                tell_reach(request, send(season=season, only=player, actor=actor_of(request)))
            elif "replace" in request.POST:
                mailings.replace_own_link(season=season, player=player, actor=actor_of(request))
                messages.success(request, f"The old link of {player} no longer works. Here is a new one.")
        return redirect(request.get_full_path())
    url = link_url(request, bowler_links(season.league, [player])[player])
    context = {"season": season, "person": person, "url": url}
    return render(request, "people/own_link.html", context | mail_context())
