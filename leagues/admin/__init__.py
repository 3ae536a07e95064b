"""The leagues' history. Pages here mostly read, and every write goes through the site's own services."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin  # noqa: F401  Registers the two that are replaced below.
from django.contrib.auth.models import Group, User

from leagues import models
from leagues.admin.accounts import AccountAdmin
from leagues.admin.games import GameAdmin, MatchAdmin
from leagues.admin.log import ChangeAdmin, ReportAdmin
from leagues.admin.players import PlayerAdmin
from leagues.admin.seasons import LeagueAdmin, SeasonAdmin, TeamAdmin

admin.site.index_title = "Admin"
admin.site.unregister([Group, User])

admin.site.register(models.League, LeagueAdmin)
admin.site.register(models.Season, SeasonAdmin)
admin.site.register(models.Team, TeamAdmin)
admin.site.register(models.Player, PlayerAdmin)
admin.site.register(models.Match, MatchAdmin)
admin.site.register(models.Game, GameAdmin)
admin.site.register(models.Report, ReportAdmin)
admin.site.register(models.Change, ChangeAdmin)
admin.site.register(User, AccountAdmin)
