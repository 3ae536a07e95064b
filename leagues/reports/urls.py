from django.urls import URLPattern, path

from bowlingsite.front.declaring import served
from leagues.reports.views import archive, association, finishing, settings, trial

_REPORT = "seasons/<slug:slug>/reports/<int:week>/<int:revision>"
_RECAPS = "seasons/<slug:slug>/blank-recaps/<int:week>"
_AVERAGES = "seasons/<slug:slug>/manage/final-averages"
_as_file = served("files")

urlpatterns: list[URLPattern] = [
    path("seasons/<slug:slug>/reports/", archive.archive, name="reports"),
    path("seasons/<slug:slug>/reports/settings/", settings.report_settings, name="report_settings"),
    path(f"{_REPORT}/", archive.report, name="report"),
    path(f"{_REPORT}.pdf", _as_file(archive.report), {"extension": "pdf"}, name="report_pdf"),
    path(f"{_REPORT}.csv", _as_file(archive.report), {"extension": "csv"}, name="report_csv"),
    path(f"{_RECAPS}/", archive.blank_recaps, name="blank_recaps"),
    path(f"{_RECAPS}.pdf", _as_file(archive.blank_recaps), {"extension": "pdf"}, name="blank_recaps_pdf"),
    path("seasons/<slug:slug>/playoffs.pdf", archive.playoffs_pdf, name="playoffs_pdf"),
    path("seasons/<slug:slug>/manage/finish/", finishing.finish_season, name="finish_season"),
    path(f"{_AVERAGES}.pdf", finishing.final_averages, {"extension": "pdf"}, name="final_averages_pdf"),
    path(f"{_AVERAGES}.csv", finishing.final_averages, {"extension": "csv"}, name="final_averages_csv"),
    path("seasons/<slug:slug>/manage/association/", association.association, name="association"),
    path("seasons/<slug:slug>/manage/association.pdf", association.association_pdf, name="association_pdf"),
    path("mail/test/", trial.trial_mail, name="trial_mail"),
    path("link/unsubscribe/<slug:secret>/", settings.unsubscribe, name="unsubscribe"),
]
