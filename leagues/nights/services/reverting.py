"""Take back a change that the log holds."""

from collections.abc import Sequence
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from leagues.core.queries.access import directed_tournaments, managed_leagues
from leagues.core.queries.log import changes_of, notes_of
from leagues.core.queries.rows import RULE, RowChange, read_rows
from leagues.core.queries.terms import rules_of
from leagues.core.services.restoring import CHANGED_SINCE, restore
from leagues.core.services.writing import Actor, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Change, Competition, Game, Registration, Season, Side, Tournament, Week
from leagues.rules.rulebook import Rulebook
from leagues.rules.settings import InvalidRules
from leagues.rules.wording.notes import REVERT
from leagues.setup.services.lineups_from_rosters import lineups_following
from leagues.setup.services.reshaping import fit_games
from leagues.setup.services.rule_changes import store_rules

_PURSES = {"purse", "all_events"}


def can_revert(change: Change) -> bool:
    """Whether it is a kind of change that `revert` takes back. What it changed may have moved on since."""
    return change.is_revertible and change.reverted_at is None and change.competition_id is not None


def revert(*, change: Change, actor: Actor) -> Change | None:
    """Put back what a change replaced, as a new change. Refused if any of it has changed again since."""
    if not (change.is_revertible and change.competition_id):
        raise Refused(Code.INVALID, "This change cannot be reverted.")
    scope = Scope.from_json(change.scope) if change.scope else Scope(season=change.competition_id)
    with changing(replace(scope, subject=""), actor=actor, action=REVERT) as write:
        write.require_reason()
        if (scope.is_merge or change.action == "privacy") and actor.account:
            _check_reach(scope, actor.account)
        lines = Change.objects.filter(write_id=change.write_id, is_revertible=True, reverted_at=None)
        if not lines.update(reverted_at=timezone.now()):
            raise Refused(Code.REPEAT, "This change has already been reverted.")
        changes = changes_of(write.current(change))
        _check_currency(change, changes)
        if scope.season and any(each.table == "registration" for each in changes) and not scope.week:
            with lineups_following(write):
                _put_back(write, changes)
        else:
            _put_back(write, changes)
        check_lineups(changes, change.competition_id)
        write.note(*(note.opposite() for note in notes_of(change) if not note.outlasts_revert))
        _put_away_prizes(write, changes)
    return write.change


def _check_reach(scope: Scope, account: User) -> None:
    reached = scope.competitions()
    for what, others in (
        ("league", Season.objects.exclude(league__in=managed_leagues(account))),
        ("tournament", Tournament.objects.exclude(pk__in=directed_tournaments(account))),
    ):
        if others.filter(pk__in=reached).exists():
            raise Refused(
                Code.FORBIDDEN, f"This would change a {what} that you do not run. Ask an administrator."
            )


def _check_currency(change: Change, changes: Sequence[RowChange]) -> None:
    """A pot, or a tournament's fees and prizes, come back with their amounts in the currency of their day."""
    if not any(each.before and (each.table == "pot" or each.columns & _PURSES) for each in changes):
        return
    now = Competition.objects.get(pk=change.competition_id or 0)
    table = Scope(competition=now.pk).owner_word
    since = Change.objects.filter(competition=now, pk__gt=change.pk, before__has_key=table)
    rows = (
        before[table].get(str(now.pk)) for before in since.order_by("pk").values_list("before", flat=True)
    )
    then = next(filter(None, rows), None)
    if then and (then["pot_currency"], then["pot_decimals"]) != (now.pot_currency, now.pot_decimals):
        whose = "side action" if table == "season" else table
        raise Refused(Code.STALE, f"The {whose}’s currency has changed since. Revert that first.")


def _put_away_prizes(write: Write, changes: Sequence[RowChange]) -> None:
    """Taking back the start of the books leaves none of their amounts behind."""
    started = [each.id for each in changes if each.table == "season" and each.sets("currency")]
    if Season.objects.filter(pk__in=started, currency="").exclude(prizes={}).update(prizes={}):
        write.note("Took back the prize list")


def _rules_before(change: RowChange) -> Rulebook:
    """A season's rules without this change. Refused if they have changed again, or would not fit together."""
    now = read_rows("season", [change.id])[change.id] or {}
    if any(now.get(column) != change.row[column] for column in change.columns):
        raise Refused(Code.STALE, CHANGED_SINCE)
    row = now | {column: change.was(column) for column in change.columns}
    first = {column.removeprefix(RULE): value for column, value in row.items() if column.startswith(RULE)}
    try:
        return Rulebook.from_json(first, row["rule_changes"])
    except InvalidRules as error:
        raise Refused(Code.STALE, f"The rules that this would leave cannot be used: {error}.") from error


def _put_back(write: Write, changes: Sequence[RowChange]) -> None:
    seasons = [each for each in changes if each.table == "season" and each.before and each.after]
    for each in seasons:
        if any(column.startswith(RULE) or column == "rule_changes" for column in each.columns):
            rulebook = _rules_before(each)
            if all(other.table in ("season", "game") for other in changes):
                # Lineups may have been stored since, so they are fitted to the old rules afresh.
                store_rules(write.season, rulebook)
                return
    weeks = [each for each in changes if each.table == "week"]
    if weeks and weeks[0].columns & {"games", "scoring"} and weeks[0].before and weeks[0].after:
        week = Week.objects.get(pk=weeks[0].id)
        restore(weeks)
        fit_games(
            write.season, {week: (rules_of(write.season, week), rules_of(write.season, write.current(week)))}
        )
        return
    restore(changes)
    meant = {(each.table, each.id) for each in changes}
    # Deleting a row must not take along any that were put under it since.
    if any(each.before and (each.table, each.id) not in meant for each in write.changes()):
        raise Refused(Code.STALE, CHANGED_SINCE)


def check_lineups(changes: Sequence[RowChange], season_id: int) -> None:
    """Rows that were right when they were replaced may not fit the season as it is now."""
    seasons = {season_id, *(each.row["season_id"] for each in changes if each.row.get("season_id"))}
    registrations = [
        each.row["season_id"] for each in changes if each.table == "registration" and not each.after
    ]
    if Season.objects.filter(pk__in=registrations, is_archived=True).exists():
        raise Refused(Code.ARCHIVED, "This would change a season that is archived.")
    players = {
        row["player_id"]
        for each in changes
        for row in (each.before, each.after)
        if row and "player_id" in row
    }
    games = Game.objects.filter(season__in=seasons, player__in=players)
    if games.exclude(
        Exists(Registration.objects.filter(season=OuterRef("season"), player=OuterRef("player")))
    ):
        raise Refused(Code.GONE, "A bowler whom this would bring back is no longer in the season.")
    if games.values("side__match", "number", "player").annotate(times=Count("pk")).filter(times__gt=1):
        raise Refused(
            Code.STALE, "This would put a bowler in one game twice. Revert the later change of lineup first."
        )
    sides = Side.objects.filter(team__season__in=seasons).order_by()
    if sides.values("match__week", "team").annotate(times=Count("pk")).filter(times__gt=1):
        raise Refused(Code.STALE, CHANGED_SINCE)
