from django.urls import path

from leagues.tournaments.views import entries, requests, unbuilt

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
    path(f"{_ONE}entries/", entries.entries, name="tournament_entries"),
    path(f"{_ONE}entries/paste/", entries.paste, name="paste_entries"),
    path(f"{_ONE}entries/divisions/", entries.divisions, name="entry_divisions"),
    path(f"{_ONE}entries/<int:pk>/", entries.edit_entry, name="edit_entry"),
    path(f"{_ONE}entries/bowlers/<int:player>/", entries.edit_bowler, name="edit_entrant"),
    path(f"{_ONE}entries/requests/", requests.entry_requests, name="entry_requests"),
    path(f"{_ONE}entries/requests/<int:pk>/", requests.decide_request, name="entry_request"),
    path(f"{_ONE}enter/", requests.enter, name="tournament_enter"),
    path("link/enter/<slug:secret>/", requests.enter_by_link, name="enter_by_link"),
    # Lanes
    path(f"{_EVENT}lanes/", unbuilt.page, name="event_lanes"),
    path(f"{_EVENT}lanes/cards/", unbuilt.page, name="event_lane_cards"),
    # Scores and stages
    path(f"{_EVENT}scores/", unbuilt.page, name="event_scores"),
    path(f"{_EVENT}stages/<int:number>/", unbuilt.page, name="event_stage"),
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
