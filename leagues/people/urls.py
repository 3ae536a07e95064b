from django.urls import URLPattern, path

from leagues.people.views import contacts, mailings, notices, own_page

urlpatterns: list[URLPattern] = [
    path("seasons/<slug:slug>/manage/notices/", notices.season_notices, name="season_notices"),
    path("seasons/<slug:slug>/manage/contacts/", contacts.season_people, name="season_people"),
    path("seasons/<slug:slug>/manage/contacts/paste/", contacts.paste_contacts, name="paste_contacts"),
    path("seasons/<slug:slug>/manage/contacts/links/", mailings.own_links, name="own_links"),
    path("seasons/<slug:slug>/manage/mail/", mailings.season_mail, name="season_mail"),
    path("leagues/<slug:slug>/me/", own_page.my_page, name="my_page"),
    path("link/stop/<slug:secret>/", own_page.stop_mail, name="stop_mail"),
]
