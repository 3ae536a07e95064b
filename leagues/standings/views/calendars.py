"""A team's nights as a calendar feed, and the page that offers it."""

import datetime

import icalendar
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from bowlingsite.front.declaring import served
from leagues.core.queries.privacy import privacy_of
from leagues.core.queries.replays import season_result
from leagues.core.services.links import calendar_link
from leagues.models import Change, Link, Team
from leagues.rules.masks import NameMask
from leagues.standings.rules.fixtures import TeamNight, span_of, team_nights
from leagues.web.addresses import absolute_url, is_on_the_internet
from leagues.web.authorising import authorise

_REFRESH = datetime.timedelta(hours=6)
_A_DAY = datetime.timedelta(days=1)


def _readable_team(request: HttpRequest, pk: int) -> Team:
    team = get_object_or_404(Team.objects.select_related("season__league"), pk=pk)
    authorise(request, team.season.league)
    return team


@served(get_writes=True)
def team_calendar(request: HttpRequest, team: int) -> HttpResponse:
    found = _readable_team(request, team)
    # A calendar program has no cookie to show, so a private league's address holds a secret.
    if found.season.league.is_public:
        path = reverse("team_feed", args=[team])
    else:
        path = reverse("private_feed", args=[calendar_link(found).secret])
    url = absolute_url(request, path)
    context = {
        "season": found.season,
        "tab": "schedule",
        "team": found,
        "path": path,
        "url": url,
        "is_on_the_internet": is_on_the_internet(url),
        "subscribe_url": f"webcal:{url.partition(':')[2]}",
    }
    return render(request, "standings/calendar.html", context)


@require_safe
@never_cache
def team_feed(request: HttpRequest, team: int) -> HttpResponse:
    return _feed(request, _readable_team(request, team))


@require_safe
@never_cache
def private_feed(request: HttpRequest, secret: str) -> HttpResponse:
    teams = Team.objects.select_related("season__league")
    return _feed(request, get_object_or_404(teams, links__kind=Link.Kind.CALENDAR, links__secret=secret))


def _feed(request: HttpRequest, team: Team) -> HttpResponse:
    season, result = team.season, season_result(team.season)
    # The league's own lines hold its time zone. The log only grows, even on a revert.
    of_league = Q(competition=None, sheet=None, scope__league=season.league_id)
    log = Change.objects.filter(Q(competition=season.pk) | of_league).aggregate(
        lines=Count("pk"), last=Max("at")
    )
    calendar, mask = icalendar.Calendar(), privacy_of(season.league_id).mask
    calendar.add("prodid", "-//Bowling Scorekeeper//EN")
    calendar.add("version", "2.0")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, icalendar.vText(mask.text(f"{team.name}, {season.league.name}")))
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    for night in team_nights(result, result.teams[team.pk]):
        event = _event(team, night, night.week.rules.games_per_night, mask)
        # One event for each week, whatever becomes of its match. Any change to the season may have moved it.
        event.add("uid", f"{season.slug}.{team.pk}.{night.week.number}@bowling-scorekeeper")
        event.add("sequence", log["lines"])
        event.add("dtstamp", log["last"] or timezone.now())
        event.add("url", absolute_url(request, reverse("week", args=[season.slug, night.week.number])))
        calendar.add_component(event)
    if not calendar.subcomponents:
        calendar.add_component(_utc())
    headers = {"Content-Disposition": f'inline; filename="team-{team.number}.ics"', "X-Robots-Tag": "noindex"}
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers=headers)


def _utc() -> icalendar.Timezone:
    """RFC 5545 wants at least one component, and this one shows nothing."""
    zone, standard = icalendar.Timezone(), icalendar.TimezoneStandard()
    zone.add("tzid", "UTC")
    standard.add("dtstart", datetime.datetime.combine(datetime.date(1970, 1, 1), datetime.time()))
    for name in ("tzoffsetfrom", "tzoffsetto"):
        standard.add(name, datetime.timedelta())
    zone.add_component(standard)
    return zone


def _event(team: Team, night: TeamNight, games: int, mask: NameMask) -> icalendar.Event:
    season, event = team.season, icalendar.Event()
    time = night.start(season.start_time)
    start, end = (
        (night.date, night.date + _A_DAY)
        if time is None
        else span_of(night.date, time, season.league.time_zone, games)
    )
    event.add("dtstart", start)
    event.add("dtend", end)
    kind = "" if not night.moved_to else "Make-up: " if night.date > night.week.date else "Pre-bowl: "
    title = f"{team.name} {night.against}" if night.opponent else f"{team.name}: {night.against}"
    event.add("summary", ("Postponed: " if night.is_off else kind) + mask.text(title))
    event.add("description", f"{season.league.name}, week {night.week.number}")
    event.add("status", "CANCELLED" if night.is_off else "CONFIRMED")
    if night.lanes:
        event.add("location", f"Lanes {night.lanes}")
    return event
