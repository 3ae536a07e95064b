"""Choose a mail provider, then give what it needs. Saving leads to the test's page."""

from ipaddress import ip_address

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods

from leagues.core.queries.mail_server import kept_password
from leagues.core.queries.site_settings import chosen_settings, fixed_settings
from leagues.hosting.forms.mail import MailForm
from leagues.hosting.rules.providers import PROVIDERS
from leagues.hosting.services import mail as service
from leagues.hosting.views.authorising import administrator_only
from leagues.web.addresses import is_local
from leagues.web.guards import actor_of, note_the_log
from leagues.web.site_settings import address_in_browser
from leagues.web.submissions import posted, refusal_as_message, refusal_on


@sensitive_post_parameters()
@sensitive_variables()
@administrator_only
@require_http_methods(["GET", "HEAD", "POST"])
def site_mail(request: HttpRequest) -> HttpResponse:
    note_the_log(request)
    if posted(request, "off"):
        with refusal_as_message(request):
            service.turn_mail_off(actor=actor_of(request))
            messages.success(request, "The site has stopped sending mail, and has forgotten the password.")
        return redirect("site_settings")
    key, fixed_by = request.GET.get("provider", ""), fixed_settings().get("mail")
    if fixed_by or key not in PROVIDERS or not _is_private(request):
        context = {"providers": PROVIDERS, "fixed_by": fixed_by, "is_private": _is_private(request)}
        return render(request, "hosting/mail_providers.html", context)
    chosen, provider = chosen_settings(), PROVIDERS[key]
    form = MailForm(posted(request), key, chosen, has_password=bool(kept_password(chosen)))
    if provider.takes_passwords and form.is_valid():
        with refusal_on(request, form):
            service.save_mail(form.values(), password=form.cleaned_data["password"], actor=actor_of(request))
            return redirect("trial_mail")
    waiting = 0 if service.is_mail_flowing() else service.count_news()
    return render(request, "hosting/mail.html", {"form": form, "provider": provider, "waiting": waiting})


def _is_private(request: HttpRequest) -> bool:
    """Whether a password typed in this browser would get here without crossing a network in the clear."""
    address, headers = address_in_browser(request), request.headers
    is_here = ip_address(request.META["REMOTE_ADDR"]).is_loopback and "X-Forwarded-For" not in headers
    # Any proxy is believed: an administrator who forged its header would expose only their own password.
    is_secure = address.startswith("https://") or headers.get("X-Forwarded-Proto") == "https"
    return is_here or is_secure or is_local(address)
