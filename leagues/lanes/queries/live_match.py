"""One match scored from its live sheet, with no replay of the season."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from leagues.core.queries.replays import side_overrides
from leagues.lanes.queries.sheets import SheetState, SideState
from leagues.models import Game, HandicapOverride, Match, Registration, Side
from leagues.models.tokens import setup_part
from leagues.rules.averages import Tally
from leagues.rules.facts import (
    GameFacts,
    MatchFacts,
    Progress,
    RegistrationFacts,
    SideFacts,
    TeamFacts,
    night_of,
)
from leagues.rules.match import score_match
from leagues.rules.results import MatchResult
from leagues.rules.settings import Rules


class MatchSetting(NamedTuple):
    """All that a match's score depends on besides its own games. A ball in mid-game changes none of it."""

    week: int
    night: date
    rules: Rules
    facts: MatchFacts
    registrations: dict[int, RegistrationFacts]
    earlier: dict[int, Tally]
    tonight: dict[int, Tally]


def score_live_match(state: SheetState) -> tuple[MatchSetting, MatchResult]:
    lines = (line for side in state.sides.values() for line in side.all_lines)
    players = frozenset(line.record.player_id for line in lines if line.record.player_id)
    setting = _setting(state.ref.id, state.ref.season_id, state.season_revision, players)
    sides = [
        facts._replace(games=_games(side))
        for facts, side in zip(setting.facts.sides, state.sides.values(), strict=True)
    ]
    match = setting.facts._replace(sides=sides)
    return setting, score_match(setting.rules, match, setting.registrations, setting.earlier, setting.tonight)


def _games(side: SideState) -> list[GameFacts]:
    return [
        line.record.to_facts(
            line.position,
            line.number,
            line.game_id,
            # The sheet shows pins so far; only provisional standings need each frame's.
            Progress((), line.score) if line.record.rolls else None,
        )
        for line in side.all_lines
    ]


@lru_cache(maxsize=256)
def _setting(sheet_id: int, season_id: int, season_revision: str, players: frozenset[int]) -> MatchSetting:
    week_id, setting = _before_any_game(sheet_id, season_id, setup_part(season_revision), players)
    bowled = Game.objects.filter(player__in=players, season=season_id, status="bowled", total__isnull=False)
    return setting._replace(
        earlier=_tallies(bowled.filter(date__lt=setting.night)),
        tonight=_tallies(bowled.filter(date=setting.night, side__match__week=week_id)),
    )


@lru_cache(maxsize=256)
def _before_any_game(
    sheet_id: int, season_id: int, _setup: str, players: frozenset[int]
) -> tuple[int, MatchSetting]:
    """The week's id, and the setting without its tallies. A finished game does not outdate it."""
    week_id, week, week_date, rules, match_id, lane, *state = Match.objects.values_list(
        *("week", "week__number", "week__date", "week__season__rules"),
        *("id", "lane", "date", "is_postponed", "is_closed"),
    ).get(sheet=sheet_id)
    night = night_of(week_date, state[0])
    overrides = side_overrides(HandicapOverride.objects.filter(side__sheet=sheet_id))
    sides = [
        SideFacts._make((side, TeamFacts(team, number, name), (), *rest, overrides[side]))
        for side, team, number, name, *rest in Side.objects.filter(sheet=sheet_id).values_list(
            "id", "team", "team__number", "team__name", "forfeit", "points_override", "points_reason"
        )
        if team
    ]
    registrations = Registration.objects.filter(season=season_id, player__in=players).values_list(
        "player", "code", "player__name", "entering_average", "carried_pins", "carried_games"
    )
    return week_id, MatchSetting(
        week=week,
        night=night,
        rules=Rules.from_dict(rules),
        facts=MatchFacts._make((match_id, lane, sides, *state)),
        registrations={row[0]: RegistrationFacts(*row) for row in registrations},
        earlier={},
        tonight={},
    )


def _tallies(games: QuerySet[Game]) -> dict[int, Tally]:
    rows = games.values_list("player").annotate(Sum("total"), Count("total"))
    return {player: (pins, count) for player, pins, count in rows}
