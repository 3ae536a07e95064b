"""A week's page: its results, and for the secretary what is missing, closing it and its lane cards."""

from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from bowlingsite.front.declaring import served
from leagues.core.queries.access import manages
from leagues.core.queries.replays import season_result
from leagues.core.services.links import scoring_links
from leagues.models import Link, Season, Side
from leagues.nights.forms.decisions import CloseWeekForm, ConfirmSubstituteForm
from leagues.nights.queries import hand_ins
from leagues.nights.services import closing
from leagues.nights.services.match_changes import postpone_week
from leagues.rules.facts import night_of
from leagues.rules.match.hand_in import CONFIRMED
from leagues.rules.season.calendar import waiting_for
from leagues.setup.services.schedule import call_off_night
from leagues.web.addresses import link_url
from leagues.web.authorising import get_season, secretary_of_season
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import posted, refusal_as_message


def week(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    if request.user.is_authenticated:
        note_the_log(request)
    season = get_season(request, slug)
    result = season_result(season)
    if number not in result.weeks:
        raise Http404
    shown = result.weeks[number]
    earlier = [each for each in result.weeks.values() if each.number < number]
    context = {
        "season": season,
        "tab": "schedule",
        "week": shown,
        "waiting": waiting_for(result, shown),
        "has_standings": number <= result.last_week,
        "previous": earlier[-1] if earlier else None,
        "following": result.next_week(number),
    }
    states = {}
    if manages(request.user, season.league) and not season.is_archived:
        if Link.objects.filter(kind=Link.Kind.TEAM, team__season=season).exists():
            states = hand_ins(shown.matches)
        still_open = {pk: each for pk, each in states.items() if not result.matches[pk].facts.closed}
        states = {pk: each for pk, each in states.items() if pk in still_open or each.disputes}
        context |= {
            "confirmed": [pk for pk, each in still_open.items() if each.state == CONFIRMED],
            "tally": Counter(each.state for each in still_open.values()).items(),
            "can_edit": True,
            "undecided": closing.undecided(shown),
            "has_open_match": not all(match.facts.closed for match in shown.matches),
            "can_call_off": shown.is_provisional or (not shown.matches and not shown.facts.closed),
            "close_form": CloseWeekForm(),
            "substitutes": season.registrations.filter(needs_confirming=True).select_related("player"),
            "left_open": [
                (each, match)
                for each in earlier
                for match in each.matches
                if not match.facts.closed
                and (
                    each.facts.closed or match.postponed or night_of(each.date, match.facts.date) > each.date
                )
            ],
        }
    context["matches"] = [(match, states.get(match.facts.id)) for match in shown.matches]
    return render(request, "nights/week.html", context)


@require_POST
@secretary_of_season
def close_week(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    stored = get_object_or_404(season.weeks, number=number)
    form = CloseWeekForm(request.POST)
    with refusal_as_message(request):
        if "reopen" in request.POST:
            closing.reopen_week(week=stored, actor=actor_of(request))
            messages.success(request, f"Week {number} is open again.")
        else:
            decision = form.cleaned_data["unfinished"] if form.is_valid() else None
            closing.close_week(week=stored, actor=actor_of(request), unfinished=decision)
            messages.success(request, f"Week {number} is closed.")
    return redirect("week", season.slug, number)


@require_POST
@secretary_of_season
def close_confirmed(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    stored = get_object_or_404(season.weeks, number=number)
    shown = request.POST.getlist("match")
    among = [pk for pk in stored.matches.values_list("pk", flat=True) if str(pk) in shown]
    with refusal_as_message(request):
        closed = closing.close_confirmed(week=stored, among=among, actor=actor_of(request))
        messages.success(request, f"Closed {closed} confirmed match{pluralize(closed, 'es')}.")
        if closed < len(shown):
            messages.warning(request, "The rest had been changed or closed since you opened the page.")
    return redirect("week", season.slug, number)


@require_POST
@secretary_of_season
def call_off(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    stored = get_object_or_404(season.weeks, number=number)
    with refusal_as_message(request):
        if posted(request, "postpone"):
            change = postpone_week(week=stored, actor=actor_of(request))
            told = (
                f"The matches of week {number} are postponed." if change else "No match is left to postpone."
            )
        else:
            told = f"{call_off_night(week=stored, actor=actor_of(request))}."
        messages.success(request, told)
    return redirect("week", season.slug, number)


@require_POST
@secretary_of_season
def confirm_substitute(request: HttpRequest, season: Season, number: int, pk: int) -> HttpResponse:
    registration = get_object_or_404(season.registrations, pk=pk)
    form = ConfirmSubstituteForm(request.POST)
    if not form.is_valid():
        messages.error(request, f"{registration}’s entering average: {form.errors['entering_average'][0]}")
        return redirect("week", season.slug, number)
    with refusal_as_message(request):
        closing.confirm_substitute(registration=registration, **form.cleaned_data, actor=actor_of(request))
        messages.success(request, f"{registration} is confirmed.")
        return redirect("week", season.slug, number)
    if (average := form.cleaned_data["entering_average"]) is not None:
        messages.info(request, f"You typed {average} as {registration}’s entering average.")
    return redirect("week", season.slug, number)


@secretary_of_season
@served(get_writes=True)
def lane_cards(request: HttpRequest, season: Season, number: int) -> HttpResponse:
    stored = get_object_or_404(season.weeks, number=number)
    result = season_result(season)
    sides = Side.objects.filter(match__week=stored, match__is_closed=False, forfeit=False).select_related(
        "team"
    )
    in_order = [] if season.is_archived else list(sides.order_by("match__lane", "match", "number"))
    cards = [
        {
            "lane": match.facts.lane + side.number - 1,
            "team": side.team,
            "opponent": match.opponent(match.side(side.pk)),
            "url": link_url(request, link),
        }
        for side, link in scoring_links(in_order).items()
        if (match := result.matches.get(side.match_id or 0))
    ]
    waiting = waiting_for(result, result.weeks[number])
    context = {"season": season, "tab": "schedule", "week": stored, "cards": cards, "waiting": waiting}
    return render(request, "nights/lane_cards.html", context)
