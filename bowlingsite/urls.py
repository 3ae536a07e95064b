from django.urls import include, path

from bowlingsite import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.offline, name="offline"),
    path("admin/", include("leagues.admin.urls")),
    path("", include("leagues.lanes.urls")),
    path("", include("leagues.captains.urls")),
    path("", include("leagues.accounts.urls")),
    path("", include("leagues.setup.urls")),
    path("", include("leagues.standings.urls")),
    path("", include("leagues.nights.urls")),
    path("", include("leagues.reports.urls")),
    path("", include("leagues.exchange.urls")),
    path("", include("leagues.money.urls")),
    path("", include("leagues.moving.urls")),
    path("", include("leagues.people.urls")),
    path("", include("leagues.pots.urls")),
    path("", include("leagues.tournaments.urls")),
    path("help/", include("leagues.help.urls")),
    path("site/", include("leagues.hosting.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
