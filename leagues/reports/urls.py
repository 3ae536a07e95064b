from django.urls import URLPattern, path

from leagues.reports.views import archive, settings, trial

_REPORT = "seasons/<slug:slug>/reports/<int:week>/<int:revision>"
_RECAPS = "seasons/<slug:slug>/blank-recaps/<int:week>"

urlpatterns: list[URLPattern] = [
    path("seasons/<slug:slug>/reports/", archive.archive, name="reports"),
    path("seasons/<slug:slug>/reports/settings/", settings.report_settings, name="report_settings"),
    path(f"{_REPORT}/", archive.report, name="report"),
    path(f"{_REPORT}.pdf", archive.report, {"extension": "pdf"}, name="report_pdf"),
    path(f"{_REPORT}.csv", archive.report, {"extension": "csv"}, name="report_csv"),
    path(f"{_RECAPS}/", archive.blank_recaps, name="blank_recaps"),
    path(f"{_RECAPS}.pdf", archive.blank_recaps, {"extension": "pdf"}, name="blank_recaps_pdf"),
    path("mail/test/", trial.trial_mail, name="trial_mail"),
    path("link/unsubscribe/<slug:secret>/", settings.unsubscribe, name="unsubscribe"),
]
