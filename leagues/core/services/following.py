"""What follows a write by itself: games' dates, whose turn it is, caches, live sheets and reports."""

import datetime
from collections.abc import Collection, Sequence

from django.db.models import Max, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RULE, RowChange
from leagues.models import Delivery, Game, Match, Report, Season, Sheet, Side, Week
from leagues.models.tokens import new_revision, setup_part
from leagues.rules.facts import night_of

WITHDREW = "Withdrew the report for week"
_RESULT_COLUMNS = {
    *("total", "status", "forfeit", "points_override", "handicap", "entering_average"),
    *("carried_pins", "carried_games", "carried_won", "carried_lost"),
    *("carried_earlier_won", "carried_earlier_lost", "carried_points"),
    *("points_factor", "in_averages", "tie_break"),
}


def touch_sheet(sheet_id: int) -> str:
    """Make everyone watching this sheet fetch it again, and count it as in use."""
    revision = new_revision()
    Sheet.objects.filter(pk=sheet_id).update(revision=revision, active_at=timezone.now())
    return revision


def touch_season(season_id: int) -> None:
    """Outdate all that is cached about a season, and every one of its sheets."""
    Season.objects.filter(pk=season_id).update(revision=new_revision())
    Sheet.objects.filter(match__week__season=season_id).update(revision=new_revision())


def recheck_watchers(league_id: int) -> None:
    """Have all who watch the league's sheets ask again, which ends the polls of any who no longer may."""
    seasons = Season.objects.filter(league=league_id, is_archived=False)
    Sheet.objects.filter(match__week__season__in=seasons).update(revision=new_revision())


def follow_first_ball(week_id: int) -> None:
    """Once a playoff match has a ball, the round before it is settled, so its season's replay must know."""
    playoff = Week.objects.filter(pk=week_id).exclude(playoff_format="")
    Season.objects.filter(pk__in=playoff.values("season")).update(revision=new_revision())


def follow_last_ball(game: Game, season_revision: str) -> None:
    """A game's last ball changes no rule or roster, so it keeps the revision's setup half."""
    kept = setup_part(season_revision)
    revision = kept + new_revision()[len(kept) :]
    Season.objects.filter(pk=game.season_id or 0).update(revision=revision, holds_mail=False)
    _touch_sheets_of(Game.objects.filter(season=game.season_id, player=game.player_id, date__gte=game.date))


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
    if any(_moves_results(change) for change in changes):
        Season.objects.filter(pk__in=seasons, is_archived=False).update(holds_mail=False)
    if any(change.table != "game" for change in changes):
        for season_id in seasons:
            touch_season(season_id)
        renamed = [change.id for change in changes if change.table == "player" and change.before]
        _touch_sheets_of(Game.objects.filter(player__in=renamed, season=None))
        return
    Season.objects.filter(pk__in=seasons).update(revision=new_revision())
    sides = Side.objects.filter(pk__in={change.row["side_id"] for change in changes})
    Sheet.objects.filter(pk__in=sides.values("sheet")).update(revision=new_revision())
    # A handicap comes from its bowler's earlier games, whichever weeks they belong to.
    players = {row["player_id"] for change in changes for row in (change.before, change.after) if row}
    since = sides.aggregate(first=Min("match__week__date"))["first"] or datetime.date.min
    _touch_sheets_of(Game.objects.filter(season__in=seasons, player__in=players, date__gte=since))


def withdraw_reports(
    changes: Sequence[RowChange], season_id: int, *, built_since: datetime.datetime | None
) -> list[str]:
    """Withdraw the reports of weeks that have lost their results, and those `built_since` on these games."""
    games = [each for each in changes if each.table == "game" and each.before]
    games = [each for each in games if built_since or each.was("total") is not None]
    if not (games or any(each.table == "week" and not each.after for each in changes)):
        return []
    sides = Side.objects.filter(pk__in={game.row["side_id"] for game in games})
    first_week = sides.aggregate(first=Min("match__week__number"))["first"] or 0
    standing = Report.objects.filter(season=season_id, week__gte=first_week, withdrawn_at=None)
    reports = list(standing.order_by("week"))
    if not reports:
        return []
    weeks = season_result(Season(pk=season_id)).weeks
    withdrawn = [
        report
        for report in reports
        if (built_since and report.published_at >= built_since)
        or not (report.week in weeks and weeks[report.week].has_result)
    ]
    standing.filter(pk__in=[report.pk for report in withdrawn]).update(withdrawn_at=timezone.now())
    drop_unsent(Delivery.objects.filter(report__in=withdrawn))
    return [f"{WITHDREW} {week}" for week in sorted({each.week for each in withdrawn})]


def drop_unsent(deliveries: QuerySet[Delivery]) -> None:
    deliveries.exclude(status=Delivery.Status.SENT).update(status=Delivery.Status.DROPPED)


def _moves_results(change: RowChange) -> bool:
    return any(column in _RESULT_COLUMNS or column.startswith(RULE) for column in change.columns)


def _touch_sheets_of(games: QuerySet[Game]) -> None:
    Sheet.objects.filter(pk__in=games.values("side__sheet")).update(revision=new_revision())
