"""The secretary's page for reports and mail, and the page where a recipient unsubscribes."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from leagues.core.queries.mail_server import mail_state
from leagues.core.queries.site_settings import public_address, site_url_in_mail
from leagues.models import Delivery, Recipient, Season
from leagues.reports.forms import RecipientsForm, ReportSettingsForm
from leagues.reports.queries import current_report, undelivered, unsent
from leagues.reports.services import settings as service
from leagues.reports.services.deliveries import queue_unsent, resend_report, resend_unsure, subscribers
from leagues.reports.services.publishing import publish_report
from leagues.web.addresses import is_local, site_url
from leagues.web.authorising import secretary_of_season
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_REPORTS_LISTED = 8


@secretary_of_season
@require_http_methods(["GET", "HEAD", "POST"])
def report_settings(request: HttpRequest, season: Season) -> HttpResponse:
    form = ReportSettingsForm(posted(request, "save"), initial=service.report_settings(season))
    adding = RecipientsForm(posted(request, "add"))
    if request.method == "POST":
        address = site_url(request)[:300]
        # An address that only this computer can open never replaces a better one.
        if not is_local(address):
            service.remember_site_url(season.league, site_url=address)
        if form.is_valid():
            with refusal_on(request, form):
                service.save_report_settings(season, actor=actor_of(request), **form.cleaned_data)
                messages.success(request, "Saved.")
        elif adding.is_valid():
            with refusal_on(request, adding):
                _add(request, season, adding.cleaned_data["addresses"], address)
        else:
            with refusal_as_message(request):
                _act(request, season, request.POST.get("action"))
        if not (form.errors or adding.errors):
            return redirect("report_settings", season.slug)
    context = {"season": season, "tab": "manage", "form": form, "adding": adding, **_mail_context(season)}
    with timezone.override(season.league.time_zone):
        return render(request, "reports/settings.html", context)


def _add(request: HttpRequest, season: Season, addresses: list[str], address: str) -> None:
    added = service.add_recipients(
        season.league, addresses=addresses, site_url=address, actor=actor_of(request)
    )
    known = len({each.lower() for each in addresses}) - added
    left_out = f" Already listed or unsubscribed: {known}." if known else ""
    messages.success(request, f"Added {added} recipient{pluralize(added)}.{left_out}")


def publish_now(request: HttpRequest, season: Season) -> None:
    report = publish_report(season, actor=actor_of(request))
    if report is None:
        messages.info(request, "Nothing has changed since the last report.")
    else:
        state = " It is provisional, so it is not mailed." if report.is_provisional else ""
        messages.success(request, f"Published {str(report).lower()}.{state}")
    queue_unsent(season, asked_by=actor_of(request))
    _tell(request, season)


def _act(request: HttpRequest, season: Season, action: str | None) -> None:
    if action == "publish":
        publish_now(request, season)
        if mail_state()[0] and not subscribers(season).exists():
            messages.warning(
                request, "Nobody was mailed. Add addresses under Recipients, then publish and mail again."
            )
    elif action == "retry":
        queue_unsent(season, asked_by=actor_of(request))
        _tell(request, season)
    elif "resend" in request.POST:
        chosen = get_object_or_404(season.reports, pk=_id(request.POST["resend"]))
        resend_report(chosen, actor=actor_of(request))
        _tell(request, season)
    elif "again" in request.POST:
        delivery = get_object_or_404(Delivery, report__season=season, pk=_id(request.POST["again"]))
        resend_unsure(delivery, actor=actor_of(request))
        _tell(request, season)
    elif "remove" in request.POST:
        recipient = season.league.recipients.filter(pk=_id(request.POST["remove"])).first()
        if recipient:
            service.remove_recipient(recipient, actor=actor_of(request))
            messages.success(request, f"Removed {recipient.email}.")


def _id(text: object) -> int:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 18 else 0


def _tell(request: HttpRequest, season: Season) -> None:
    if mail_state()[0] and (count := unsent().filter(report__season=season).count()):
        messages.success(request, f"Sending {count} message{pluralize(count)}. You need not wait here.")


def _mail_context(season: Season) -> dict[str, Any]:
    server, fault = mail_state()
    current = current_report(season)
    recipients = list(season.league.recipients.order_by("email"))
    deliveries = {each.recipient_id: each for each in current.deliveries.all()} if current else {}
    link_url = site_url_in_mail(recipients[0].site_url) if recipients else ""
    counts = {
        status: Count("deliveries", filter=Q(deliveries__status=status)) for status in Delivery.Status.values
    }
    reports = list(season.reports.annotate(**counts).order_by("-week", "-revision")[:_REPORTS_LISTED])
    failures = (
        undelivered()
        .filter(report__season=season)
        .order_by("recipient__email")
        .values("pk", "recipient__email", "report__week", "status", "tried_at", "retry_at", "error")
    )
    return {
        "server": server,
        "server_fault": fault,
        "guessed_url": "" if public_address() else link_url,
        "links_are_local": is_local(link_url),
        "current": current,
        "reports": reports,
        "newest_revisions": {report.week: report for report in reversed(reports)}.values(),
        "recipients": [(recipient, deliveries.get(recipient.pk)) for recipient in recipients],
        "failures": failures,
        "can_retry": any(each["status"] == Delivery.Status.FAILED for each in failures),
        "is_sending": server and unsent().filter(report__season=season).exists(),
    }


# The secret in the address is the proof, and a mail program's one-click POST (RFC 8058) carries no token.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, secret: str) -> HttpResponse:
    recipient = Recipient.objects.select_related("league").filter(secret=secret).first()
    if recipient and request.method == "POST":
        service.set_subscribed(recipient, subscribed="subscribe" in request.POST)
    response = render(
        request, "reports/unsubscribe.html", {"recipient": recipient}, status=200 if recipient else 404
    )
    response["Referrer-Policy"] = "no-referrer"
    return response
