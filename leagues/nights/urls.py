from django.urls import path

from leagues.nights.views import disputes, extras, history, match_settings, playoffs, recap_grid, weeks

_WEEK = "seasons/<slug:slug>/weeks/<int:number>/"

urlpatterns = [
    path(_WEEK, weeks.week, name="week"),
    path(f"{_WEEK}close/", weeks.close_week, name="close_week"),
    path(f"{_WEEK}close-confirmed/", weeks.close_confirmed, name="close_confirmed"),
    path(f"{_WEEK}call-off/", weeks.call_off, name="call_off"),
    path(f"{_WEEK}lane-cards/", weeks.lane_cards, name="lane_cards"),
    path(f"{_WEEK}substitutes/<int:pk>/", weeks.confirm_substitute, name="confirm_substitute"),
    path("matches/<int:pk>/scores/", recap_grid.recap_grid, name="recap_grid"),
    path("matches/<int:pk>/scores/check/", recap_grid.check_recap, name="check_recap"),
    path("matches/<int:pk>/settings/", match_settings.match_settings, name="match_settings"),
    path("matches/<int:pk>/extras/", extras.match_extras, name="match_extras"),
    path("matches/<int:pk>/dispute/", disputes.settle_dispute, name="settle_dispute"),
    path("matches/<int:pk>/close/", match_settings.close_match, name="close_match"),
    path(
        "matches/<int:pk>/sides/<int:number>/revoke/",
        match_settings.revoke_side_link,
        name="revoke_side_link",
    ),
    path("seasons/<slug:slug>/manage/playoffs/", playoffs.manage_playoffs, name="manage_playoffs"),
    path("seasons/<slug:slug>/history/", history.season_changes, name="season_changes"),
    path("seasons/<slug:slug>/history/<int:pk>/revert/", history.revert_change, name="revert_change"),
]
