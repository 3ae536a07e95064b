"""One match scored from its live sheet, with no replay of the season unless it has a drawn opponent."""

from collections.abc import Mapping
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q, QuerySet

from leagues.core.queries.caches import Cache
from leagues.core.queries.facts import read_matches, read_registrations, read_sides, read_teams
from leagues.core.queries.games import read_games
from leagues.core.queries.replays import season_result
from leagues.core.queries.terms import rulebook_of, terms_of
from leagues.errors import Missing
from leagues.lanes.queries.sheets import SheetRef, SheetState, SideState
from leagues.models import Game, Match, Registration, Side, Team, Week
from leagues.rules.averages import NO_GAMES, Pinfall, tally
from leagues.rules.facts import (
    BESIDE_LINEUP,
    GameFacts,
    MatchFacts,
    Progress,
    RegistrationFacts,
    night_of,
)
from leagues.rules.match.byes import against_drawn
from leagues.rules.match.results import Drawn, MatchResult
from leagues.rules.match.scoring import score_match
from leagues.rules.rulebook import Rulebook
from leagues.rules.settings import Rules


class MatchSetting(NamedTuple):
    """All that a match's score depends on besides its own games. Its own balls change none of it."""

    week_id: int
    week: int
    night: date
    rules: Rules
    facts: MatchFacts
    registrations: dict[int, RegistrationFacts]
    earlier: dict[int, Pinfall]
    tonight_elsewhere: dict[int, Pinfall]
    drawn: Drawn | None


_settings = Cache[MatchSetting]()


def score_live_match(state: SheetState) -> tuple[MatchSetting, MatchResult]:
    lines = (line for side in state.sides.values() for line in side.all_lines)
    players = frozenset(line.record.player_id for line in lines if line.record.player_id)
    setting = _settings.get(
        state.ref.id, (state.setup_revision, players), lambda: _read_setting(state.ref, players)
    )
    if len(setting.facts.sides) != len(state.sides):
        raise Missing(state.ref.id)
    sides = [
        facts._replace(games=_games(side))
        for facts, side in zip(setting.facts.sides, state.sides.values(), strict=True)
    ]
    match = setting.facts._replace(sides=sides)
    tonight = tally(match.games, setting.rules, setting.registrations)
    for player, pins in setting.tonight_elsewhere.items():
        tonight[player] = tonight.get(player, NO_GAMES).plus(pins)
    alone = score_match(setting.rules, match, setting.registrations, setting.earlier, tonight)
    return setting, against_drawn(alone, setting.drawn)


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


def _pinfalls(
    games: QuerySet[Game], rulebook: Rulebook, bowlers: Mapping[int, RegistrationFacts]
) -> dict[int, Pinfall]:
    """By player id. Each game keeps the floor of its own week."""
    found: dict[int, Pinfall] = {}
    by_week = read_games(games.order_by("side__match__week"), "side__match__week__number")
    for (number,), own in groupby(by_week, itemgetter(1)):
        for player, pins in tally((game for game, _ in own), rulebook.in_week(number), bowlers).items():
            found[player] = found.get(player, NO_GAMES).plus(pins)
    return found


def _read_setting(ref: SheetRef, players: frozenset[int]) -> MatchSetting:
    sheet_id, season_id = ref.id, ref.season_id
    week = Week.objects.select_related("season").get(matches__sheet=sheet_id)
    teams = read_teams(Team.objects.filter(sides__sheet=sheet_id))
    sides = read_sides(Side.objects.filter(sheet=sheet_id), teams, {}, {})
    matches = read_matches(Match.objects.filter(sheet=sheet_id), sides)
    registrations = read_registrations(Registration.objects.filter(season=season_id, player__in=players))
    if not matches or len(registrations) < len(players):
        raise Missing(sheet_id)
    [match] = matches
    night, games = night_of(week.date, match.date), Game.objects.filter(player__in=players, season=season_id)
    rulebook, bowlers = rulebook_of(week.season), {bowler.player: bowler for bowler in registrations}

    rules = rulebook.in_week(week.number).on(terms_of(week))
    has_draw = rules.draws_for_byes and len(match.sides) == 1

    return MatchSetting(
        week_id=week.pk,
        week=week.number,
        night=night,
        rules=rules,
        drawn=season_result(week.season).matches[match.id].drawn if has_draw else None,
        facts=match,
        registrations=bowlers,
        earlier=_pinfalls(
            games.filter(date__lt=night, side__match__week__in_averages=True), rulebook, bowlers
        ),
        tonight_elsewhere=_pinfalls(
            games.filter(date=night, side__match__week=week).filter(
                ~Q(side__match=match.id) | Q(status__in=BESIDE_LINEUP)
            ),
            rulebook,
            bowlers,
        ),
    )
