from django.urls import include, path

from bowlingsite import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("admin/", include("leagues.admin.urls")),
    path("", include("leagues.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
