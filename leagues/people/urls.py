from django.urls import path

from leagues.people.views import privacy, sign_ups

_MANAGE = "seasons/<slug:slug>/manage/"

urlpatterns = [
    path(f"{_MANAGE}privacy/", privacy.season_privacy, name="season_privacy"),
    path("link/sign-up/<slug:secret>/", sign_ups.sign_up, name="sign_up"),
    path(f"{_MANAGE}sign-ups/", sign_ups.sign_ups, name="sign_ups"),
    path(f"{_MANAGE}sign-ups/<int:pk>/", sign_ups.decide_sign_up, name="decide_sign_up"),
]
