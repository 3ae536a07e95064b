from django.urls import URLPattern, path

from leagues.people.views import sign_ups

urlpatterns: list[URLPattern] = [
    path("link/sign-up/<slug:secret>/", sign_ups.sign_up, name="sign_up"),
    path("seasons/<slug:slug>/manage/sign-ups/", sign_ups.sign_ups, name="sign_ups"),
    path("seasons/<slug:slug>/manage/sign-ups/<int:pk>/", sign_ups.decide_sign_up, name="decide_sign_up"),
]
