from django.urls import path

from leagues.captains.views import lane_totals, links, teams, totals

_TOTALS = "games/<slug:key>/captains/<int:team>/"

urlpatterns = [
    path("captains/<int:team>/", teams.captain, name="captain"),
    path("captains/<int:team>/matches/", teams.matches, name="captain_matches"),
    path(_TOTALS, totals.page, name="totals"),
    path(f"{_TOTALS}live/", totals.live, name="totals_live"),
    path(f"{_TOTALS}entries/", totals.enter, name="totals_enter"),
    path(f"{_TOTALS}balls/", totals.ball_by_ball, name="totals_to_sheet"),
    path("games/<slug:key>/totals/", lane_totals.page, name="lane_totals"),
    path("games/<slug:key>/totals/entries/", lane_totals.enter, name="lane_totals_enter"),
    path("seasons/<slug:slug>/team-links/", links.team_links, name="team_links"),
]
