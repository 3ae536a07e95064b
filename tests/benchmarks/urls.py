from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.urls import path

from bowlingsite.urls import urlpatterns as site_urlpatterns

urlpatterns = [
    path("empty/", login_required(lambda request: HttpResponse()), name="empty"),
    *site_urlpatterns,
]
