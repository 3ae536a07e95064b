"""Send a test mail, and see what became of it."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from leagues.core.queries.access import managed_leagues
from leagues.core.queries.mail_server import mail_state
from leagues.core.queries.site_settings import chosen_settings
from leagues.models import TrialMail
from leagues.reports.forms import TrialMailForm
from leagues.reports.services.deliveries import queue_trial
from leagues.web.authorising import signed_in
from leagues.web.guards import actor_of
from leagues.web.submissions import posted, refusal_on


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def trial_mail(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if not (user.is_staff or managed_leagues(user).exists()):
        raise PermissionDenied("Only secretaries and administrators can send mail.")
    trial = TrialMail.objects.filter(user=user).first()
    form = TrialMailForm(posted(request), initial={"address": trial.address if trial else user.email})
    if form.is_valid():
        with refusal_on(request, form):
            queue_trial(address=form.cleaned_data["address"], actor=actor_of(request))
            return redirect("trial_mail")
    server, fault = mail_state()
    context = {"form": form, "trial": trial, "server": server, "server_fault": fault}
    return render(request, "reports/trial.html", context | {"provider": chosen_settings().mail_provider})
