"""The one write path. Each change by a page, the admin, an import or a command is made inside `changing`.

A service says only what changes. This locks, ignores a repeat, finds the rows that changed, refuses a stale
page, runs the subjects' steps, works out the consequences, asks, logs, and outdates the caches.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import Model
from django.utils.module_loading import import_string

from bowlingsite.backups.swaps import swapped_since
from leagues.core.queries.doubts import doubts_about
from leagues.core.queries.games import read_records
from leagues.core.queries.log import changed_meanwhile, lines_since
from leagues.core.queries.next_season import Carry
from leagues.core.queries.replayed import Replayed
from leagues.core.queries.replays import season_result
from leagues.core.queries.rows import RowChange, Snapshot
from leagues.core.queries.scopes import AtStake, Scope
from leagues.core.services import allowances, outdating, staleness
from leagues.core.services.actors import Actor
from leagues.core.services.audit import log
from leagues.core.services.kinds import Kind
from leagues.core.services.locks import limit_waiting, lock
from leagues.core.services.previews import Preview, Unconfirmed
from leagues.core.services.receipts import claim
from leagues.errors import Code, Missing, Refused
from leagues.models import Change, Competition, Game, Registration, Season
from leagues.models.matches import REASON_LENGTH
from leagues.rules.match.record import GameRecord
from leagues.rules.match.shown import Shown
from leagues.rules.wording.notes import Note, changed, in_sentences

__all__ = ["Actor", "Kind", "Scope", "Write", "changing"]

_Row = TypeVar("_Row", bound=Model)
_SCORE_TABLES = ("game", "side", "handicapoverride")
_SETTLED = (
    "That would change results that are settled. The league’s secretary can correct this match on its recap, "
    "or give it a make-up date."
)
_SETTLED_IN_TOURNAMENT = "That would change results that are settled. Ask the director to correct it."


class Write:
    """A write in progress. Most services need only `current` and `note`."""

    def __init__(self, scope: Scope, actor: Actor, action: str, kind: Kind) -> None:
        self.scope, self.actor, self.action, self.kind = scope, actor, action, kind
        self.notes: list[Note] = []
        self.replayed = Replayed()
        self.change: Change | None = None
        """Its line of the log, once it has ended. None if it changed nothing."""
        self.sheet_revision = ""
        self.last_steps: list[Callable[[Write, Sequence[RowChange]], None]] = []
        """One of `WRITE_WATCHERS` adds a step here, with what it needs to know from before the write."""
        self._questions: list[str] = []
        self._already_asked: set[str] = set()
        self._expected_games: set[int] = set()
        self._needs_reason = self._is_reason_public = self._keeps_turn = False
        self._logged_under = scope.owner
        self._is_archived: dict[int, bool] = {}
        self._snapshot: Snapshot | None = None
        self._carries: list[Carry] = []

    @cached_property
    def season(self) -> Season:
        """The scope's season, as it is under the lock."""
        return Season.objects.select_related("league").get(pk=self.scope.owner or 0)

    @property
    def season_ids(self) -> list[int]:
        """The seasons whose results it can move."""
        return sorted(filter(None, {self.scope.season, *(season.pk for season in self.replayed.before)}))

    @property
    def competition_ids(self) -> list[int]:
        """All that it has locked."""
        return list(self._is_archived)

    def current(self, row: _Row) -> _Row:
        """A row as it is under the lock."""
        return type(row)._default_manager.get(pk=row.pk)

    def expect(self, game: Game, shown: Shown, *, or_ask: str = "", or_refuse: str = "") -> GameRecord:
        """What a game holds, provided that it is still what the page showed.

        The log cannot vouch for a score, as balls are not in it. So a form that replaces one calls this.
        """
        [(game, stored)] = read_records([self.current(game)]).items()
        self._expected_games.add(game.pk)
        if shown.is_true_of(stored):
            return stored
        if not or_ask:
            meanwhile = changed_meanwhile(game, stored)
            told = f"Game {game.number} has changed since the page was opened: {meanwhile}."
            raise Refused(Code.STALE, or_refuse or told)
        self.ask(or_ask)
        return stored

    def note(self, *notes: str | Note) -> None:
        """Say what is changed, for the preview and the log."""
        self.notes += [note if isinstance(note, Note) else Note(note) for note in notes]

    def ask(self, question: str) -> None:
        """Have someone agree to this first."""
        self._questions.append(question)

    def already_asked(self, *doubt_keys: str) -> None:
        """Its own form has asked about these likely slips."""
        self._already_asked.update(doubt_keys)

    def require_reason(self, *, is_public: bool = False) -> None:
        """Preview it even if it alters nothing settled. Call this before changing anything."""
        self._needs_reason, self._is_reason_public = True, is_public
        if self.scope.season and not self.replayed.before:
            self.replayed = Replayed([self.season], is_whole=not self.scope.week)

    def keep_turn(self) -> None:
        """The same ball is still next on the lanes, so entries on their way stay right."""
        self._keeps_turn = True

    def log_under(self, competition: Competition) -> None:
        """Put its line in the history of a competition that is not its scope's, such as a new one."""
        self._logged_under = competition.pk

    def changes(self) -> list[RowChange]:
        """The rows that have changed so far."""
        return self._snapshot.changes() if self._snapshot else []

    def run_steps(self, changes: Sequence[RowChange]) -> None:
        for step in (*map(import_string, settings.WRITE_STEPS), *self.last_steps):
            step(self, changes)

    def _begin(self) -> None:
        if len(self.actor.reason) > REASON_LENGTH:
            raise Refused(Code.LIMIT, f"A reason can have at most {REASON_LENGTH} characters.")
        limit_waiting()
        if self.actor.submission:
            claim(self.actor.submission)
        self._is_archived = lock(self.scope)
        # A ball needs no such check, as it finds its sheet by key.
        swap = None if self.kind is Kind.KEY_PRESS else self.actor.last_swap
        if swap is not None and swapped_since(swap):
            raise Refused(Code.GONE, "A backup has just been restored here, so this was not saved.")
        if self._is_archived.get(self.scope.owner or 0) and self.kind is not Kind.UPKEEP:
            raise Refused(
                Code.ARCHIVED, f"This {self.scope.owner_word} is archived, so it cannot be changed."
            )
        if self.scope.subject:
            staleness.check_subject(self._unseen, self.scope.subject)
        if self.kind is not Kind.KEY_PRESS:
            self._snapshot = Snapshot(self.scope)
            at_stake = _at_stake(self.scope, self.kind)
            self.replayed = Replayed(self._seasons_to_replay(at_stake), is_whole=not self.scope.week)
            if at_stake.winnings:
                self.replayed.watch_pots(self.season)
            for watcher in settings.WRITE_WATCHERS:
                import_string(watcher)(self)

    def _seasons_to_replay(self, at_stake: AtStake) -> list[Season]:
        if self.scope.is_merge:
            seasons = Season.objects.filter(pk__in=self._is_archived, is_archived=False)
            return list(seasons.select_related("league").order_by("pk"))
        return [self.season] if at_stake.results else []

    def _end(self) -> None:
        changes = self.changes()
        if any(change.is_competition and not change.after for change in changes):
            self.replayed, self._logged_under = Replayed(), None
        is_correction = bool(changes) and self._follow(changes)
        if is_correction and not self.actor.may_correct:
            raise Refused(Code.SETTLED, _SETTLED_IN_TOURNAMENT if self.scope.tournament else _SETTLED)
        is_a_change = bool(changes or self.notes)
        if is_a_change:
            self._have_agreed(changes, needs_reason=self._needs_reason or is_correction)
        if self.actor.is_trial:
            raise Refused(Code.TRIAL, "Nothing is saved yet.")
        if self.scope.sheet and (is_a_change or self.kind is Kind.KEY_PRESS):
            self.sheet_revision = outdating.touch_sheet(self.scope.sheet)
        if self.scope.league and self.scope.subject and is_a_change:
            outdating.recheck_watchers(self.scope.league)
        if is_a_change and self.kind is not Kind.ROUTINE:
            self._log(changes, is_correction)
        allowances.charge(self.actor, self.scope, allowances.CHANGE if self.change else allowances.BALL)

    @cached_property
    def _unseen(self) -> list[Change]:
        seen = self.actor.seen
        return [] if seen is None else list(lines_since(seen, self.scope, self._is_archived))

    def _competitions_changed(self, changes: Sequence[RowChange]) -> list[int]:
        """A league's settings and a person's name show in every competition. Other rows are in just one."""
        if self.scope.is_merge or any(each.table in ("league", "player") and each.before for each in changes):
            return list(self._is_archived)
        own = {self.scope.owner, *(change.id for change in changes if change.is_competition)}
        return [competition for competition in self._is_archived if competition in own]

    def _follow(self, changes: Sequence[RowChange]) -> bool:
        """Bring all else into line with these rows. Returns whether anything settled has moved."""
        unchecked = [
            each
            for each in changes
            if each.table != "game" or not (self.kind is Kind.IMPORT or each.id in self._expected_games)
        ]
        staleness.check_values(self._unseen if unchecked else (), unchecked)
        outdating.date_games(changes)
        if not self._keeps_turn:
            outdating.move_heads(changes)
        outdating.outdate(changes, self._competitions_changed(changes))
        self.run_steps(changes)
        return self.replayed.alters_settled()

    def _have_agreed(self, changes: Sequence[RowChange], *, needs_reason: bool) -> None:
        actor, replayed = self.actor, self.replayed
        doubts = [doubt.text for doubt in doubts_about(changes) if doubt.key not in self._already_asked]
        # Whoever types a match's scores sees its result. Other changes can move one out of their sight.
        is_unseen = actor.may_correct and not any(each.table in _SCORE_TABLES for each in changes)
        has_consequences = needs_reason or (is_unseen and replayed.alters_results())
        carries = replayed.carries(even_early=needs_reason) if actor.may_correct else []
        if not (has_consequences or carries or doubts or self._questions):
            return
        preview = Preview(
            summary=in_sentences(self.action, self.notes),
            work_out=replayed.consequences() if has_consequences or carries else dict,
            doubts=[*doubts, *self._questions],
            needs_reason=needs_reason,
            is_reason_public=self._is_reason_public,
            carries=carries,
        )
        if actor.tell:
            actor.tell(preview)
        if not (actor.agrees_to(preview) or actor.is_trial):
            raise Unconfirmed(preview)
        if actor.carries_forward:
            self._carries = [each for each in carries if not each.season.is_archived]

    def _log(self, changes: list[RowChange], is_correction: bool) -> None:
        is_whole = self.kind is not Kind.IMPORT and not self.scope.without_games
        line = Change(
            actor=self.actor.name,
            user=self.actor.account,
            competition_id=self._logged_under,
            sheet_id=self.scope.sheet,
            action=self.action,
            reason=self.actor.reason,
            scope=self.scope.to_json(),
            is_revertible=is_whole and (is_correction or self.kind is not Kind.EVENT),
        )
        reaches = self._competitions_changed(changes) if self.scope.players else ()
        self.change = log(line, self.notes, changes, reaches=reaches)


@contextmanager
def changing(scope: Scope, *, actor: Actor, action: str, kind: Kind = Kind.EDIT) -> Iterator[Write]:
    """One write, all or nothing. Raises Refused or Unconfirmed."""
    write = Write(scope, actor, action, kind)
    try:
        if kind is not Kind.KEY_PRESS and any(_at_stake(scope, kind)):
            season_result(Season(pk=scope.season))  # Before the lock, so that balls do not wait for it.
        with transaction.atomic():
            write._begin()
            yield write
            write._end()
            for carry in write._carries:
                _carry_forward(carry, actor)
    except (ObjectDoesNotExist, Missing) as error:
        raise Refused(Code.GONE, "Someone has just removed what you were changing.") from error


def _at_stake(scope: Scope, kind: Kind) -> AtStake:
    """A routine write only fills in what is waiting, as a ball does, so it moves no winnings in its week."""
    return AtStake(scope.may_be_settled(), winnings=False) if kind is Kind.ROUTINE else scope.at_stake()


def _carry_forward(carry: Carry, actor: Actor) -> None:
    """A write of its own, so that the next season's history has it. Its consequences were agreed to."""
    agreed = replace(actor.continuing(), agrees_to_all=True, carries_forward=False)
    with changing(Scope(season=carry.season.pk), actor=agreed, action="roster") as write:
        for player, average in carry.new.items():
            Registration.objects.filter(season=carry.season, player=player).update(entering_average=average)
        first, *rest = (changed(f"{it.subject}, {it.figure}", it.before, it.after) for it in carry.averages)
        write.note(first._replace(text=f"Carried forward from {carry.source.name}: {first.text}"), *rest)
