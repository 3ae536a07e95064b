from django.urls import path

from leagues.lanes.views import baker, board, bowlers, entry, home, pages, sharing

urlpatterns = [
    path("", home.home, name="home"),
    path("baker/", baker.start, name="baker_start"),
    path("games/<slug:key>/baker/", baker.team, name="sheet_baker"),
    path("games/<slug:key>/sides/<int:side>/entries/", entry.enter, name="sheet_enter"),
    path("games/<slug:key>/stored/", entry.stored, name="sheet_stored"),
    path("games/<slug:key>/live/", pages.live, name="sheet_live"),
    path("games/<slug:key>/", pages.sheet, name="sheet"),
    path("games/<slug:key>/watch/", pages.sheet, {"mode": "watch"}, name="sheet_watch"),
    path("games/<slug:key>/tv/", pages.sheet, {"mode": "tv"}, name="sheet_tv"),
    path("games/<slug:key>/download/", pages.download, name="sheet_download"),
    path("games/<slug:key>/history/", pages.history, name="sheet_history"),
    path("games/<slug:key>/correct/<int:game_id>/", entry.correct, name="sheet_correct"),
    path("games/<slug:key>/bowlers/", bowlers.bowlers, name="sheet_bowlers"),
    path("games/<slug:key>/sides/<int:side>/lineup/", bowlers.lineup, name="sheet_lineup"),
    path("games/<slug:key>/share/", sharing.share, name="sheet_share"),
    path("link/<slug:secret>/", sharing.open_link, name="open_link"),
    path("board/", board.board, name="board"),
]
