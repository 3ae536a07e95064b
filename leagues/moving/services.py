"""Keep a move's draft, and in the end store it as the season."""

import datetime
import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from leagues.core.queries.doubts import NEW_DIVISION
from leagues.core.services.writing import Actor, Kind, Scope, Write, changing
from leagues.errors import Code, Refused
from leagues.models import Move, Player, Season, Week
from leagues.moving.draft.periods import Split
from leagues.moving.draft.season import carried_by, teams_of
from leagues.moving.schedule_text import PastedWeek
from leagues.moving.weeks import Weeks
from leagues.rules.season.schedule import Fixture
from leagues.rules.settings import Rules
from leagues.setup.services.leagues import create_league
from leagues.setup.services.pairings import create_fixtures
from leagues.setup.services.rosters import enter_rosters
from leagues.setup.services.rule_changes import apply_rules
from leagues.setup.services.seasons import create_season
from leagues.setup.sheets import Sheet, SheetBowler
from leagues.setup.sheets.values import digest

_BEGUN = "This season already has teams, so a league cannot be moved into it. Start a new season for that."
_REREAD = "Nothing was saved, as the sheet has been changed since that page was opened. Here it is now."


class Calendar(NamedTuple):
    """What the third step settles."""

    weeks: Weeks
    split: Split
    start_time: datetime.time | None


def reading_mark_of(move: Move) -> str:
    """It changes with how the sheet is read, which every step builds on."""
    return digest([move.week, move.sheet, move.tables, sorted(move.answers.items())])


def mark_of(move: Move, season: Season) -> str:
    """It changes with anything that finishing would store."""
    settings = (json.dumps(each, sort_keys=True) for each in (move.handicap, move.schedule, season.rules))
    return digest([reading_mark_of(move), *settings])


def start_move(
    *, league: str, season: str, time_zone: str, rules: Rules, values: Mapping[str, Any], actor: Actor
) -> Season:
    """Make a private league with an empty season, and a draft with these `values` to move into it."""
    with transaction.atomic():
        new_league = create_league(name=league, time_zone=time_zone, is_public=False, actor=actor)
        new = create_season(league=new_league, name=season, rules=rules, actor=actor.continuing())
        save_draft(season=new, values=values, mark=reading_mark_of(empty_move(new)), actor=actor.continuing())
    return new


def empty_move(season: Season) -> Move:
    """Week 0 stands for one that is not known yet."""
    return Move(season_id=season.pk, week=0)


def save_draft(*, season: Season, values: Mapping[str, Any], mark: str, actor: Actor) -> None:
    """`values` are fields of a Move, and `mark` is of the reading that was seen.

    A draft is no fact about the league, so it is not logged.
    """
    with changing(Scope(competition=season.pk), actor=actor, action="move") as write:
        _check_empty(write)
        stored = Move.objects.filter(season=season).first() or empty_move(season)
        if mark != reading_mark_of(stored):
            raise Refused(Code.STALE, _REREAD)
        Move.objects.update_or_create(season=season, defaults={"week": stored.week, **values})


def discard_draft(*, season: Season, actor: Actor) -> None:
    with changing(Scope(competition=season.pk), actor=actor, action="move"):
        Move.objects.filter(season=season).delete()


def finish_move(
    *,
    move: Move,
    mark: str,
    sheet: Sheet,
    calendar: Calendar,
    known: Mapping[SheetBowler, Player],
    asked_about: Collection[str],
    actor: Actor,
) -> None:
    """Store the teams, bowlers, rules and schedule at once. `mark` is of the draft that was seen."""
    rules = Rules.from_dict(move.season.rules | (move.handicap or {}))
    teams = teams_of(sheet, rules)
    playing = [team for team in teams if not team.is_substitutes]
    weeks = calendar.weeks.paired(sorted(team.number or 0 for team in playing))
    with changing(Scope(season=move.season_id), actor=actor, action="move", kind=Kind.EVENT) as write:
        _check_empty(write)
        season = write.season
        if not mark == mark_of(move, move.season) == mark_of(write.current(move), season):
            raise Refused(
                Code.STALE, "The move or the rules have changed since this page was opened. Check it again."
            )
        write.note(f"Moved the league here after week {move.week}")
        for team in playing:
            season.teams.create(**carried_by(team, rules, calendar.split))
        # The rules step has shown what handicap each division gets.
        write.already_asked(NEW_DIVISION)
        enter_rosters(write, teams, known, asked_about)
        write.note(*apply_rules(season, move.handicap or {}))
        _store_weeks(season, weeks, calendar.split)
        write.note(f"Scheduled weeks {weeks[0].number} to {weeks[-1].number}")
        if calendar.start_time:
            Season.objects.filter(pk=season.pk).update(start_time=calendar.start_time)
        Move.objects.filter(pk=move.pk).delete()


def _check_empty(write: Write) -> None:
    if write.season.teams.exists() or write.season.weeks.exists():
        raise Refused(Code.IN_USE, _BEGUN)


def _store_weeks(season: Season, planned: Sequence[PastedWeek], split: Split) -> None:
    ids = dict(season.teams.values_list("number", "pk"))
    weeks = Week.objects.bulk_create(
        Week(
            season=season,
            number=each.number,
            date=each.date,
            segment=split.segment_of(each.number),
            is_position_round=each.is_position_round,
        )
        for each in planned
    )
    create_fixtures(
        season,
        {
            week: [Fixture(lane, tuple(ids[number] for number in numbers)) for lane, numbers in each.fixtures]
            for week, each in zip(weeks, planned, strict=True)
        },
    )
