from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bowlingsite import network, phones
from bowlingsite.phones import Reach
from leagues.core.queries.site_settings import public_address
from leagues.hosting.views.authorising import administrator_only
from leagues.web.addresses import is_local, is_on_the_internet
from leagues.web.submissions import posted


@administrator_only
def site_phones(request: HttpRequest) -> HttpResponse:
    listening, is_behind_proxy = phones.listening_now(), phones.is_behind_proxy()
    # With a proxy or another server in charge, who can connect is not this page's to say.
    listening = None if is_behind_proxy else listening
    may_choose = listening is not None and listening.reach is not Reach.FIXED
    if request.method == "POST":
        if not may_choose:
            messages.error(request, "Nothing was changed, as this cannot be chosen here.")
        elif posted(request, "on") or posted(request, "off"):
            phones.choose(let_in=bool(posted(request, "on")))
        return redirect("site_phones")
    context = {
        "listening": listening,
        "is_behind_proxy": is_behind_proxy,
        "may_choose": may_choose,
        "is_changing": listening and may_choose and listening.reach is not phones.chosen_reach(),
        "fault": phones.last_fault(),
        "urls": [f"{url}/" for url in listening.urls_for_phones()] if listening else [],
        "public_address": public_address(),
        "is_at_the_computer": is_local(request.build_absolute_uri()),
        "is_exposed": any(is_on_the_internet(f"//{each}") for each in network.lan_addresses()),
    }
    return render(request, "hosting/phones.html", context)
