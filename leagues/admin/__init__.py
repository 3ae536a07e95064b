"""The leagues' history. Pages here mostly read, and every write goes through the site's own services."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin  # noqa: F401  Registers the two that are replaced below.
from django.contrib.auth.models import Group, User
from django.db.models import Model

from leagues import models
from leagues.admin.accounts import AccountAdmin
from leagues.admin.base import HistoryAdmin
from leagues.admin.games import GameAdmin, MatchAdmin
from leagues.admin.log import ChangeAdmin, ReportAdmin
from leagues.admin.players import PlayerAdmin
from leagues.admin.seasons import LeagueAdmin, SeasonAdmin, TeamAdmin
from leagues.admin.tournaments import TournamentAdmin

admin.site.index_title = "Admin"
admin.site.disable_action("delete_selected")  # It would delete accounts without the service or the log.
admin.site.unregister([Group, User])

SECTIONS: dict[type[Model], type[HistoryAdmin]] = {
    models.League: LeagueAdmin,
    models.Season: SeasonAdmin,
    models.Tournament: TournamentAdmin,
    models.Team: TeamAdmin,
    models.Player: PlayerAdmin,
    models.Match: MatchAdmin,
    models.Game: GameAdmin,
    models.Report: ReportAdmin,
    models.Change: ChangeAdmin,
    User: AccountAdmin,
}
for model, section in SECTIONS.items():
    admin.site.register(model, section)
