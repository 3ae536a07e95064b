"""A tournament's standings as they are shown, and the score sheets that can be watched."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from leagues.core.queries.caches import Cache
from leagues.models import Game, Tournament
from leagues.tournaments.rules.results import TournamentResult
from leagues.tournaments.rules.standings import Standings, standings_in
from leagues.tournaments.rules.tables import Row

_standings = Cache[Sequence[Standings]](8)


def standings_of(tournament: Tournament, result: TournamentResult) -> Sequence[Standings]:
    return _standings.get(tournament.pk, result, lambda: standings_in(result))


def baker_games(rows: Iterable[Row]) -> QuerySet[Game]:
    return Game.objects.filter(entry__in=[row.entry.id for row in rows if row.entry], is_baker=True)


def live_sheets(rows: Iterable[Row]) -> dict[int | None, str]:
    """By entry, the key of the sheet on which it has a game to finish."""
    entries = {
        row.entry.id for row in rows if row.entry and not (row.entry.is_withdrawn or row.standing.is_decided)
    }
    games = Game.objects.filter(entry__in=entries, side__isnull=False, status=Game.Status.BOWLED, total=None)
    games = games.exclude(stage=None, entry__event__is_closed=True)
    return dict(games.order_by("pk").values_list("entry", "side__sheet__key"))
