"""Why a team has clinched or is out, and what a contender needs next week."""

from bisect import bisect_left
from collections.abc import Iterator
from decimal import Decimal
from math import gcd
from typing import NamedTuple

from leagues.rules.playoffs.plan import Plan
from leagues.rules.playoffs.qualifying import seeds_with_reasons
from leagues.rules.points import format_points, points_words
from leagues.rules.season.clinch import CLINCHED, OPEN, OUT, Outlook
from leagues.rules.season.races import Race, year_of
from leagues.rules.season.reach import Reaches
from leagues.rules.season.standings import Standing
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import Rules
from leagues.rules.wording.phrases import counted, listed, named_weeks

_THOUSANDTH = Decimal("0.001")


class Needs(NamedTuple):
    """The points in a team's next match that clinch, and the fewest that keep it in, come what may."""

    week: WeekResult
    to_clinch: Decimal | None
    to_stay: Decimal


def explain_races(outlook: Outlook, team: int) -> Iterator[tuple[str, str]]:
    """A heading and some sentences for each thing that the team bowls for."""
    for race in outlook.races:
        if team in race.teams and len(race.teams) > 1:
            yield race.heading, _race(outlook, race, team)
    if (plan := outlook.season.facts.playoffs) and outlook.season.last_week:
        yield "The playoffs", _playoffs(outlook, plan, team)


def _race(outlook: Outlook, race: Race, team: int) -> str:
    reaches, bounds = outlook.reaches(race.span), outlook.bounds(race.span)
    rules, *later = race.span.rankings(outlook.season)
    if since := next((each.since for each in later if each.rank_by != rules.rank_by), None):
        return f"Still open. Teams are ranked another way from week {since}.{_left(reaches, team)}"
    own, state, others = reaches[team], outlook.in_race(race, team), sorted(race.teams - {team})
    if state == OUT:
        leader = reaches[max(others, key=lambda each: bounds[each][0])]
        mine, theirs = _figure(rules, own.best), _figure(rules, leader.worst)
        words = f"Out. It can finish with at most {mine}, and {leader.sure.team.name} with at least {theirs}."
    else:
        rival = reaches[max(others, key=lambda each: bounds[each][1])]
        mine, theirs = _figure(rules, own.worst), _figure(rules, rival.best)
        words = (
            f"{'Still open' if state == OPEN else 'Won' if outlook.is_over(race) else 'Clinched'}. "
            f"It will finish with at least {mine}, and {rival.sure.team.name} can reach at most {theirs}."
        )
    if state != OPEN:
        return words + " The tie-breaks decide it." * (mine == theirs) + _left(reaches, team)
    return words + _left(reaches, team) + _needs(outlook, race, team)


def _playoffs(outlook: Outlook, plan: Plan, team: int) -> str:
    season, year = outlook.season, year_of(outlook.season)
    if season.is_seeded:
        reasons = {
            each.team.id: f"Seed {each.team.seed}. {each.reason}" for each in seeds_with_reasons(season, plan)
        }
        return reasons.get(team, "The seeds are set, and it is not among them.")
    if season.teams[team].withdrawn_week:
        return "Out. It has withdrawn."
    state, (may_be_above, are_above) = outlook.state(None, team), outlook.rivals(team)
    won = [race.title for race in outlook.qualifying if outlook.contenders(race) == {team}]
    places = f"{plan.teams} teams qualify" + ", the winners first" * bool(outlook.qualifying)
    if won:
        return f"In, as the winner of {listed(won)}."
    if state == CLINCHED:
        return f"In. {places}, and only {counted(len(may_be_above), 'other team')} can match it for the year."
    if state == OUT:
        no_title = "It can win no title, and " if outlook.qualifying else "For the year, "
        return f"Out. {places}. {no_title}{counted(len(are_above), 'team')} will finish above it."
    return f"Still open. {places}.{_left(outlook.reaches(year), team)}{_needs(outlook, None, team)}"


def _figure(rules: Rules, line: Standing) -> str:
    if rules.rank_by == "percent":
        return f"{line.win_percent or 0:.2f}% won"
    return points_words(line.points)


def _left(reaches: Reaches, team: int) -> str:
    own = reaches[team]
    if not own.open_weeks:
        return ""
    bonus = f", and up to {format_points(own.bonus_left)} in bonus" if own.bonus_left else ""
    return f" Still to bowl for: {points_words(own.points_left)} in {named_weeks(own.open_weeks)}{bonus}."


def next_match_settles(outlook: Outlook, race: Race | None, team: int) -> Needs | None:
    """In a race, or with None for the playoffs. None if the team has no match left."""
    season = outlook.season
    spans = [race.span] if race else [year_of(season), *(each.span for each in outlook.qualifying)]
    open_weeks = outlook.reaches(spans[0])[team].open_weeks
    if not open_weeks:
        return None
    week = season.weeks[next((number for number in open_weeks if number >= season.last_week), open_weeks[0])]
    offer = week.rules.points_on_offer
    meetings = ({side.team.id for side in match.sides} for match in week.matches)
    opponents = next((teams - {team} for teams in meetings if team in teams), set())

    def state_with(won: Decimal) -> str:
        assumed = {span: dict(outlook.reaches(span)) for span in spans}
        for span, reaches in assumed.items():
            if week.number in span.weeks:
                reaches[team] = reaches[team].given(won=won, lost=offer - won)
                # What one side wins, the other cannot.
                reaches |= {other: reaches[other].given(lost=won) for other in opponents}
        return Outlook(season, assumed).state(race, team)

    step = _least_win(week)
    results = range(int(offer / step) + 1)
    to_clinch = bisect_left(results, True, key=lambda steps: state_with(steps * step) == CLINCHED)
    to_stay = bisect_left(results, True, key=lambda steps: state_with(steps * step) != OUT)
    return Needs(week, to_clinch * step if to_clinch in results else None, min(to_stay * step, offer))


def _needs(outlook: Outlook, race: Race | None, team: int) -> str:
    if not (needs := next_match_settles(outlook, race, team)):
        return ""
    week, offer, words = needs.week.number, needs.week.rules.points_on_offer, ""
    if needs.to_clinch is not None:
        words += (
            f" Winning {format_points(needs.to_clinch)} of {points_words(offer)} in week {week} clinches it."
        )
    if needs.to_stay:
        words += f" It must win at least {points_words(needs.to_stay)} in week {week} to stay in it."
    return words or f" Its own match in week {week} cannot settle this alone."


def _least_win(week: WeekResult) -> Decimal:
    """Every number of points that a team can win in this week is a multiple of this."""
    rules = week.rules
    stakes = (
        rules.game_points,
        rules.series_points,
        rules.individual_game_points,
        rules.individual_series_points,
    )
    halves = gcd(*(int(points / 2 / _THOUSANDTH) for points in stakes)) or 1
    return halves * _THOUSANDTH * rules.terms.points_factor
