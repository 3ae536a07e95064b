from django.urls import path

from leagues.setup.views import leagues, rosters, rules, schedule, seasons

_LEAGUE = "leagues/<slug:slug>/"
_MANAGE = "seasons/<slug:slug>/manage/"
_TEAM = f"{_MANAGE}teams/<int:pk>/"
_BOWLER = f"{_MANAGE}bowlers/<int:pk>/"
_WEEK = f"{_MANAGE}schedule/<int:number>/"

urlpatterns = [
    path("leagues/", leagues.league_list, name="league_list"),
    path("account/new-league/", leagues.league_create, name="league_create"),
    path(_LEAGUE, leagues.league_page, name="league"),
    path(f"{_LEAGUE}settings/", leagues.league_settings, name="league_settings"),
    path(f"{_LEAGUE}settings/link/", leagues.league_link, name="league_link"),
    path(f"{_LEAGUE}secretaries/<int:pk>/remove/", leagues.remove_secretary, name="remove_secretary"),
    path(f"{_LEAGUE}roles/<slug:role>/<int:pk>/remove/", leagues.remove_from_duty, name="remove_from_duty"),
    path(f"{_LEAGUE}new-season/", seasons.season_create, name="season_create"),
    path("seasons/<slug:slug>/rules/", rules.season_rules, name="season_rules"),
    path("rules/examples/", rules.rules_examples, name="rules_examples"),
    path(_MANAGE, seasons.season_manage, name="season_manage"),
    path(f"{_MANAGE}settings/", seasons.season_settings, name="season_settings"),
    path(f"{_MANAGE}next/", seasons.next_season, name="next_season"),
    path(f"{_MANAGE}archive/", seasons.archive_season, name="archive_season"),
    path(f"{_MANAGE}delete/", seasons.delete_season, name="delete_season"),
    path(f"{_MANAGE}teams/", rosters.season_teams, name="season_teams"),
    path(f"{_MANAGE}teams/paste/", rosters.paste_rosters, name="paste_rosters"),
    path(f"{_MANAGE}teams/divisions/", rosters.team_divisions, name="team_divisions"),
    path(_TEAM, rosters.edit_team, name="edit_team"),
    path(f"{_TEAM}remove/", rosters.remove_team, name="remove_team"),
    path(f"{_TEAM}reinstate/", rosters.reinstate_team, name="reinstate_team"),
    path(f"{_MANAGE}bowlers/add/", rosters.add_bowler, name="add_bowler"),
    path(_BOWLER, rosters.edit_bowler, name="edit_bowler"),
    path(f"{_BOWLER}up/", rosters.move_bowler_up, name="move_bowler_up"),
    path(f"{_BOWLER}account/", rosters.bowler_account, name="bowler_account"),
    path(f"{_BOWLER}remove/", rosters.remove_bowler, name="remove_bowler"),
    path(f"{_MANAGE}schedule/", schedule.edit_schedule, name="edit_schedule"),
    path(f"{_MANAGE}schedule/generate/", schedule.generate_schedule, name="generate_schedule"),
    path(_WEEK, schedule.edit_week, name="edit_week"),
    path(f"{_WEEK}position-round/", schedule.set_position_round, name="set_position_round"),
]
