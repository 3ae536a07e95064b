"""The working behind a figure, in a sentence or two."""

from collections.abc import Iterable
from itertools import groupby

from leagues.rules.averages import (
    ENTERING,
    TONIGHT,
    InForce,
    absent_score,
    difference_handicap,
    handicap_for,
)
from leagues.rules.bowlers import BowlerFigures
from leagues.rules.facts import ABSENT, PARTIAL, VACANT, night_of
from leagues.rules.points import format_points
from leagues.rules.results import (
    AWARDED,
    DID_NOT_BOWL,
    FORFEITED,
    TARGET,
    TIED,
    WON,
    Contest,
    MatchResult,
    Score,
    SideResult,
    TeamGame,
)
from leagues.rules.season import SeasonResult
from leagues.rules.settings import Rules


def weeks_behind(season: SeasonResult, match: MatchResult, held: InForce) -> list[int]:
    """The weeks whose games make up an average that is in force in this match."""
    if held.bowler is None:
        return []
    week = season.week_of(match.facts.id)
    date = night_of(week.date, match.facts.date)
    return [
        night.week
        for night in season.nights[held.bowler.player]
        if night.totals
        and (
            night.date < date or (held.source == TONIGHT and (night.date, night.week) == (date, week.number))
        )
    ]


def explain_average(rules: Rules, held: InForce, weeks: Iterable[int] = ()) -> str:
    """How an average was reached, in words. `weeks`, from `weeks_behind`, are named when they are given."""
    if held.bowler is None:
        return f"A vacancy counts as {rules.vacancy_score}."
    if held.average is None:
        return f"No average yet, so the vacancy score of {rules.vacancy_score} stands in."
    if held.source == ENTERING:
        return (
            f"Entering average {held.average}: it holds for the first "
            f"{_count(rules.entering_average_games, 'game')}, with {held.games} bowled before this night."
        )
    working = _division(held.pins, held.games, held.bowler.carried_games, weeks)
    if held.source == TONIGHT:
        working += (
            f" Until a new bowler has {_count(rules.new_bowler_games, 'game')}, the night's own count too."
        )
    return working + (" Provisional until the night ends." if held.provisional else "")


def explain_season_average(figures: BowlerFigures) -> str:
    if not figures.games:
        return "No games bowled yet."
    weeks = [night.week for night in figures.nights if night.totals]
    return _division(figures.pins, figures.games, figures.bowler.carried_games, weeks)


def explain_handicap(rules: Rules, held: InForce, weeks: Iterable[int] = ()) -> str:
    """A bowler's handicap, followed by the average that it comes from."""
    working = explain_handicap_sum(rules, held.basis)
    if held.override:
        reason = _sentence(held.override.reason)
        working = f"Set to {_signed(held.handicap)} by the secretary: {reason} By the rules: {working}"
    return f"{working} {explain_average(rules, held, weeks)}"


def explain_team_handicap(match: MatchResult, side: SideResult, game: TeamGame) -> str:
    rules, opponent = match.rules, match.opponent(side)
    if game.forfeited:
        return "A forfeited game has no handicap."
    if not rules.team_difference:
        parts = " + ".join(_signed(score.handicap) for score in game.scores).replace("+ −", "− ")
        return f"The lineup's handicaps: {parts} = {_signed(game.handicap)}."
    other = opponent.games[game.number - 1] if opponent else None
    if other is None or other.forfeited:
        working = "With no opponent there is no difference to make up."
    elif other.average <= game.average:
        working = (
            f"Averages add up to {game.average:,} against {other.average:,}: only the lower team gets any."
        )
    else:
        given = difference_handicap(rules, game.average, other.average)
        gap = f"({other.average:,} − {game.average:,})"
        working = f"{rules.handicap_percent}% of the difference in averages {gap} = {given}."
    extra = sum(score.handicap for score in game.scores)
    return working + (f" The secretary's overrides add {_signed(extra)}." if extra else "")


def explain_score(rules: Rules, score: Score) -> str:
    game, average = score.game, score.in_force.average
    if game.status == VACANT:
        return f"Vacant: the vacancy score is {rules.vacancy_score}."
    if game.status == ABSENT:
        if average is None:
            return f"Absent with no average: the vacancy score is {rules.vacancy_score}."
        unit = "%" if rules.absent_penalty_unit == "percent" else ""
        return f"Absent: average {average} − {rules.absent_penalty}{unit} = {score.score}."
    if game.total is None:
        return "Not finished yet."
    if game.status == PARTIAL:
        return (
            f"{game.total} in frames {game.first_frame}-{game.last_frame}, plus {game.frames_missed}/10 "
            f"of the absent score of {absent_score(rules, average)} = {score.score}. "
            "It is not in the bowler's average."
        )
    return f"Bowled {game.total}."


def explain_contest(rules: Rules, contest: Contest) -> str:
    points = _points(format_points(contest.points))
    if contest.how == FORFEITED:
        return f"{points} lost by forfeit: a team needs {_count(rules.legal_lineup, 'bowler')} bowling."
    if contest.how == DID_NOT_BOWL:
        return f"{points} lost: no one bowled in this position."
    if contest.how == AWARDED:
        return f"{points} awarded: there was no opponent."
    if contest.how == TARGET:
        verb = "reached" if contest.outcome == WON else "fell short of"
        return (
            f"{points} {contest.outcome}: with no opponent, {contest.total:,} scratch {verb} the target of "
            f"{contest.against:,} (average less {rules.unopposed_margin} for each bowler and game)."
        )
    totals = f"{contest.total:,} to {contest.against:,}" + (
        " with handicap" if rules.handicap_percent else ""
    )
    if contest.outcome == TIED:
        return f"{points} shared, {format_points(contest.won)} each: tied {totals}."
    return f"{points} {contest.outcome}: {totals}."


def explain_points(rules: Rules, side: SideResult) -> str:
    """All that a side won in a match."""
    won = f"{format_points(side.points.won)} of {_points(format_points(rules.points_on_offer))}"
    if side.facts.points_override is not None:
        return f"Set to {won} by the secretary: {_sentence(side.facts.points_reason)}"
    parts = [
        f"{format_points(contest.won)} for {f'game {contest.game}' if contest.game else 'the series'}"
        for contest in side.contests
        if contest.won and not contest.position
    ]
    if individual := sum(contest.won for contest in side.contests if contest.position):
        parts.append(f"{format_points(individual)} from individual matches")
    return f"{won}: {', '.join(parts)}." if parts else f"{won}."


def explain_handicap_sum(rules: Rules, average: int) -> str:
    percent, basis = rules.handicap_percent, rules.handicap_basis
    if not percent:
        return "A scratch league has no handicap."
    if average > basis and not rules.handicap_negative:
        return f"{average} is above the basis of {basis}, so the handicap is 0."
    handicap, uncapped = handicap_for(rules, average), (basis - average) * percent // 100
    if uncapped > handicap:
        return f"{percent}% of ({basis} − {average}) = {uncapped}, held to the maximum of {handicap}."
    return f"{percent}% of ({basis} − {average}) = {_signed(handicap)}."


def _division(pins: int, games: int, carried_games: int, weeks: Iterable[int]) -> str:
    parts = [f"{pins:,} pins in {_count(games, 'game')}"]
    if numbers := sorted(set(weeks)):
        parts.append(f"{'weeks' if len(numbers) > 1 else 'week'} {number_ranges(numbers)}")
    if carried_games:
        parts.append(f"with {_count(carried_games, 'game')} carried in")
    return f"Average {pins // games}: {', '.join(parts)}."


def number_ranges(numbers: Iterable[int]) -> str:
    """Rising numbers, as "1-3, 5"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def _points(text: str) -> str:
    return f"{text} point" + ("" if text in ("1", "¼", "½", "¾") else "s")


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
