from django.urls import path, re_path

from leagues.tournaments.views import (
    check_in,
    files,
    lane_cards,
    lanes,
    money,
    money_files,
    payout,
    pot_setup,
    results,
    side_action,
    standings,
    unbuilt,
)
from leagues.tournaments.views import event_setup, lane_cards, lanes, managing, starting, unbuilt
from leagues.tournaments.views import entries, requests, unbuilt
from leagues.tournaments.views import score_files, scores, stages, unbuilt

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
    path(f"{_EVENT}lanes/", lanes.lanes, name="event_lanes"),
    path(f"{_EVENT}lanes/cards/", lane_cards.cards, name="event_lane_cards"),
    path(f"{_EVENT}lanes/recaps/", lane_cards.recaps, name="event_recaps"),
    path(f"{_EVENT}lanes/<slug:name>.pdf", lane_cards.pdf, name="event_lanes_pdf"),
    path(f"{_EVENT}stages/<int:number>/sheet/", lanes.stage_sheet, name="stage_sheet"),
    path(f"{_EVENT}lanes/", unbuilt.page, name="event_lanes"),
    path(f"{_EVENT}lanes/cards/", unbuilt.page, name="event_lane_cards"),
    path(f"{_EVENT}stages/<int:number>/sheet/", unbuilt.page, name="stage_sheet"),
    # Scores and stages
    path(f"{_EVENT}scores/", scores.event_scores, name="event_scores"),
    path(f"{_EVENT}scores/file/", score_files.event_score_file, name="event_score_file"),
    path(f"{_EVENT}stages/<int:number>/", stages.event_stage, name="event_stage"),
    # Standings and results
    path(_ONE, standings.home, name="tournament"),
    path(_EVENT, standings.standings, name="event_standings"),
    path(f"{_ONE}all-events/", standings.standings, name="tournament_all_events"),
    path(f"{_ONE}tv/", standings.tv, name="tournament_tv"),
    path(f"{_ONE}results/", results.results_page, name="tournament_results"),
    path(f"{_ONE}results.<slug:extension>", results.results_file, name="tournament_results_file"),
    # Side action
    path(f"{_ONE}side-action/", side_action.overview, name="tournament_pots"),
    path(f"{_ONE}side-action/set-up/", pot_setup.setting_up, name="tournament_pot_setup"),
    path(f"{_ONE}side-action/for/<str:key>/", side_action.results, name="tournament_pot_results"),
    path(f"{_ONE}side-action/for/<str:key>/sell/", side_action.selling, name="tournament_pot_sell"),
    path(f"{_ONE}side-action/for/<str:key>/tv/", side_action.tv, name="tournament_pot_tv"),
    path(
        f"{_ONE}side-action/for/<str:key>/<str:name>.<str:extension>",
        side_action.handout,
        name="tournament_pot_file",
    ),
    # Money
    path(f"{_ONE}check-in/", check_in.check_in, name="tournament_check_in"),
    path(f"{_ONE}money/", money.overview, name="tournament_money"),
    path(f"{_ONE}money/prizes/", money.prize_list, name="tournament_prizes"),
    path(f"{_ONE}money/payout/", payout.payout, name="tournament_payout"),
    path(f"{_ONE}money/bowlers/<int:player>/", payout.own_money, name="tournament_account"),
    path(f"{_ONE}money/ledger/", money.ledger, name="tournament_ledger"),
    path(f"{_ONE}money/ledger/<int:number>/reverse/", money.reverse_line, name="tournament_reverse"),
    path(f"{_ONE}money/print/<slug:name>/", money_files.printed, name="tournament_money_printout"),
    path(
        f"{_ONE}money/print/<slug:name>.pdf",
        money_files.printed_pdf,
        {"is_pdf": True},
        name="tournament_money_printout_pdf",
    ),
    re_path(
        r"^tournaments/(?P<slug>[-a-zA-Z0-9_]+)/money/(?P<name>ledger|accounts)\.(?P<extension>csv|xlsx)$",
        money_files.download,
        name="tournament_money_download",
    ),
    # Files
    path("import-tournament/", files.upload, name="tournament_import"),
    path(f"{_ONE}tournament.json", files.download, name="tournament_file"),
]
