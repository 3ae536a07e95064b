from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from leagues.hosting.views.authorising import administrator_only


@administrator_only
def site_backups(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/base.html")
