from django.urls import path, re_path

from leagues.exchange.views import downloads, imports, season_files

_DOWNLOADS = r"^seasons/(?P<slug>[-a-zA-Z0-9_]+)/downloads/"

urlpatterns = [
    path("import/", imports.import_scores, name="import_scores"),
    path("import/preview/<slug:key>/", imports.import_preview, name="import_preview"),
    path("import/season/", season_files.upload_season_file, name="upload_season_file"),
    path("import/season/<slug:key>/", season_files.season_file_preview, name="season_file_preview"),
    path("import/<int:pk>/undo/", imports.undo_import, name="undo_import"),
    re_path(r"^account/scores\.(?P<extension>csv|xlsx)$", downloads.own_scores_download, name="own_scores"),
    path("seasons/<slug:slug>/downloads/", downloads.season_downloads, name="season_downloads"),
    path("seasons/<slug:slug>/downloads/season.json", downloads.season_file_download, name="season_file"),
    re_path(
        rf"{_DOWNLOADS}standings\.(?P<extension>csv|json)$",
        downloads.standings_download,
        name="standings_file",
    ),
    re_path(
        rf"{_DOWNLOADS}scores\.(?P<extension>csv|xlsx)$", downloads.scores_download, name="season_scores"
    ),
]
