"""A bye that is bowled against the scores of a team drawn by lot."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from leagues.rules.facts import FRAMES
from leagues.rules.match.contests import Pairing, add_up, decide
from leagues.rules.match.results import Drawn, MatchResult, TeamGame
from leagues.rules.match.scoring import give_difference, state_of


def draw_for(week: int, bye: MatchResult, matches: Sequence[MatchResult]) -> Drawn | None:
    """Of the week's teams that have an opponent, the one with the lowest ticket. No score can change it."""
    own = bye.sides[0].team.number
    lots = {
        f"{week}-{own}-{side.team.number}": (match, side)
        for match in matches
        if not match.bye
        for side in match.sides
    }
    if not lots:
        return None
    lot = min(lots, key=ticket)
    match, side = lots[lot]
    # A game that it will never bowl leaves the bye unopposed, as a forfeit does.
    games = [
        replace(game, final=True, forfeited=True) if match.is_over and not game.final else game
        for game in side.games
    ]
    return Drawn(side.team, match.facts.id, games, lot)


def ticket(lot: str) -> str:
    return hashlib.sha256(lot.encode()).hexdigest()


def against_drawn(bye: MatchResult, drawn: Drawn | None) -> MatchResult:
    """A bye that was scored alone, judged against that team. Each game waits for the team's."""
    if drawn is None:
        return bye
    rules, [side] = bye.rules, bye.sides
    games, others = [*map(_alone, side.games)], [*map(_alone, drawn.games)]
    is_away = all(game.final and game.forfeited for game in games)
    for own, other in zip(games, others, strict=True):
        own.settled = own.final and (other.final or is_away)
        if rules.team_difference:
            give_difference(rules, own, other)
    pairings = [Pairing(own, other, FRAMES) for own, other in zip(games, others, strict=True) if own.settled]
    contests = decide(rules, pairings, series=len(pairings) == rules.games_per_night)
    sides = [replace(side, games=games, contests=contests, points=add_up(rules, side.facts, contests))]
    return MatchResult(rules, bye.facts, sides, state_of(sides), drawn._replace(games=others))


def _alone(game: TeamGame) -> TeamGame:
    """A copy, without any handicap that came from another opponent."""
    return replace(game, handicap=sum(score.handicap for score in game.scores))
