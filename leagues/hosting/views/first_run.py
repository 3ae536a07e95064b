"""What follows the first account: the time zone, then a way to begin."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from leagues.core.queries.site_settings import chosen_settings, is_time_zone_fixed, site_time_zone
from leagues.demo.services import add_demo, find_demo, remove_demo
from leagues.hosting.forms.first_run import TimeZoneForm
from leagues.hosting.services.settings import set_time_zone
from leagues.hosting.views.authorising import administrator_only
from leagues.web.guards import actor_of, note_the_log
from leagues.web.submissions import posted, refusal_as_message, refusal_on

_DEMO_ADDED = (
    "This is the demo. Its bowlers, scores and money are generated, so try anything. "
    "To remove it, go to Account, then First steps."
)


@administrator_only
def time_zone(request: HttpRequest) -> HttpResponse:
    if is_time_zone_fixed():
        return redirect("first_steps")
    note_the_log(request)
    chosen = chosen_settings().time_zone
    form = TimeZoneForm(posted(request), initial={"time_zone": chosen})
    if form.is_valid():
        with refusal_on(request, form):
            set_time_zone(time_zone=form.cleaned_data["time_zone"], actor=actor_of(request))
            return redirect("first_steps")
    context = {"form": form, "suggests": not (chosen or form.is_bound)}
    return render(request, "hosting/time_zone.html", context)


@administrator_only
@require_safe
def first_steps(request: HttpRequest) -> HttpResponse:
    is_fixed = is_time_zone_fixed()
    context = {
        "time_zone": site_time_zone().replace("_", " ") if is_fixed or chosen_settings().time_zone else "",
        "is_time_zone_fixed": is_fixed,
        "demo": find_demo(),
    }
    return render(request, "hosting/first_steps.html", context)


@administrator_only
@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    with refusal_as_message(request):
        if posted(request, "add"):
            season = add_demo(actor=actor_of(request))
            messages.success(request, _DEMO_ADDED)
            return redirect("standings", season.slug)
        if posted(request, "remove"):
            remove_demo(actor=actor_of(request))
            messages.success(request, "The demo is removed.")
    return redirect("first_steps")
