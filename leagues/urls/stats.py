from django.urls import path

from leagues.views import player_stats, stats

urlpatterns = [
    path("bowlers/<int:pk>/", player_stats.player_page, name="player"),
    path("seasons/<slug:slug>/stats/", stats.season_stats, name="season_stats"),
    path("leagues/<slug:slug>/history/", stats.league_history, name="league_history"),
]
