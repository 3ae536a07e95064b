"""Renew what a write has outdated: games' dates, whose turn it is, and the revisions that caches go by."""

import datetime
from collections.abc import Collection, Sequence

from django.db.models import Max, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from leagues.core.queries.rows import RowChange
from leagues.models import Competition, Game, Match, Season, Sheet, Side
from leagues.models.tokens import new_revision
from leagues.rules.facts import night_of
from leagues.rules.settings import DRAWN


def touch_sheet(sheet_id: int) -> str:
    """Make everyone watching this sheet fetch it again, and count it as in use."""
    revision = new_revision()
    Sheet.objects.filter(pk=sheet_id).update(revision=revision, active_at=timezone.now())
    return revision


def touch_competitions(ids: Collection[int]) -> None:
    Competition.objects.filter(pk__in=ids).update(revision=new_revision())


def touch_season(season_id: int) -> None:
    """Outdate all that is cached about a season, and every one of its sheets."""
    touch_competitions([season_id])
    _touch_setups(Sheet.objects.filter(match__week__season=season_id))


def touch_tournament(tournament_id: int) -> None:
    """Outdate all that is cached about a tournament, and every one of its sheets."""
    touch_competitions([tournament_id])
    _touch_setups(Sheet.objects.filter(lane__event__tournament=tournament_id))


def touch_sides(ids: Collection[int]) -> None:
    """Games have joined or left these sides with no write of their own."""
    Side.objects.filter(pk__in=ids).update(head=new_revision())
    _touch_setups(Sheet.objects.filter(sides__in=ids))


def recheck_watchers(league_id: int) -> None:
    """Have all who watch the league's sheets ask again, which ends the polls of any who no longer may."""
    seasons = Season.objects.filter(league=league_id, is_archived=False)
    Sheet.objects.filter(match__week__season__in=seasons).update(revision=new_revision())


def outdate_for_last_ball(game: Game) -> None:
    touch_competitions([game.season_id or 0])
    Sheet.objects.filter(sides=game.side_id).update(revision=new_revision())
    later = Game.objects.filter(season=game.season_id, player=game.player_id, date__gte=game.date)
    _touch_followers(later.exclude(side=game.side_id), [game.season_id or 0])


def date_games(changes: Sequence[RowChange]) -> None:
    """Give games the night that they count for, where a week or match has moved."""
    moved = [change for change in changes if change.before and change.sets("date")]
    if not moved:
        return
    weeks, matches = ([each.id for each in moved if each.table == table] for table in ("week", "match"))
    found = Match.objects.filter(Q(week__in=weeks) | Q(pk__in=matches))
    for week, week_date, date in set(found.values_list("week", "week__date", "date")):
        games = Game.objects.filter(side__match__in=found.filter(week=week, date=date))
        games.update(date=night_of(week_date, date))


def move_heads(changes: Sequence[RowChange]) -> None:
    """Refuse the entries that are on their way to sides where another ball may now be next."""
    games = [change for change in changes if change.table == "game"]
    forfeits = {change.id for change in changes if change.before and change.sets("forfeit")}
    Side.objects.filter(pk__in=forfeits | {game.row["side_id"] for game in games}).update(
        head=new_revision(), undone=""
    )
    chosen = Side.objects.filter(pk__in={game.row["side_id"] for game in games}).exclude(chosen_position=None)
    rewritten = {(game.row["side_id"], game.row["number"], game.row["position"]) for game in games}
    # Going out of turn lasts for one frame of one bowler. A change to their row ends it.
    ended = rewritten.intersection(chosen.values_list("pk", "game_number", "chosen_position"))
    Side.objects.filter(pk__in=[side for side, _, _ in ended]).update(chosen_position=None)
    reshaped = {game.row["side_id"] for game in games if game.row["season_id"] and not game.after}
    last = Game.objects.filter(side=OuterRef("pk")).values("side").annotate(last=Max("number")).values("last")
    Side.objects.filter(pk__in=reshaped).update(
        game_number=Least("game_number", Coalesce(Subquery(last), 1)), chosen_position=None, steps=[]
    )


def outdate(changes: Sequence[RowChange], seasons: Collection[int]) -> None:
    """Outdate the seasons' caches, and each live sheet whose names, scores or handicaps may have moved."""
    if any(change.table != "game" for change in changes):
        for season_id in seasons:
            touch_season(season_id)
        renamed = [change.id for change in changes if change.table == "player" and change.before]
        _touch_sheets_of(Game.objects.filter(player__in=renamed, season=None))
        _touch_sheets_of(Game.objects.filter(turns__player__in=renamed))
        if reordered := {change.row["game_id"] for change in changes if change.table == "bakerturn"}:
            _touch_sheets_of(Game.objects.filter(pk__in=reordered))
        return
    touch_competitions(seasons)
    sides = Side.objects.filter(pk__in={change.row["side_id"] for change in changes})
    _touch_setups(Sheet.objects.filter(pk__in=sides.values("sheet")))
    # A handicap comes from its bowler's earlier games, whichever weeks they belong to.
    players = {row["player_id"] for change in changes for row in (change.before, change.after) if row}
    since = sides.aggregate(first=Min("match__week__date"))["first"] or datetime.date.min
    _touch_followers(Game.objects.filter(season__in=seasons, player__in=players, date__gte=since), seasons)


def _touch_followers(games: QuerySet[Game], seasons: Collection[int]) -> None:
    """The sheets of these games, and of any byes that are bowled against another team's, in one query."""
    drawing = Season.objects.filter(
        Q(rules__bye_opponent=DRAWN) | Q(rule_changes__icontains=DRAWN), pk__in=seasons
    )
    byes = Match.objects.filter(week__season__in=drawing).exclude(sides__number=2).order_by().values("sheet")
    _touch_setups(Sheet.objects.filter(pk__in=games.order_by().values("side__sheet").union(byes)))


def _touch_sheets_of(games: QuerySet[Game]) -> None:
    _touch_setups(Sheet.objects.filter(pk__in=games.values("side__sheet")))


def _touch_setups(sheets: QuerySet[Sheet]) -> None:
    sheets.update(revision=new_revision(), setup_revision=new_revision())
