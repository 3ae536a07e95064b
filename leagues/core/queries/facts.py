"""A season's rows, as the facts that the rules work from."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db.models import F, QuerySet

from leagues.core.queries.games import read_games, rolls_by_game
from leagues.core.queries.revisions import stored_version, version_of
from leagues.core.queries.rosters import merged_into
from leagues.core.queries.terms import plan_of, rulebook_of, terms_of
from leagues.models import Game, HandicapOverride, Match, Player, Registration, Season, Side, Team, Week
from leagues.rules.facts import (
    BESIDE_LINEUP,
    GameFacts,
    MatchFacts,
    Override,
    Progress,
    RegistrationFacts,
    SeasonFacts,
    SideFacts,
    TeamFacts,
    WeekFacts,
)
from leagues.rules.match.live import progress_of

_TRIES = 3
_MOST_MATCHES_NAMED = 500

_BySide = Mapping[int, Sequence[GameFacts]]
KnownMatches = Mapping[tuple[int, str], MatchFacts]
"""By their ids and their sheets' revisions, which change with anything in or about them."""


def load_facts(season: Season) -> SeasonFacts:
    """A whole season, in a fixed number of queries. Only unfinished games carry their progress."""
    facts, _ = read_season(season, {})
    return facts


def read_season(season: Season, known: KnownMatches) -> tuple[SeasonFacts, KnownMatches]:
    """A season's facts, reading only the matches that are not `known`.

    The queries share no snapshot, so they are run again if a write was committed among them. If scores
    keep arriving, the last try stands: no later reader will ask for the version that it began with.
    """
    for _ in range(_TRIES):
        stored = Season.objects.select_related("league").get(pk=season.pk)
        facts, known = _read_facts(stored, known)
        if version_of(stored) == stored_version(season):
            break
    return facts, known


def read_teams(rows: QuerySet[Team]) -> dict[int, TeamFacts]:
    return {row["id"]: TeamFacts(**row) for row in rows.values(*TeamFacts._fields)}


def read_sides(
    sides: QuerySet[Side], teams: Mapping[int, TeamFacts], games: _BySide, extras: _BySide
) -> dict[int | None, list[SideFacts]]:
    """These sides by the id of their match, each with its overrides and any of these games."""
    overrides: defaultdict[int, dict[int, Override]] = defaultdict(dict)
    for each in HandicapOverride.objects.filter(side__in=sides):
        overrides[each.side_id][each.player_id] = Override(each.handicap, each.reason)
    columns = ("id", "match", "team", "forfeit", "points_override", "points_reason", "tie_break", "roster")
    rows = sides.values_list(*columns, named=True)
    kept = merged_into({player for row in rows for player in row.roster or ()})
    by_match: dict[int | None, list[SideFacts]] = {}
    for row in rows:
        if row.team in teams:
            by_match.setdefault(row.match, []).append(
                SideFacts(
                    id=row.id,
                    team=teams[row.team],
                    games=games.get(row.id, ()),
                    forfeit=row.forfeit,
                    points_override=row.points_override,
                    points_reason=row.points_reason,
                    handicap_overrides=overrides[row.id],
                    extras=extras.get(row.id, ()),
                    tie_break=row.tie_break,
                    roster=row.roster and list(dict.fromkeys(kept.get(each, each) for each in row.roster)),
                )
            )
    return by_match


def read_matches(
    matches: QuerySet[Match], sides: Mapping[int | None, Sequence[SideFacts]]
) -> list[MatchFacts]:
    """One that is not among `sides` is left out."""
    columns = ("id", "lane", "date", "is_postponed", "is_closed", "for_place")
    return [
        MatchFacts(
            id=row.id,
            lane=row.lane,
            sides=sides[row.id],
            date=row.date,
            postponed=row.is_postponed,
            closed=row.is_closed,
            for_place=row.for_place,
        )
        for row in matches.values_list(*columns, named=True)
        if row.id in sides
    ]


def read_registrations(rows: QuerySet[Registration]) -> list[RegistrationFacts]:
    columns = (column for column in RegistrationFacts._fields if column != "name")
    return [RegistrationFacts(**row) for row in rows.order_by("id").values(*columns, name=F("player__name"))]


def read_progress(games: QuerySet[Game]) -> dict[int, Progress]:
    """How far each of these games has got, by id. One with no rolls is left out."""
    rolls = rolls_by_game(games)
    return {
        pk: progress_of(rolls[pk], scoring, first_frame)
        for pk, scoring, first_frame in games.values_list("pk", "scoring", "first_frame")
        if pk in rolls
    }


def _read_facts(season: Season, known: KnownMatches) -> tuple[SeasonFacts, KnownMatches]:
    # A write may land among these queries. So revisions are read first, games before their bowlers,
    # and a match is kept only if its sides and their teams were seen.
    rows = Match.objects.filter(week__season=season)
    listed = list(rows.values_list("id", "sheet__revision", "week"))
    unknown = [pk for pk, revision, _ in listed if (pk, revision) not in known]
    games = Game.objects.filter(season=season)
    if len(unknown) < min(len(listed), _MOST_MATCHES_NAMED):
        rows, games = Match.objects.filter(pk__in=unknown), Game.objects.filter(side__match__in=unknown)
    lineups, extras = _games_by_side(games)
    teams = read_teams(Team.objects.filter(season=season))
    sides = read_sides(Side.objects.filter(match__in=rows), teams, lineups, extras)
    fresh = {match.id: match for match in read_matches(rows, sides)}
    found, matches = {}, defaultdict(list)
    for pk, revision, week_id in listed:
        if match := known.get((pk, revision)) or fresh.get(pk):
            found[pk, revision] = match
            matches[week_id].append(match)
    weeks = [
        WeekFacts(
            id=week.pk,
            number=week.number,
            date=week.date,
            matches=matches[week.pk],
            segment=week.segment,
            position_round=week.is_position_round,
            closed=week.is_closed,
            called_off=tuple(map(datetime.date.fromisoformat, week.called_off)),
            terms=terms_of(week),
        )
        for week in Week.objects.filter(season=season)
    ]
    bowlers = _registrations(season, {game.player for match in found.values() for game in match.games})
    rulebook, today = rulebook_of(season), season.league.today()
    facts = SeasonFacts(
        rulebook.first, list(teams.values()), bowlers, weeks, today, plan_of(season), rulebook.changes
    )
    return facts, found


def _registrations(season: Season, in_lineups: set[int | None]) -> list[RegistrationFacts]:
    """The season's bowlers. Anyone else in a lineup is taken as a substitute, so that their games count."""
    registered = read_registrations(Registration.objects.filter(season=season))
    unregistered = in_lineups - {None, *(bowler.player for bowler in registered)}
    return registered + [
        RegistrationFacts(player=player.pk, code=player.uid.hex, name=player.name)
        for player in Player.objects.filter(pk__in=unregistered).order_by("pk")
    ]


def _games_by_side(games: QuerySet[Game]) -> tuple[_BySide, _BySide]:
    """The lineups' games, and those beside them."""
    progress = read_progress(games.filter(total=None))
    lineups: dict[int, list[GameFacts]] = {}
    extras: dict[int, list[GameFacts]] = {}
    rows = list(read_games(games.order_by("number", "position"), "side"))
    kept = merged_into({game.replaces for game, _ in rows if game.replaces})
    for stored, (side,) in rows:
        game = stored._replace(replaces=kept[stored.replaces]) if stored.replaces in kept else stored
        (extras if game.status in BESIDE_LINEUP else lineups).setdefault(side, []).append(
            game._replace(progress=progress[game.id]) if game.id in progress else game
        )
    return lineups, extras
