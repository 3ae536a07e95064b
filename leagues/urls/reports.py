from django.urls import URLPattern, path

from leagues.views import report_settings, reports

_REPORT = "seasons/<slug:slug>/reports/<int:week>/<int:revision>"
_RECAPS = "seasons/<slug:slug>/blank-recaps/<int:week>"

urlpatterns: list[URLPattern] = [
    path("seasons/<slug:slug>/reports/", reports.archive, name="reports"),
    path("seasons/<slug:slug>/reports/settings/", report_settings.report_settings, name="report_settings"),
    path(f"{_REPORT}/", reports.report, name="report"),
    path(f"{_REPORT}.pdf", reports.report, {"extension": "pdf"}, name="report_pdf"),
    path(f"{_REPORT}.csv", reports.report, {"extension": "csv"}, name="report_csv"),
    path(f"{_RECAPS}/", reports.blank_recaps, name="blank_recaps"),
    path(f"{_RECAPS}.pdf", reports.blank_recaps, {"extension": "pdf"}, name="blank_recaps_pdf"),
    path("link/unsubscribe/<slug:secret>/", report_settings.unsubscribe, name="unsubscribe"),
]
