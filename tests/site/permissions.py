"""Who may do what: for every route, the roles that may GET it and the roles that may POST to it."""

from tests.site.league import ROLES

NOBODY = set()
ANYONE = set(ROLES)
ADMINISTRATOR = {"administrator"}
MANAGERS = ADMINISTRATOR | {"secretary"}
STAFF = MANAGERS | {"rival"}
KEEPERS = MANAGERS | {"treasurer"}
SELLERS = KEEPERS | {"seller"}
ACCOUNTS = STAFF | {"bowler", "treasurer", "seller"}
IF_PUBLIC = {"anyone, if the league is public"}
MEMBERS = SELLERS | {"bowler", "reader", "captain"}
READERS = MEMBERS | IF_PUBLIC
MATCH_SCORERS = MANAGERS | {"scorer", "captain"}
CAPTAIN = {"captain"}
MATCH_WATCHERS = READERS | {"scorer", "watcher"}
AT_TOURNAMENT = MANAGERS | {"bowler"} | IF_PUBLIC
CASUAL_OWNERS = ADMINISTRATOR | {"owner"}
CASUAL_SCORERS = CASUAL_OWNERS | {"scorer"}
CASUAL_WATCHERS = CASUAL_SCORERS | {"watcher"}

_LEAGUE_ROWS = ("league", "season", "tournament", "team", "player", "match", "game", "report", "change")


def _each(pattern, names=_LEAGUE_ROWS):
    return " ".join(pattern.format(name) for name in names)


_SHEET_PAGES = ("sheet", "sheet_live", "sheet_watch", "sheet_tv", "sheet_download")

_TABLE = [
    # GET, POST, routes
    (ANYONE, NOBODY, "healthz service_worker offline board league_list player(in-two-leagues)"),
    (ANYONE, ANYONE, "home login import_scores"),
    (NOBODY, ANYONE, "logout"),
    (ANYONE, NOBODY, "help help_page"),
    # Looking after the site
    (ADMINISTRATOR, ADMINISTRATOR, "site_settings site_mail"),
    # Phones, and the first run
    (ADMINISTRATOR, ADMINISTRATOR, "site_phones first_time_zone"),
    (ADMINISTRATOR, NOBODY, "first_steps"),
    (NOBODY, ADMINISTRATOR, "site_demo"),
    # Backups
    (ADMINISTRATOR, ADMINISTRATOR, "site_backups site_restore"),
    (ADMINISTRATOR, NOBODY, "download_backup"),
    # The secret in the address, or one opened before, is what lets its holder in.
    (ANYONE, NOBODY, "open_link open_invitation open_reset_link private_feed"),
    (ANYONE, NOBODY, "sheet_stored sheet_stored(casual)"),
    (ANYONE, ANYONE, "unsubscribe"),
    (NOBODY, NOBODY, "invitation reset_password"),
    # Score sheets
    (CASUAL_WATCHERS, NOBODY, _each("{}(casual)", _SHEET_PAGES)),
    (CASUAL_SCORERS, NOBODY, "sheet_history(casual)"),
    (CASUAL_SCORERS, CASUAL_SCORERS, "sheet_correct(casual) sheet_bowlers(casual)"),
    (NOBODY, CASUAL_SCORERS, "sheet_enter(casual)"),
    (CASUAL_SCORERS, CASUAL_OWNERS, "sheet_share(casual)"),
    (MATCH_WATCHERS, NOBODY, _each("{}", _SHEET_PAGES)),
    (MATCH_SCORERS, NOBODY, "sheet_history"),
    (READERS | MATCH_SCORERS, NOBODY, "sheet_pots"),
    (MATCH_SCORERS, MATCH_SCORERS, "sheet_correct sheet_lineup"),
    (NOBODY, MATCH_SCORERS, "sheet_enter"),
    (MATCH_SCORERS, MANAGERS, "sheet_share"),
    (MANAGERS, MANAGERS, "sheet_lineup(opponents) sheet_correct(opponents)"),
    (NOBODY, MANAGERS, "sheet_enter(opponents)"),
    (NOBODY, NOBODY, "sheet_bowlers sheet_lineup(casual) sheet_pots(casual)"),
    (ANYONE, ANYONE, "baker_start"),
    (NOBODY, NOBODY, "sheet_baker sheet_baker(casual)"),
    (MANAGERS, MANAGERS, "sheet_baker(lane)"),
    # A team's link
    (CAPTAIN, NOBODY, "captain captain_matches totals totals_live totals_to_sheet"),
    (NOBODY, CAPTAIN, "totals_enter"),
    (MANAGERS, MANAGERS, "team_links"),
    # Who is out. The secret in a substitute's link is what lets them in.
    (MANAGERS | {"bowler", "captain"}, MANAGERS | {"bowler", "captain"}, "who_is_out"),
    (ANYONE, ANYONE, "open_place"),
    # Accounts
    (ACCOUNTS, NOBODY, "account own_scores rules_examples"),
    (ACCOUNTS, ACCOUNTS, "change_password"),
    (STAFF, NOBODY, "people"),
    (STAFF, STAFF, "league_create move_start trial_mail"),
    (ADMINISTRATOR, NOBODY, "admin:status"),
    (NOBODY, MANAGERS, "invite_secretary invite_bowler revoke_invitation make_reset_link"),
    (NOBODY, ADMINISTRATOR, "invite_staff switch_account"),
    # Reading a league
    (READERS, NOBODY, "league league_history standings schedule team week match season_stats"),
    (READERS, NOBODY, "season_bowlers"),
    (READERS, NOBODY, "player player(career) player(practice) team_working bowler_working match_working"),
    (READERS, NOBODY, "reports report report_pdf report_csv blank_recaps blank_recaps_pdf"),
    (READERS, NOBODY, "week(open) match(open) season_downloads season_file standings_file season_scores"),
    (READERS, NOBODY, "team_calendar team_feed"),
    (READERS, NOBODY, "our_rules awards awards(played-off) race playoffs playoffs_tv playoffs_pdf"),
    (READERS, NOBODY, _each("{}(played-off)", ("standings", "playoffs", "playoffs_tv", "playoffs_pdf"))),
    (READERS, NOBODY, "side_action pot_night pot_tv pot_night_pdf pot_draw"),
    (NOBODY, READERS, "this_is_me"),
    (READERS, NOBODY, "season_scores(workbook) standings_file(json)"),
    # Juniors
    (MEMBERS, NOBODY, "player(junior) bowler_working(junior)"),
    (NOBODY, MEMBERS, "this_is_me(junior)"),
    (MANAGERS, MANAGERS, "season_privacy"),
    # Running one
    (MANAGERS, NOBODY, "season_manage season_teams season_changes lane_cards"),
    (MANAGERS, NOBODY, "final_averages_pdf final_averages_csv"),
    (MANAGERS, NOBODY, "association_pdf"),
    (MANAGERS, MANAGERS, "association"),
    (
        MANAGERS,
        MANAGERS,
        "team_divisions match_extras finish_season manage_playoffs manage_playoffs(played-off)",
    ),
    (MANAGERS, MANAGERS, "league_settings season_create season_create(preset) season_settings next_season"),
    (MANAGERS, MANAGERS, "paste_rosters edit_team add_bowler edit_bowler generate_schedule edit_week"),
    (MANAGERS, MANAGERS, "recap_grid match_settings season_rules report_settings edit_schedule"),
    (MANAGERS, MANAGERS, "recap_grid(open) match_settings(open) season_settings(new)"),
    (MANAGERS, MANAGERS, "settle_dispute"),
    (MANAGERS, MANAGERS, "edit_team(withdrawn) edit_bowler(with-account)"),
    (NOBODY, MANAGERS, "league_link remove_secretary archive_season delete_season remove_team"),
    (NOBODY, MANAGERS, "move_bowler_up remove_bowler set_position_round close_week confirm_substitute"),
    (NOBODY, MANAGERS, "reinstate_team bowler_account call_off close_confirmed"),
    (NOBODY, MANAGERS, "check_recap close_match revoke_side_link revert_change undo_import"),
    (MANAGERS, NOBODY, "move move(moving) season_manage(moving)"),
    (READERS, NOBODY, "standings(moving)"),
    (
        MANAGERS,
        MANAGERS,
        "compare_sheet " + _each("move_{0} move_{0}(moving)", ("sheet", "rules", "schedule", "check")),
    ),
    (NOBODY, STAFF, "upload_season_file"),
    # Sign-up
    (ANYONE, ANYONE, "sign_up sign_up(team)"),
    (MANAGERS, MANAGERS, "sign_ups decide_sign_up"),
    # Setting up and selling side action
    (SELLERS, SELLERS, "pot_setup pot_setup(pot) pot_sell pot_sell(bowler)"),
    # The books
    (NOBODY, MANAGERS, "invite_to_duty remove_from_duty"),
    (KEEPERS, KEEPERS, "fees fees(none) collect collect_team ledger reverse_line prize_list payout"),
    (KEEPERS, NOBODY, "books collect_tonight balances prize_figures money_download money_download(balances)"),
    (KEEPERS, NOBODY, _each("{0} {0}(sheet)", ("night_printout", "night_printout_pdf"))),
    (
        KEEPERS,
        NOBODY,
        _each("{0} {0}(prize-list) {0}(financial-statement)", ("money_printout", "money_printout_pdf")),
    ),
    (KEEPERS | {"bowler"}, KEEPERS | {"bowler"}, "statement"),
    (KEEPERS, KEEPERS, "statement(another)"),
    # Paying for the side action
    (SELLERS, SELLERS, "pot_pay pot_reverse"),
    (SELLERS, NOBODY, "pot_pay_list pot_pay_list_pdf pot_ledger_download"),
    (KEEPERS | {"seller", "bowler"}, NOBODY, "pot_money"),
    # Notices, contacts and mail to bowlers
    (MANAGERS, MANAGERS, "season_notices season_people season_people(team) paste_contacts season_mail"),
    (MANAGERS, MANAGERS, "own_links own_links(bowler)"),
    ({"bowler"}, {"bowler"}, "my_page"),
    (ANYONE, ANYONE, "stop_mail"),
    # Setting up a tournament
    (ANYONE, NOBODY, "tournament_list"),
    (STAFF, STAFF, "tournament_create"),
    (MANAGERS, MANAGERS, "tournament_manage tournament_settings tournament_changes"),
    (MANAGERS, MANAGERS, "event_setup event_setup(squad) event_setup(stage)"),
    # A tournament's entries
    (MANAGERS, MANAGERS, "tournament_entries paste_entries entry_divisions edit_entry edit_entrant"),
    (MANAGERS, MANAGERS, "entry_requests entry_request"),
    (AT_TOURNAMENT, AT_TOURNAMENT, "tournament_enter"),
    (ANYONE, ANYONE, "enter_by_link"),
    # Its lanes
    (MANAGERS, MANAGERS, "event_lanes"),
    (MANAGERS, NOBODY, "event_lane_cards event_recaps event_lanes_pdf lane_totals"),
    (MANAGERS, MANAGERS, "event_lanes(baker)"),
    (NOBODY, MANAGERS, "lane_totals_enter stage_sheet"),
    (AT_TOURNAMENT, NOBODY, "sheet(lane) sheet(baker) sheet_live(lane)"),
    # Its scores and stages
    (MANAGERS, MANAGERS, "event_scores event_score_file event_stage"),
    # Its standings and results
    (AT_TOURNAMENT, NOBODY, "tournament event_standings"),
    (AT_TOURNAMENT, NOBODY, "tournament_all_events tournament_tv tournament_results tournament_results_file"),
    # Its side action
    (AT_TOURNAMENT, NOBODY, "tournament_pots tournament_pot_results tournament_pot_tv tournament_pot_file"),
    (MANAGERS, MANAGERS, "tournament_pot_setup tournament_pot_setup(pot) tournament_pot_sell"),
    # Its money
    (MANAGERS, MANAGERS, "tournament_check_in tournament_check_in(bowler)"),
    (MANAGERS, MANAGERS, "tournament_payout tournament_payout(everyone)"),
    (MANAGERS, MANAGERS, "tournament_prizes tournament_ledger tournament_reverse"),
    (MANAGERS, NOBODY, "tournament_money tournament_money_download"),
    (MANAGERS, NOBODY, "tournament_money_printout tournament_money_printout_pdf"),
    (MANAGERS | {"bowler"}, NOBODY, "tournament_account"),
    # Its file
    (STAFF, STAFF, "tournament_import"),
    (MANAGERS, NOBODY, "tournament_file"),
    # A waiting file is its uploader's alone.
    ({"secretary"}, {"secretary"}, "import_preview season_file_preview"),
    # The admin. Its lists are open to every secretary, and hold only their own leagues.
    (ANYONE, ANYONE, "admin:login"),
    (NOBODY, STAFF, "admin:logout"),
    (STAFF, NOBODY, "admin:index admin:app_list admin:autocomplete admin:jsi18n"),
    (STAFF, STAFF, "admin:leagues_player_merge " + _each("admin:leagues_{}_changelist")),
    (MANAGERS, MANAGERS, _each("admin:leagues_{}_change", ("team", "player", "game"))),
    (
        MANAGERS,
        NOBODY,
        _each("admin:leagues_{}_change", ("league", "season", "tournament", "match", "report", "change")),
    ),
    (NOBODY, NOBODY, _each("admin:leagues_{}_add") + " " + _each("admin:leagues_{}_delete")),
    (ADMINISTRATOR, NOBODY, "admin:auth_user_changelist admin:auth_user_change"),
    (ADMINISTRATOR, ADMINISTRATOR, "admin:auth_user_delete"),
    (NOBODY, NOBODY, "admin:auth_user_add"),
    # These only add a slash or "change/" to the address, and redirect.
    (STAFF, NOBODY, "admin/(?P<url>.*)$ admin/auth/user/<path:object_id>/"),
    (STAFF, NOBODY, _each("admin/leagues/{}/<path:object_id>/")),
]

PERMISSIONS = {name: {"GET": get, "POST": post} for get, post, names in _TABLE for name in names.split()}


def allows(audience, role, *, is_public):
    return role in audience or (is_public and audience >= IF_PUBLIC)
