"""Keep a move's draft, and in the end store it as the season."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import Actor
from leagues.core.services.writing import Write, changing
from leagues.errors import Code, Refused
from leagues.models import Move, Player, Season, Week
from leagues.moving.draft import carried_by, teams_of
from leagues.moving.schedule_text import PastedWeek
from leagues.rules.schedule import Fixture
from leagues.rules.settings import Rules
from leagues.setup.services.pairings import create_fixtures
from leagues.setup.services.rosters import enter_rosters
from leagues.setup.services.rule_changes import apply_rules
from leagues.setup.services.schedule import SchedulePlan, make_weeks
from leagues.setup.sheets import Sheet, SheetBowler
from leagues.setup.sheets.values import digest

_BEGUN = "This season already has teams, so a league cannot be moved into it. Start a new season for that."


def mark_of(move: Move, season: Season) -> str:
    """It changes with anything that finishing would store."""
    return digest(
        [
            move.week,
            move.sheet,
            *(
                json.dumps(each, sort_keys=True)
                for each in (move.answers, move.handicap, move.schedule, season.rules)
            ),
        ]
    )


def save_draft(*, season: Season, values: Mapping[str, Any], actor: Actor) -> None:
    """`values` are fields of a Move. A draft is no fact about the league, so it is not logged."""
    with changing(Scope(season=season.pk), actor=actor, action="move", watched=False) as write:
        _check_empty(write)
        Move.objects.update_or_create(season=season, defaults=dict(values))


def discard_draft(*, season: Season, actor: Actor) -> None:
    with changing(Scope(season=season.pk), actor=actor, action="move", watched=False):
        Move.objects.filter(season=season).delete()


def finish_move(
    *,
    move: Move,
    mark: str,
    sheet: Sheet,
    schedule: SchedulePlan | Sequence[PastedWeek],
    known: Mapping[SheetBowler, Player],
    asked_about: Collection[str],
    actor: Actor,
) -> None:
    """Store the teams, bowlers, handicap rule and schedule at once. `mark` is of the draft that was seen."""
    with changing(Scope(season=move.season_id), actor=actor, action="move", is_revertible=False) as write:
        _check_empty(write)
        season = write.season
        if not mark == mark_of(move, move.season) == mark_of(write.current(move), season):
            raise Refused(
                Code.STALE, "The move or the rules have changed since this page was opened. Check it again."
            )
        rules, teams = Rules.from_dict(season.rules | (move.handicap or {})), teams_of(sheet)
        write.note(f"Moved the league here after week {move.week}")
        for team in teams:
            if not team.is_substitutes:
                season.teams.create(**carried_by(team, rules))
        enter_rosters(write, teams, known, asked_about)
        write.note(*apply_rules(season, move.handicap or {}))
        if isinstance(schedule, SchedulePlan):
            make_weeks(write, schedule, after=move.week)
        else:
            _store_weeks(season, schedule)
            write.note(f"Pasted weeks {schedule[0].number} to {schedule[-1].number}")
        Move.objects.filter(pk=move.pk).delete()


def _check_empty(write: Write) -> None:
    if write.season.teams.exists() or write.season.weeks.exists():
        raise Refused(Code.IN_USE, _BEGUN)


def _store_weeks(season: Season, pasted: Sequence[PastedWeek]) -> None:
    ids = dict(season.teams.values_list("number", "pk"))
    weeks = Week.objects.bulk_create(
        Week(season=season, number=each.number, date=each.date, is_position_round=each.is_position_round)
        for each in pasted
    )
    create_fixtures(
        season,
        {
            week: [Fixture(lane, tuple(ids[number] for number in numbers)) for lane, numbers in each.fixtures]
            for week, each in zip(weeks, pasted, strict=True)
        },
    )
