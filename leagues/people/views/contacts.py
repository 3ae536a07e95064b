"""The secretary's pages of contacts. No browser or proxy may keep them."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from leagues.models import Season
from leagues.people.forms.contact_lists import ContactListForm
from leagues.people.forms.contacts import TeamContactsForm
from leagues.people.queries.contacts import Group, found_by, in_groups, people_of
from leagues.people.services.contacts import save_contacts
from leagues.rules.wording.phrases import counted
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@sensitive_post_parameters()
@never_cache
@secretary_of_season
@require_http_methods(["GET", "HEAD", "POST"])
def season_people(request: HttpRequest, season: Season) -> HttpResponse:
    people = people_of(season)
    if "team" in request.GET:
        return _edit_team(request, season, in_groups(people))
    context = {
        "season": season,
        "groups": in_groups(found_by(request.GET.get("q", ""), people)),
        "people": people,
        "reached": sum(not each.why_unreached for each in people),
    }
    return render(request, "people/contacts.html", context)


def _edit_team(request: HttpRequest, season: Season, groups: list[Group]) -> HttpResponse:
    keys = [group.key for group in groups]
    if request.GET["team"] not in keys:
        raise Http404
    group, *later = groups[keys.index(request.GET["team"]) :]
    form = TeamContactsForm(posted(request), group=group)
    if form.is_valid():
        with refusal_on(request, form):
            save_contacts(
                season=season, edits=form.edits(), captains=form.captains(), actor=actor_of(request)
            )
            messages.success(request, f"Saved: {group.title}.")
            if later and "next" in request.POST:
                return redirect(reverse("season_people", args=[season.slug], query={"team": later[0].key}))
            return redirect(reverse("season_people", args=[season.slug], fragment=f"team-{group.key}"))
    context = {"season": season, "group": group, "form": form, "has_next": bool(later)}
    return render(request, "people/team_contacts.html", context)


@sensitive_post_parameters()
@never_cache
@secretary_of_season
@require_http_methods(["GET", "HEAD", "POST"])
def paste_contacts(request: HttpRequest, season: Season) -> HttpResponse:
    form = ContactListForm(posted(request), request.FILES, people=people_of(season))
    is_read = form.is_valid()
    if is_read and form.is_agreed:
        with refusal_on(request, form):
            count = save_contacts(
                season=season, edits=form.reading.edits, captains={}, actor=actor_of(request)
            )
            messages.success(request, f"Saved the details of {counted(count, 'bowler')}.")
            if left_out := form.reading.left_out:
                messages.warning(request, f"Left out: {counted(len(left_out), 'row')}.")
            return redirect("season_people", season.slug)
    context = {"season": season, "form": form, "is_read": is_read, "was_saved": "save" in request.POST}
    return render(request, "people/paste_contacts.html", context)
