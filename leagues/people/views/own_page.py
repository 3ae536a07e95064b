"""What a bowler does for themself, with no account: their own page, and stopping the league's mail."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from leagues.core.queries.access import own_players
from leagues.models import Contact, League
from leagues.people.forms.contacts import OwnDetailsForm
from leagues.people.queries.contacts import contacts_of
from leagues.people.services import contacts
from leagues.standings.queries.outlooks import outlooks
from leagues.web.authorising import get_league
from leagues.web.devices import device_of
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import refusal_as_message, refusal_on


@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_page(request: HttpRequest, slug: str) -> HttpResponse:
    """A browser can speak for several bowlers, as a parent's does."""
    note_the_log(request)
    league = get_league(request, slug)
    people = contacts_of(league, own_players(request.user, device_of(request), league).order_by("name"))
    saved, resumed = request.POST.get("save"), request.POST.get("resume")
    if not people or (saved or resumed) not in (None, *(str(each.player.pk) for each in people)):
        raise PermissionDenied("Open your own link first, or sign in. Your league’s secretary has your link.")
    forms = [
        OwnDetailsForm(request.POST if saved == str(each.player.pk) else None, person=each) for each in people
    ]
    for form in forms:
        player = form.person.player
        if form.is_valid():
            with refusal_on(request, form):
                contacts.save_own(league=league, player=player, edits=form.edits(), actor=actor_of(request))
                messages.success(request, "Saved.")
                return redirect("my_page", slug)
        if resumed == str(player.pk):
            with refusal_as_message(request):
                contacts.resume_reports(league=league, player=player, actor=actor_of(request))
                messages.success(request, "You will get the reports again.")
            return redirect("my_page", slug)
    context = {
        "league": league,
        "forms": forms,
        "outlooks": outlooks([each.player.pk for each in people], None, League.objects.filter(pk=league.pk)),
        "without_reports": _without_reports(league),
        "is_own_page": True,
    }
    return render(request, "people/my_page.html", context)


def _without_reports(league: League) -> set[str]:
    stopped = league.recipients.filter(is_from_contacts=True).exclude(unsubscribed_at=None)
    return set(stopped.values_list("email", flat=True)) if league.reports_to_bowlers else set()


# The secret in the address is the proof, and a mail program's one-click POST (RFC 8058) carries no token.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def stop_mail(request: HttpRequest, secret: str) -> HttpResponse:
    contact = Contact.objects.select_related("league").filter(secret=secret).first()
    if contact and request.method == "POST":
        contacts.set_stopped(contact, stops="resume" not in request.POST)
        contact.refresh_from_db()
    response = render(request, "people/stop_mail.html", {"contact": contact}, status=200 if contact else 404)
    response["Referrer-Policy"] = "no-referrer"
    return response
