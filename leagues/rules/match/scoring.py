"""Score one match. The season replay is this, night after night."""

from collections.abc import Mapping, Sequence

from leagues.rules.averages import (
    NO_AVERAGE,
    NO_GAMES,
    TONIGHT,
    InForce,
    Pinfall,
    absent_score,
    difference_handicap,
    full_lineup,
    in_force,
    missed_frames_score,
    tally,
    without_average,
)
from leagues.rules.facts import (
    ABSENT,
    AWAY,
    BOWLED,
    DUMMY,
    FRAMES,
    PARTIAL,
    GameFacts,
    MatchFacts,
    RegistrationFacts,
    SideFacts,
)
from leagues.rules.match.contests import Pairing, add_up, decide
from leagues.rules.match.results import (
    FINISHED,
    NOT_BEGUN,
    UNDER_WAY,
    Credit,
    MatchResult,
    Score,
    SideResult,
    TeamGame,
)
from leagues.rules.settings import Rules


def score_match(
    rules: Rules,
    match: MatchFacts,
    registrations: Mapping[int, RegistrationFacts],
    earlier: Mapping[int, Pinfall],
    tonight: Mapping[int, Pinfall] | None = None,
) -> MatchResult:
    """Work out every handicap, total and point of a match. The mappings are by player id.

    `rules` are its week's. `earlier` covers the season's nights before this one, without what was carried in.
    `tonight` covers every match of this week on this night, this one included; by default, this one alone.
    """
    if tonight is None:
        tonight = tally(match.games, rules, registrations)
    averages = [_averages(rules, side, registrations, earlier, tonight) for side in match.sides]
    games = [_team_games(rules, side, own) for side, own in zip(match.sides, averages, strict=True)]
    walkover = rules.unopposed == "award" and any(side.forfeit for side in match.sides)
    # Points that are simply awarded need not wait for a team that has no one to bowl against.
    awaited = [own for side, own in zip(match.sides, games, strict=True) if side.games or not walkover]
    if rules.terms.playoff and match.closed:
        awaited = _without_those_away(match, games)
    for index, pair in enumerate(zip(*games, strict=True)):
        settled = all(own[index].final for own in awaited)
        for game in pair:
            game.settled = settled
        if rules.team_difference and len(pair) == 2:
            give_difference(rules, *pair)
    sides = []
    for index, side in enumerate(match.sides):
        others = games[1 - index] if len(games) == 2 else None
        pairings = [
            Pairing(game, others[game.number - 1] if others else None, FRAMES)
            for game in games[index]
            if game.settled
        ]
        contests = decide(rules, pairings, series=len(pairings) == rules.games_per_night)
        extras = [Score(game, averages[index][game.player], game.total, 0) for game in side.extras]
        sides.append(SideResult(rules, side, games[index], contests, add_up(rules, side, contests), extras))
        if rules.credits_forfeits:
            sides[-1].credit = _credit(sides[-1], registrations, earlier)
    return MatchResult(rules, match, sides, state_of(sides))


def _credit(
    side: SideResult, registrations: Mapping[int, RegistrationFacts], earlier: Mapping[int, Pinfall]
) -> Credit:
    """A team that forfeits with no lineup is credited the top of its roster."""
    rules, forfeited = side.rules, [game for game in side.games if game.forfeited and game.settled]
    lineups = [[score.in_force for score in game.scores] for game in forfeited]
    if forfeited and not side.facts.games:
        roster = side.facts.roster
        if roster is None:
            members = [each for each in registrations.values() if each.team == side.team.id]
            roster = [each.player for each in sorted(members, key=lambda each: each.position or 0)]
        held = [
            in_force(rules, registrations[each], earlier.get(each, NO_GAMES))
            for each in roster
            if each in registrations
        ]
        lineups = [full_lineup(rules, held)] * len(forfeited)
    everyone = [each for lineup in lineups for each in lineup]
    handicap = 0 if rules.team_difference else sum(each.handicap for each in everyone)
    return Credit(len(forfeited), sum(each.basis for each in everyone), handicap)


def _without_those_away(match: MatchFacts, games: Sequence[list[TeamGame]]) -> list[list[TeamGame]]:
    """The games that a closed playoff match waits for. A team with no score did not come, so it forfeits.

    It need not have come if its opponent had forfeited.
    """
    is_walkover = any(side.forfeit for side in match.sides)
    awaited = []
    for side, own in zip(match.sides, games, strict=True):
        if side.has_bowled or all(game.final for game in own):
            awaited.append(own)
        elif not is_walkover:
            for game in own:
                game.final = game.forfeited = True
    return awaited


def _averages(
    rules: Rules,
    side: SideFacts,
    registrations: Mapping[int, RegistrationFacts],
    earlier: Mapping[int, Pinfall],
    tonight: Mapping[int, Pinfall],
) -> dict[int | None, InForce]:
    averages: dict[int | None, InForce] = {None: without_average(rules)}
    for player in {game.player for games in (side.games, side.extras) for game in games}:
        if player is None:
            continue
        held = in_force(
            rules, registrations[player], earlier.get(player, NO_GAMES), tonight.get(player, NO_GAMES)
        )
        if held.source in (TONIGHT, NO_AVERAGE) and _still_bowling(rules, side):
            held = held._replace(provisional=True)
        if override := side.handicap_overrides.get(player):
            held = held._replace(handicap=override.handicap, override=override)
        averages[player] = held
    return averages


def _still_bowling(rules: Rules, side: SideFacts) -> bool:
    done = sum(game.total is not None or game.status not in (BOWLED, PARTIAL) for game in side.games)
    return not side.forfeit and done < rules.team_size * rules.games_per_night


def _team_games(rules: Rules, side: SideFacts, averages: Mapping[int | None, InForce]) -> list[TeamGame]:
    entered = {(game.number, game.position): game for game in side.games}
    own_handicaps = not rules.team_difference
    games = []
    for number in range(1, rules.games_per_night + 1):
        scores = []
        scratch = handicap = average = away = 0
        final = True
        for position in range(1, rules.team_size + 1):
            game = entered.get((number, position)) or GameFacts(position, number, None)
            held, score = averages[game.player], game.total
            if game.status == PARTIAL:
                if score is not None:
                    score += missed_frames_score(rules, held.absent_average, game.frames_missed)
            elif game.status in AWAY:
                away += 1
                held = held if game.status == ABSENT else averages[None]
                held = held._replace(handicap=0) if game.status == DUMMY else held
                score = absent_score(rules, held.absent_average)
            # A position that no one has been put in yet brings no handicap.
            given = (
                held.handicap
                if (own_handicaps and (game.player or score is not None)) or held.override
                else 0
            )
            scores.append(Score(game, held, score, given))
            handicap += given
            average += held.basis
            if score is None:
                final = False
            else:
                scratch += score
        forfeited = side.forfeit or rules.team_size - away < rules.legal_lineup
        forfeited = forfeited or (rules.legal_regulars > 0 and regulars_in(scores) < rules.legal_regulars)
        games.append(TeamGame(number, scores, scratch, handicap, average, final or side.forfeit, forfeited))
    return games


def regulars_in(scores: Sequence[Score]) -> int:
    """How many of a team's own roster bowl a game. A position that no one is in yet may still be one's."""
    return sum(score.bowling and not score.game.substitute for score in scores)


def give_difference(rules: Rules, one: TeamGame, other: TeamGame) -> None:
    if all(not game.forfeited and any(score.game.player for score in game.scores) for game in (one, other)):
        one.handicap += difference_handicap(rules, one.average, other.average)
        other.handicap += difference_handicap(rules, other.average, one.average)


def state_of(sides: Sequence[SideResult]) -> str:
    overridden = [side.facts.points_override is not None for side in sides]
    if all(overridden) or all(game.settled for game in sides[0].games):
        return FINISHED
    begun = any(overridden) or any(
        side.contests or side.facts.forfeit or side.facts.has_bowled for side in sides
    )
    return UNDER_WAY if begun else NOT_BEGUN
