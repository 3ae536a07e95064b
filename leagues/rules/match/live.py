"""A match while it is being bowled: how it would end now, and what it takes to win the game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from leagues.rules.averages import missed_frames_score
from leagues.rules.facts import FRAMES, TEAM_TOTALS, Progress
from leagues.rules.match.contests import Pairing, add_up, decide, team_target
from leagues.rules.match.record import play
from leagues.rules.match.results import UNDER_WAY, MatchResult, Score, SideResult, TeamGame
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing, rank
from leagues.rules.settings import Rules
from scoring import Roll

_NO_BALLS = Progress((), 0)


class Needed(NamedTuple):
    """The pins that a side still needs to take a game; 0 when it is ahead.

    Unless it is `fixed`, the opponents are still bowling and can raise it.
    """

    game: int
    pins: int
    fixed: bool


@lru_cache(maxsize=2048)  # Live standings ask for every game under way, and a ball changes one.
def progress_of(rolls: tuple[Roll, ...], scoring: str, first_frame: int = 1) -> Progress:
    game = play(rolls, scoring, first_frame)
    finished = [frame.score for frame in game.frames[first_frame - 1 :] if frame.is_complete]
    return Progress(tuple(accumulate(finished)), game.score)


def if_night_ended(match: MatchResult, progress: Mapping[int, Progress] | None = None) -> MatchResult:
    """The match with each game under way cut off at the last frame that both teams have finished.

    `progress`, by game id, stands in for that of the match's facts, which may be older.
    """
    if match.finished:
        return match
    rules, progress = match.rules, progress or {}
    games = [list(side.games) for side in match.sides] + ([list(match.drawn.games)] if match.drawn else [])
    frames = {}
    for index, pair in enumerate(zip(*games, strict=True)):
        if pair[0].settled:
            frames[index] = FRAMES
        elif through := _frames_finished(pair, progress):
            frames[index] = through
            for own in games:
                own[index] = _cut_off(rules, own[index], through, progress)
    if not frames:
        return match
    sides = []
    for number, side in enumerate(match.sides):
        own, others = games[number], games[1 - number] if len(games) == 2 else None
        pairings = [
            Pairing(own[index], others[index] if others else None, through)
            for index, through in frames.items()
        ]
        contests = decide(rules, pairings, series=True)
        sides.append(replace(side, games=own, contests=contests, points=add_up(rules, side.facts, contests)))
    return MatchResult(rules, match.facts, sides, UNDER_WAY, match.drawn)


def provisional_standings(
    season: SeasonResult, ended: Iterable[MatchResult], *, segment: bool = False
) -> list[Standing]:
    """The latest standings, with these results of `if_night_ended` in place of the unfinished matches.

    A bonus waits for its match to finish.
    """
    changed = [match for match in ended if match is not season.matches[match.facts.id]]
    weeks = {match.facts.id: season.week_of(match.facts.id) for match in changed}
    latest = max([season.last_week, *(week.number for week in weeks.values())])
    lines = {line.team.id: line for line in season.standings(latest, segment=segment)}
    for match in changed:
        if segment and weeks[match.facts.id].facts.segment != season.weeks[latest].facts.segment:
            continue
        for now, before in zip(match.sides, season.matches[match.facts.id].sides, strict=True):
            line, blank = lines[now.team.id], Standing(now.team)
            gained, had = blank.after(now), blank.after(before)
            lines[now.team.id] = line._replace(
                **{
                    name: getattr(line, name) + getattr(gained, name) - getattr(had, name)
                    for name in TEAM_TOTALS
                }
            )
    return rank(season.ranking_rules(latest), lines.values())


def pins_so_far(rules: Rules, game: TeamGame) -> int:
    """A team's scratch total with every ball bowled so far, and absent and vacant scores in full."""
    return game.scratch + sum(
        (score.game.progress or _NO_BALLS).score
        + missed_frames_score(rules, score.in_force.absent_average, score.game.frames_missed)
        for score in game.scores
        if score.score is None
    )


def pins_needed(match: MatchResult, side: SideResult) -> Needed | None:
    """What a side needs in the first game that it has not finished.

    None when no pins can change its team points.
    """
    rules = match.rules
    own = next((game for game in side.games if not game.final), None)
    if own is None or own.forfeited:
        return None
    other = match.game_against(side, own.number)
    if match.drawn and other and not other.final:
        return None  # Its balls are on another sheet.
    if other and not other.forfeited:
        goal, fixed = pins_so_far(rules, other) + other.handicap + 1 - own.handicap, other.final
    elif rules.unopposed == "earn":
        goal, fixed = team_target(rules, own), True
    else:
        return None
    return Needed(own.number, max(goal - pins_so_far(rules, own), 0), fixed)


def may_change(match: MatchResult) -> bool:
    """Whether a provisional average may yet move a handicap or a target, and so what it takes to win."""
    is_opposed = match.drawn or not (match.bye or any(side.facts.forfeit for side in match.sides))
    games = [
        *(game for side in match.sides for game in side.games),
        *(match.drawn.games if match.drawn else ()),
    ]
    held = [score.in_force for game in games for score in game.scores]
    if is_opposed:
        return match.rules.has_handicaps and any(one.provisional and not one.override for one in held)
    return match.rules.unopposed == "earn" and any(one.provisional for one in held)


def _progress_of(score: Score, progress: Mapping[int, Progress]) -> Progress:
    return progress.get(score.game.id) or score.game.progress or _NO_BALLS


def _frames_finished(pair: Sequence[TeamGame], progress: Mapping[int, Progress]) -> int:
    """The frames finished by everyone who is bowling this game; 0 when it has not begun."""
    scores = [score for game in pair if not game.forfeited for score in game.scores if score.bowling]
    if not any(score.score is not None or _progress_of(score, progress).frames for score in scores):
        return 0
    return min(
        (
            score.game.first_frame - 1 + len(_progress_of(score, progress).frames)
            for score in scores
            if score.score is None
        ),
        default=FRAMES,
    )


def _cut_off(rules: Rules, game: TeamGame, frames: int, progress: Mapping[int, Progress]) -> TeamGame:
    pins = [_score_through(rules, score, frames, _progress_of(score, progress)) for score in game.scores]
    scores = [score._replace(score=through) for score, through in zip(game.scores, pins, strict=True)]
    return replace(game, scores=scores, scratch=sum(pins), final=True, settled=True)


def _score_through(rules: Rules, score: Score, frames: int, progress: Progress) -> int:
    if score.score is not None and not (score.bowling and progress.frames):
        # Absent, vacant and typed scores have no frames of their own, so they count a tenth for each.
        return score.score * frames // FRAMES
    bowled = progress.frames[: max(frames - score.game.first_frame + 1, 0)]
    missed = missed_frames_score(rules, score.in_force.absent_average, frames - len(bowled))
    return (bowled[-1] if bowled else 0) + missed
