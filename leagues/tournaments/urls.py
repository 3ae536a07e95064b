from django.urls import path

from leagues.tournaments.views import score_files, scores, stages, unbuilt

_ONE = "tournaments/<slug:slug>/"
_EVENT = f"{_ONE}events/<slug:key>/"

urlpatterns = [
    # Setting up
    path("tournaments/", unbuilt.page, name="tournament_list"),
    path("new-tournament/", unbuilt.page, name="tournament_create"),
    path(f"{_ONE}manage/", unbuilt.page, name="tournament_manage"),
    path(f"{_ONE}history/", unbuilt.page, name="tournament_changes"),
    path(f"{_EVENT}set-up/", unbuilt.page, name="event_setup"),
    # Entries
    path(f"{_ONE}entries/", unbuilt.page, name="tournament_entries"),
    path(f"{_ONE}enter/", unbuilt.page, name="tournament_enter"),
    # Lanes
    path(f"{_EVENT}lanes/", unbuilt.page, name="event_lanes"),
    path(f"{_EVENT}lanes/cards/", unbuilt.page, name="event_lane_cards"),
    path(f"{_EVENT}stages/<int:number>/sheet/", unbuilt.page, name="stage_sheet"),
    # Scores and stages
    path(f"{_EVENT}scores/", scores.event_scores, name="event_scores"),
    path(f"{_EVENT}scores/file/", score_files.event_score_file, name="event_score_file"),
    path(f"{_EVENT}stages/<int:number>/", stages.event_stage, name="event_stage"),
    # Standings and results
    path(_ONE, unbuilt.page, name="tournament"),
    path(_EVENT, unbuilt.page, name="event_standings"),
    # Side action
    path(f"{_ONE}side-action/", unbuilt.page, name="tournament_pots"),
    # Money
    path(f"{_ONE}check-in/", unbuilt.page, name="tournament_check_in"),
    path(f"{_ONE}money/", unbuilt.page, name="tournament_money"),
    # Files
    path("import-tournament/", unbuilt.page, name="tournament_import"),
    path(f"{_ONE}tournament.json", unbuilt.page, name="tournament_file"),
]
