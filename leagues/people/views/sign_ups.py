"""The sign-up form, for anyone with its link, and the secretary's pages for what it brings in."""

import re
from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from leagues.core.queries.contacts import by_mail
from leagues.core.queries.mail_server import mail_state
from leagues.models import Season, SignUp, SignUpLink
from leagues.people.forms.approving import ApprovalForm
from leagues.people.forms.sign_ups import SignUpForm
from leagues.people.queries.sign_ups import link_of, recent_players, team_size, waiting
from leagues.people.rules.sign_ups import MOST_WAITING
from leagues.people.services import sign_up_links
from leagues.people.services.approving import approve
from leagues.people.services.sign_ups import check_waiting, decline, send_sign_up
from leagues.rules.names import name_key
from leagues.rules.wording.phrases import counted
from leagues.setup.queries.schedule import last_fixed_week
from leagues.web.addresses import absolute_url
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@never_cache
def sign_up(request: HttpRequest, secret: str) -> HttpResponse:
    """It shows the league's and the season's names, and nothing else of them."""
    link = SignUpLink.objects.select_related("season__league").filter(secret=secret).first()
    if link is None:
        return render(request, "lanes/dead_link.html", status=404)
    season, kind = link.season, request.GET.get("as")
    is_open, size, form = link.is_open and not season.is_archived, team_size(season), None
    # A form that is sent after sign-up has closed comes back, with all that was typed.
    if kind and kind in SignUp.Kind.values and (is_open or request.method == "POST"):
        form = SignUpForm(posted(request), kind=kind, team_size=size)
        if form.is_valid():
            with refusal_on(request, form):
                send_sign_up(link=link, **form.values(), actor=actor_of(request))
                return redirect(f"{request.path}?sent=1")
    context = {
        "season": season,
        "form": form,
        "is_open": is_open,
        "is_sent": "sent" in request.GET,
        "team_size": size,
    }
    return render(request, "people/sign_up_form.html" if form else "people/sign_up.html", context)


@never_cache
@secretary_of_season
def sign_ups(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            _act(request, season)
        return redirect("sign_ups", season.slug)
    link, rows = link_of(season), list(waiting(season))
    times = Counter(name_key(str(row)) for row in rows)
    context = {
        "season": season,
        "link": link,
        "url": link and absolute_url(request, reverse("sign_up", args=[link.secret])),
        "waiting": [(row, times[name_key(str(row))] > 1) for row in rows],
        "ids": " ".join(str(row.pk) for row in rows),
        "is_full": len(rows) >= MOST_WAITING,
        "has_begun": last_fixed_week(season) > 0,
        "has_mail": bool(mail_state()[0]),
        "reachable": by_mail(season, recent_players(season)).count(),
    }
    return render(request, "people/sign_ups.html", context)


def _act(request: HttpRequest, season: Season) -> None:
    actor = actor_of(request)
    match request.POST.get("action"):
        case "open":
            sign_up_links.open_sign_up(season=season, actor=actor)
        case "close":
            sign_up_links.close_sign_up(season=season, actor=actor)
        case "replace":
            sign_up_links.replace_link(season=season, actor=actor)
            messages.success(request, "This is the new link. The old one no longer works.")
        case "mail":
            reached = sign_up_links.mail_link(season=season, actor=actor)
            messages.success(request, f"The link is on its way to {counted(reached, 'bowler')}.")
        case "decline":
            shown = re.findall(r"[0-9]{1,18}", request.POST.get("shown-ids", ""))[:MOST_WAITING]
            _decline(request, season, list(map(int, shown)))


def _decline(request: HttpRequest, season: Season, ids: list[int]) -> None:
    declined = decline(season=season, ids=ids, actor=actor_of(request))
    messages.success(request, f"Declined {counted(declined, 'sign-up')}.")


@never_cache
@secretary_of_season
def decide_sign_up(request: HttpRequest, season: Season, pk: int) -> HttpResponse:
    row = get_object_or_404(season.sign_ups, pk=pk)
    with refusal_as_message(request):
        check_waiting(row)
        if not posted(request, "decline"):
            return _approval(request, season, row)
        _decline(request, season, [row.pk])
    return redirect("sign_ups", season.slug)


def _approval(request: HttpRequest, season: Season, row: SignUp) -> HttpResponse:
    form = ApprovalForm(posted(request), sign_up=row)
    if form.is_valid():
        with refusal_on(request, form):
            told = approve(sign_up=row, decision=form.decision(), actor=actor_of(request))
            mailed = (
                f"Mail is on its way to {counted(told, 'bowler')}." if told else "Nobody was told by mail."
            )
            messages.success(request, f"Approved. {mailed}")
            return redirect("sign_ups", season.slug)
    return render(request, "people/decide_sign_up.html", {"season": season, "sign_up": row, "form": form})
