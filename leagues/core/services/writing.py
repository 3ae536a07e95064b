"""The one write path. Each change by a page, the admin, an import or a command is made inside `changing`.

A service says only what changes. This locks, ignores a repeat, finds the rows that changed, refuses a stale
page, works out the consequences, asks, logs, and outdates whatever was built on those rows.
"""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model

from leagues.core.queries.doubts import doubts_about
from leagues.core.queries.log import lines_since
from leagues.core.queries.next_season import Carry
from leagues.core.queries.replayed import Replayed
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange, Snapshot
from leagues.core.queries.scopes import Scope
from leagues.core.services import advancing, allowances, books, following, staleness
from leagues.core.services.actors import Actor
from leagues.core.services.audit import log
from leagues.core.services.locks import limit_waiting, lock
from leagues.core.services.previews import Preview, Unconfirmed
from leagues.core.services.receipts import claim
from leagues.errors import Code, Missing, Refused
from leagues.models import Change, Registration, Season
from leagues.models.matches import REASON_LENGTH

_Row = TypeVar("_Row", bound=Model)
_SCORE_TABLES = ("game", "side", "handicapoverride")
_SETTLED = (
    "That would change results that are settled. The league’s secretary can correct this match on its recap, "
    "or give it a make-up date."
)


@dataclass
class Write:
    """A write in progress. Most services need only `note`; the fields below are for the exceptions."""

    scope: Scope
    actor: Actor
    action: str
    is_logged: bool = True
    is_revertible: bool = True
    """If not, it still is when it alters something settled, unless it has an undo of its own."""
    has_own_undo: bool = False
    watches_games: bool = True
    """If not, games are left out of its changes and its line of the log, so it needs an undo of its own."""
    even_archived: bool = False
    needs_reason: bool = False
    """It is previewed even if it alters nothing settled."""
    is_reason_public: bool = False
    may_correct: bool = True
    """If not, altering something settled is refused, not previewed."""
    checks_scores: bool = False
    """Its form said what each score was. The log cannot vouch for scores, as balls are not in it."""
    keeps_turn: bool = False
    """The same ball is still next, so entries on their way stay right."""
    takes_back: datetime.datetime | None = None
    """When the scores that it takes back were stored. Reports built on them are withdrawn."""
    cost: int = allowances.BALL
    """What a visitor with no account spends on it, if it makes no line in the log."""
    answered: set[str] = field(default_factory=set)
    """The keys of the doubts that its own form has asked about."""

    def __post_init__(self) -> None:
        self.notes: list[str] = []
        self.questions: list[str] = []
        self.logged_in = self.scope.season
        """The season whose history gets its line."""
        self.change: Change | None = None
        """Its line of the log, once it has ended. None if it changed nothing."""
        self.sheet_revision = ""
        self._seasons: dict[int, bool] = {}
        self._snapshot: Snapshot | None = None
        self._replayed = Replayed()
        self._carries: list[Carry] = []

    @cached_property
    def season(self) -> Season:
        """The scope's season, as it is under the lock."""
        return Season.objects.select_related("league").get(pk=self.scope.season or 0)

    def current(self, row: _Row) -> _Row:
        """A row as it is under the lock."""
        return type(row)._default_manager.get(pk=row.pk)

    def note(self, *lines: str) -> None:
        """Say what is changed, for the preview and the log."""
        self.notes += lines

    def ask(self, question: str) -> None:
        """Have someone agree to this first."""
        self.questions.append(question)

    def was_settled(self, match_id: int) -> bool:
        return self._replayed.was_settled(match_id)

    def changes(self) -> list[RowChange]:
        """The rows that have changed so far."""
        return self._snapshot.changes() if self._snapshot else []

    def _begin(self) -> None:
        if len(self.actor.reason) > REASON_LENGTH:
            raise Refused(Code.LIMIT, f"A reason can have at most {REASON_LENGTH} characters.")
        limit_waiting()
        if self.actor.submission:
            claim(self.actor.submission)
        self._seasons = lock(self.scope)
        if self._seasons.get(self.scope.season or 0) and not self.even_archived:
            raise Refused(Code.ARCHIVED, "This season is archived, so it cannot be changed.")
        if self.scope.subject:
            staleness.check_subject(self._unseen, self.scope.subject)

    def _watch(self) -> None:
        self._snapshot = Snapshot(self.scope, with_games=self.watches_games)
        if self.scope.is_merge:
            seasons = Season.objects.filter(pk__in=self._seasons, is_archived=False).order_by("pk")
            self._replayed = Replayed(seasons.select_related("league"))
        elif self.scope.season and (self.needs_reason or self.scope.is_behind()):
            self._replayed = Replayed([self.season])

    def _end(self) -> None:
        changes = self.changes()
        if any(change.table == "season" and not change.after for change in changes):
            self._replayed, self.logged_in = Replayed(), None
        is_correction = False
        if changes:
            unchecked = [each for each in changes if not (self.checks_scores and each.table == "game")]
            staleness.check_values(self._unseen if unchecked else (), unchecked)
            self._follow(changes)
            is_correction = self._replayed.alters_settled()
            if is_correction and not self.may_correct:
                raise Refused(Code.SETTLED, _SETTLED)
        is_a_change = bool(changes or self.notes)
        if is_a_change:
            self._have_agreed(changes, needs_reason=self.needs_reason or is_correction)
        if self.actor.is_trial:
            raise Refused(Code.TRIAL, "Nothing is saved yet.")
        if self.scope.sheet and (is_a_change or not self._snapshot):
            self.sheet_revision = following.touch_sheet(self.scope.sheet)
        if self.scope.league and self.scope.subject and is_a_change:
            following.recheck_watchers(self.scope.league)
        if is_a_change and self.is_logged:
            self._log(changes, is_correction)
        if self.actor.network and not self.actor.account:
            allowances.spend(
                allowances.CHANGE if self.change else self.cost,
                network=self.actor.network,
                league_part=f"sheet:{self.scope.sheet}" if self.scope.season else "",
            )

    @cached_property
    def _unseen(self) -> list[Change]:
        seen = self.actor.seen
        return [] if seen is None else list(lines_since(seen, self.scope, self._seasons))

    def _seasons_changed(self, changes: Sequence[RowChange]) -> list[int]:
        """A league's settings and a person's name show in every season. Other rows are in just one."""
        if self.scope.is_merge or any(each.table in ("league", "player") and each.before for each in changes):
            return list(self._seasons)
        own = {change.id for change in changes if change.table == "season"}
        return [season for season in self._seasons if season == self.scope.season or season in own]

    def _follow(self, changes: Sequence[RowChange]) -> None:
        books.protect_ledgers(changes)
        if not self.scope.is_merge:
            books.keep_rosters(changes, self._replayed.before())
        books.follow_weeks(changes)
        following.date_games(changes)
        if not self.keeps_turn:
            following.move_heads(changes)
        following.outdate(changes, self._seasons_changed(changes))
        is_reshaped = any(change.table in ("season", "team", "week", "match") for change in changes)
        for season, is_archived in self._seasons.items():
            if season == self.scope.season or (self.scope.is_merge and not is_archived):
                self.notes += advancing.advance(season, is_reshaped=is_reshaped)
        if self.scope.season:
            self.notes += following.withdraw_reports(changes, self.scope.season, built_since=self.takes_back)
        books.keep_payouts(self._replayed.moved_payouts)

    def _have_agreed(self, changes: Sequence[RowChange], *, needs_reason: bool) -> None:
        doubts = [doubt.text for doubt in doubts_about(changes) if doubt.key not in self.answered]
        # Whoever types a match's scores sees its result. Other changes can move one out of their sight.
        is_unseen = self.may_correct and not any(each.table in _SCORE_TABLES for each in changes)
        has_consequences = needs_reason or (is_unseen and self._replayed.alters_results())
        carries = self._replayed.carries(even_early=needs_reason) if self.may_correct else []
        if not (has_consequences or carries or doubts or self.questions):
            return
        actor = self.actor
        preview = Preview(
            summary=self.notes,
            consequences=self._replayed.consequences() if has_consequences or carries else {},
            doubts=[*doubts, *self.questions],
            needs_reason=needs_reason,
            is_reason_public=self.is_reason_public,
            carries=carries,
        )
        if actor.tell:
            actor.tell(preview)
        is_agreed = actor.agreed is None or (
            preview.mark in actor.agreed and (actor.reason or not needs_reason)
        )
        if not (is_agreed or actor.is_trial):
            raise Unconfirmed(preview)
        if actor.carries_forward:
            self._carries = [each for each in carries if not each.season.is_archived]

    def _log(self, changes: list[RowChange], is_correction: bool) -> None:
        line = Change(
            actor=self.actor.name,
            user=self.actor.account,
            season_id=self.logged_in,
            sheet_id=self.scope.sheet,
            action=self.action,
            summary="; ".join(self.notes) or self.action.capitalize(),
            reason=self.actor.reason,
            scope=self.scope.to_json(),
            is_revertible=(self.is_revertible or is_correction) and not self.has_own_undo,
        )
        self.change = log(line, changes, reaches=self._seasons_changed(changes) if self.scope.players else ())


@contextmanager
def changing(
    scope: Scope, *, actor: Actor, action: str, watched: bool = True, **options: Any
) -> Iterator[Write]:
    """One write, all or nothing. `options` are fields of Write. Raises Refused or Unconfirmed.

    A write that changes no row of its scope, such as a ball in mid-game, need not be `watched`.
    """
    write = Write(scope, actor, action, **options)
    try:
        if watched and scope.season and not scope.week:
            season_result(Season(pk=scope.season))  # Before the lock, so that balls do not wait for it.
        with transaction.atomic():
            write._begin()
            if watched:
                write._watch()
            yield write
            write._end()
            for carry in write._carries:
                _carry_forward(carry, actor)
    except (ObjectDoesNotExist, Missing) as error:
        raise Refused(Code.GONE, "Someone has just removed what you were changing.") from error


def _carry_forward(carry: Carry, actor: Actor) -> None:
    """A write of its own, so that the next season's history has it. Its consequences were agreed to."""
    agreed = replace(actor, submission=None, seen=None, agreed=None, carries_forward=False)
    with changing(Scope(season=carry.season.pk), actor=agreed, action="roster") as write:
        for player, average in carry.new.items():
            Registration.objects.filter(season=carry.season, player=player).update(entering_average=average)
        write.note(f"Carried forward from {carry.source.name}: {'; '.join(map(str, carry.averages))}")
