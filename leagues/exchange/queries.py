"""Who may import what, and which imports they may see."""

from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from leagues.core.queries.access import account_players, managed_leagues, managed_players
from leagues.models import ImportBatch, League, Player, Registration, Season


def importable_seasons(user: User) -> QuerySet[Season]:
    seasons = Season.objects.filter(league__in=managed_leagues(user), is_archived=False)
    return seasons.select_related("league").order_by("league__name", "-pk")


def importable_players(user: User, season: Season | None) -> QuerySet[Player]:
    """Those whom a name in this user's file may match."""
    if user.is_superuser:
        return Player.objects.all()
    return managed_players(user) if season else account_players(user)


def visible_imports(user: User) -> QuerySet[ImportBatch]:
    """The imports that this user may see. Whoever may see an import may undo it."""
    batches = ImportBatch.objects.select_related("season__league").defer("replaced", "new_players")
    if not user.is_superuser:
        batches = batches.filter(Q(season__league__in=managed_leagues(user)) | Q(season=None, user=user))
    return batches.order_by("-pk")


def whereabouts(players: Collection[int], leagues: QuerySet[League]) -> dict[int, str]:
    """What tells namesakes apart: the latest team and season of each, among these leagues."""
    rows = Registration.objects.filter(player__in=players, season__league__in=leagues).order_by("season")
    return dict.fromkeys(players, "no league") | {
        player: f"{team or 'substitute'}, {league} {season}"
        for player, team, league, season in rows.values_list(
            "player", "team__name", "season__league__name", "season__name"
        )
    }
