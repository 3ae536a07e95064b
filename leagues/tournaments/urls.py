from django.urls import path

from leagues.tournaments.views import event_setup, lane_cards, lanes, managing, starting, unbuilt

_ONE = "tournaments/<slug:slug>/"
_EVENT = f"{_ONE}events/<slug:key>/"

urlpatterns = [
    # Setting up
    path("tournaments/", starting.tournament_list, name="tournament_list"),
    path("new-tournament/", starting.tournament_create, name="tournament_create"),
    path(f"{_ONE}manage/", managing.manage, name="tournament_manage"),
    path(f"{_ONE}settings/", managing.tournament_settings, name="tournament_settings"),
    path(f"{_ONE}history/", managing.history, name="tournament_changes"),
    path(f"{_EVENT}set-up/", event_setup.event_setup, name="event_setup"),
    # Entries
    path(f"{_ONE}entries/", unbuilt.page, name="tournament_entries"),
    path(f"{_ONE}enter/", unbuilt.page, name="tournament_enter"),
    # Lanes
    path(f"{_EVENT}lanes/", lanes.lanes, name="event_lanes"),
    path(f"{_EVENT}lanes/cards/", lane_cards.cards, name="event_lane_cards"),
    path(f"{_EVENT}lanes/recaps/", lane_cards.recaps, name="event_recaps"),
    path(f"{_EVENT}lanes/<slug:name>.pdf", lane_cards.pdf, name="event_lanes_pdf"),
    path(f"{_EVENT}stages/<int:number>/sheet/", lanes.stage_sheet, name="stage_sheet"),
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
