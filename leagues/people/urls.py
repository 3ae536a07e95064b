from django.urls import path

from leagues.people.views import privacy

urlpatterns = [
    path("seasons/<slug:slug>/manage/privacy/", privacy.season_privacy, name="season_privacy"),
]
