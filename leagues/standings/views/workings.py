"""The working behind a figure. Each is a page of its own, which a script shows in a dialog."""

from collections.abc import Sequence
from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.facts import lacks_carried_matches
from leagues.rules.match.results import Contest, MatchResult, SideResult
from leagues.rules.points import format_points
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.weeks import WeekResult
from leagues.rules.settings import Rules
from leagues.rules.wording import explain
from leagues.rules.wording.rule_changes import explain_change
from leagues.standings.rules.fixtures import team_nights
from leagues.standings.views.results import team_numbered
from leagues.standings.views.tables import asked_week, week_to_show
from leagues.web.authorising import get_match, get_season
from leagues.web.privacy import kept_private

Steps = Sequence[tuple[str, str]]
"""Each step's label, which may be empty, and its sentence."""


def match_working(
    request: HttpRequest, pk: int, team: int, figure: str, game: int, position: int
) -> HttpResponse:
    season = get_match(request, pk).week.season
    result = season_result(season)
    match = result.matches[pk]
    side = next((side for side in match.sides if side.team.number == team), None)
    if side is None or game > match.rules.games_per_night or position > result.rules.team_size:
        raise Http404
    if figure in ("average", "handicap", "score") and game and position:
        title, steps = _of_bowler(result, match, side, figure, game, position)
    else:
        title, steps = _of_team(result.week_of(pk), match, side, figure, game, position)
    steps = [*steps, *_changes(result.rules_in(result.week_of(pk).number))]
    return working_page(request, season, title, steps, reverse("match", args=[pk]))


def _changes(rules: Rules) -> Steps:
    """Each change in mid-season that led to these rules."""
    own = [("Rule change", words)] if (words := explain_change(rules)) else []
    return [*_changes(rules.previous), *own] if rules.previous else []


def _of_bowler(
    result: SeasonResult, match: MatchResult, side: SideResult, figure: str, game: int, position: int
) -> tuple[str, Steps]:
    score = side.games[game - 1].scores[position - 1]
    if figure == "score":
        return f"{score.name}: game {game}", [("", explain.explain_score(match.rules, score))]
    working = explain.explain_average if figure == "average" else explain.explain_handicap
    weeks = explain.weeks_behind(result, match, score.in_force)
    return f"{score.name}: {figure}", [("", working(match.rules, score.in_force, weeks))]


def _points_won(week: WeekResult, side: SideResult) -> str:
    sentences = [explain.explain_points(week.rules, side)]
    if week.rules.terms.is_on_pins:
        games = " + ".join(f"{game.total:,}" for game in side.games if game.counts)
        sentences = [f"{side.handicap_pins:,} pins: {games or 'no game yet'}."]
    if side.team.id in week.bonuses:
        sentences.append(explain.explain_bonus(side, week.bonus(side)))
    if side.credit.games:
        sentences.append(explain.explain_credit(side))
    return " ".join([*sentences, *explain.explain_terms(week.rules)])


def _of_team(
    week: WeekResult, match: MatchResult, side: SideResult, figure: str, game: int, position: int
) -> tuple[str, Steps]:
    def step(contest: Contest) -> tuple[str, str]:
        span = f"Game {contest.game}" if contest.game else "Series"
        label = f"{span}, position {contest.position}" if contest.position else span
        return label, explain.explain_contest(match.rules, contest) + explain.explain_absent_play(
            match, contest
        )

    name = side.team.name
    draw = (
        [("The draw", f"{explain.explain_drawn(match)} {explain.explain_lot(match.drawn)}")]
        if match.drawn
        else []
    )
    if figure == "points":
        if match.rules.terms.is_on_pins:
            return f"{name}: pins", [("", _points_won(week, side))]
        return f"{name}: points", [("", _points_won(week, side)), *map(step, side.contests), *draw]
    if figure == "contest" and (contest := side.contest(game or None, position or None)):
        return f"{name}: points", [step(contest), *draw]
    if figure == "team-handicap":
        games = [side.games[game - 1]] if game else side.games
        steps = [(f"Game {each.number}", explain.explain_team_handicap(match, side, each)) for each in games]
        return f"{name}: handicap", steps
    raise Http404


def bowler_working(request: HttpRequest, slug: str, player: int) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    if player not in result.registrations or player in kept_private(request).players:
        raise Http404
    week = week_to_show(result, asked_week(request))
    rules, figures = result.rules_after(week), result.bowler(player, week)
    next_week = result.next_week(week)
    behind = [n.week for n in figures.nights if n.totals and (next_week is None or n.date < next_week.date)]
    working = explain.explain_average if rules.team_difference else explain.explain_handicap
    steps = [
        ("Season average", explain.explain_season_average(figures)),
        ("For next week", working(rules, figures.next, behind)),
    ]
    if result.rules_in(week).so_far.has_individual_points:
        nights = [f"{format_points(n.points)} in week {n.week}" for n in figures.nights if n.points]
        if carried := figures.bowler.carried_points:
            nights.insert(0, f"{format_points(carried)} carried in")
        steps.append(
            ("Individual points", f"{format_points(figures.points)}: {', '.join(nights) or 'none yet'}.")
        )
    steps += _changes(rules)
    back = reverse("season_bowlers", args=[season.slug], query={"week": week})
    return working_page(request, season, figures.bowler.name, steps, back)


def team_working(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    season = get_season(request, slug)
    result = season_result(season)
    team = team_numbered(result, number)
    week = week_to_show(result, asked_week(request))
    by_segment = "segment" in request.GET and result.shows_segment(week)
    counted = [
        each.number
        for each in result.regular_weeks
        if each.number <= week and (not by_segment or each.facts.segment == result.segment_of(week))
    ]
    line = next(line for line in result.standings(week, segment=by_segment) if line.team.id == team.id)
    won, lost, unearned = map(format_points, (line.won, line.lost, line.unearned))
    steps = [("", f"{won} won, {lost} lost and {unearned} unearned.")]
    rules = result.ranking_rules(week)
    by_matches = "matches_won" in rules.tie_breaks
    if rules.so_far.has_bonus:
        steps.append(("With bonus", f"{won} + {format_points(line.bonus)} = {format_points(line.points)}."))
    if rules.rank_by == "percent" and line.win_percent is not None:
        steps.append(
            ("Ranked by percent", f"{won} of {format_points(line.contested)} = {line.win_percent:.2f}%.")
        )
    if by_matches:
        lacking = lacks_carried_matches(result.facts.teams)
        words = explain.explain_tie_breaks(rules, line) + " No matches won were carried in." * lacking
        steps.append(("If level on points", words))

    def carried(won: Decimal, matches: Decimal) -> str:
        return f"{format_points(won)} won." + f" Matches won: {format_points(matches)}." * bool(
            by_matches and matches
        )

    if team.carried_earlier_won and not by_segment:
        earlier = result.segment_phrase(1) if result.earlier_segments == 1 else "earlier segments"
        steps.append(
            (
                f"Carried in from {earlier}",
                carried(team.carried_earlier_won, team.carried_earlier_matches_won),
            )
        )
    if team.carried_won and (not by_segment or result.segment_of(week) == result.first_segment):
        steps.append(("Carried in", carried(team.carried_won, team.carried_matches_won)))
    for night in team_nights(result, team):
        if (side := night.side) and night.week.number in counted:
            label = f"Week {night.week.number}, {night.against}"
            words = _points_won(night.week, side) if side.has_points_decided else "No result yet."
            if by_matches and side.match_won:
                words += f" {explain.explain_match_won(side)}"
            steps.append((label, words))
    steps += _changes(rules)
    return working_page(request, season, f"{team.name}: points", steps, _standings_url(season, week))


def _standings_url(season: Season, week: int) -> str:
    return reverse("standings", args=[season.slug], query={"week": week})


def working_page(request: HttpRequest, season: Season, title: str, steps: Steps, back: str) -> HttpResponse:
    context = {"season": season, "title": title, "steps": steps, "back": back}
    return render(request, "standings/working.html", context)
