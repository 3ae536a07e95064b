from django.urls import path

from leagues.standings.views import (
    bowlers,
    bylaws,
    calendars,
    me,
    player_stats,
    playoffs,
    races,
    results,
    stats,
    tables,
    workings,
)

urlpatterns = [
    path("seasons/<slug:slug>/", tables.standings, name="standings"),
    path("seasons/<slug:slug>/bowlers/", bowlers.season_bowlers, name="season_bowlers"),
    path("seasons/<slug:slug>/schedule/", results.schedule, name="schedule"),
    path("seasons/<slug:slug>/teams/<int:number>/", results.team, name="team"),
    path("seasons/<slug:slug>/teams/<int:number>/working/", workings.team_working, name="team_working"),
    path("seasons/<slug:slug>/bowlers/<int:player>/working/", workings.bowler_working, name="bowler_working"),
    path("seasons/<slug:slug>/race/", races.race, name="race"),
    path("seasons/<slug:slug>/our-rules/", bylaws.our_rules, name="our_rules"),
    path("seasons/<slug:slug>/awards/", bylaws.awards, name="awards"),
    path("seasons/<slug:slug>/playoffs/", playoffs.playoffs, name="playoffs"),
    path(
        "seasons/<slug:slug>/playoffs/tv/",
        playoffs.playoffs,
        {"is_tv": True},
        name="playoffs_tv",
    ),
    path("matches/<int:pk>/", results.match, name="match"),
    path(
        "matches/<int:pk>/working/<int:team>/<slug:figure>/<int:game>/<int:position>/",
        workings.match_working,
        name="match_working",
    ),
    path("bowlers/<int:pk>/", player_stats.player_page, name="player"),
    path("bowlers/<int:pk>/me/", me.this_is_me, name="this_is_me"),
    path("calendars/<int:team>/", calendars.team_calendar, name="team_calendar"),
    path("calendars/<int:team>.ics", calendars.team_feed, name="team_feed"),
    path("link/calendar/<slug:secret>.ics", calendars.private_feed, name="private_feed"),
    path("seasons/<slug:slug>/stats/", stats.season_stats, name="season_stats"),
    path("leagues/<slug:slug>/history/", stats.league_history, name="league_history"),
]
