from django.urls import path

from leagues.people.views import absences

urlpatterns = [
    path("seasons/<slug:slug>/out/", absences.who_is_out, name="who_is_out"),
    path("link/place/<slug:secret>/", absences.open_place, name="open_place"),
]
