from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from leagues.core.queries import site_settings as current
from leagues.core.queries.mail_server import mail_state
from leagues.hosting.forms.settings import SiteSettingsForm
from leagues.hosting.services.settings import save_settings
from leagues.hosting.views.authorising import administrator_only
from leagues.web.guards import actor_of, note_the_log
from leagues.web.site_settings import address_in_browser
from leagues.web.submissions import posted, refusal_on


@administrator_only
@require_http_methods(["GET", "HEAD", "POST"])
def site_settings(request: HttpRequest) -> HttpResponse:
    note_the_log(request)
    current.forget_chosen_settings()  # Another process may have saved this very form a moment ago.
    initial = {
        "public_address": current.public_address(),
        "time_zone": current.site_time_zone(),
        "games_need_account": current.games_need_account(),
    }
    form = SiteSettingsForm(posted(request), initial=initial)
    if form.is_valid():
        with refusal_on(request, form):
            saved_from = address_in_browser(request)[:300]
            save_settings(form.cleaned_data, saved_from=saved_from, actor=actor_of(request))
            messages.success(request, "Saved.")
            return redirect("site_settings")
    server, fault = mail_state()
    context = {
        "form": form,
        "public_address": initial["public_address"],
        "fixed": current.fixed_settings(),
        "server": server,
        "server_fault": fault,
        "provider": current.chosen_settings().mail_provider,
    }
    return render(request, "hosting/settings.html", context)
