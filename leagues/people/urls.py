from django.urls import path

from leagues.people.views import absences, contacts, mailings, notices, own_page, privacy, sign_ups

_MANAGE = "seasons/<slug:slug>/manage/"

urlpatterns = [
    path(f"{_MANAGE}notices/", notices.season_notices, name="season_notices"),
    path(f"{_MANAGE}contacts/", contacts.season_people, name="season_people"),
    path(f"{_MANAGE}contacts/paste/", contacts.paste_contacts, name="paste_contacts"),
    path(f"{_MANAGE}contacts/links/", mailings.own_links, name="own_links"),
    path(f"{_MANAGE}mail/", mailings.season_mail, name="season_mail"),
    path("leagues/<slug:slug>/me/", own_page.my_page, name="my_page"),
    path("link/stop/<slug:secret>/", own_page.stop_mail, name="stop_mail"),
    path("seasons/<slug:slug>/out/", absences.who_is_out, name="who_is_out"),
    path("link/place/<slug:secret>/", absences.open_place, name="open_place"),
    path(f"{_MANAGE}privacy/", privacy.season_privacy, name="season_privacy"),
    path("link/sign-up/<slug:secret>/", sign_ups.sign_up, name="sign_up"),
    path(f"{_MANAGE}sign-ups/", sign_ups.sign_ups, name="sign_ups"),
    path(f"{_MANAGE}sign-ups/<int:pk>/", sign_ups.decide_sign_up, name="decide_sign_up"),
]
