"""The working behind a figure, in a sentence or two."""

from collections.abc import Iterable, Sequence

from leagues.rules.averages import (
    ENTERING,
    TONIGHT,
    VACANCY,
    InForce,
    absent_score,
    difference_handicap,
    floor_of,
    handicap_for,
    percent_of,
    without_average,
)
from leagues.rules.facts import ABSENT, DUMMY, INJURED, PARTIAL, VACANT, RegistrationFacts, night_of
from leagues.rules.match.byes import ticket
from leagues.rules.match.results import (
    AWARDED,
    DID_NOT_BOWL,
    FORFEITED,
    TARGET,
    TIED,
    WITH_THE_TEAM,
    WON,
    Contest,
    Drawn,
    MatchResult,
    Score,
    SideResult,
    TeamGame,
)
from leagues.rules.points import format_points, points_words
from leagues.rules.season.bonus import Bonus
from leagues.rules.season.bowlers import BowlerFigures
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import Standing
from leagues.rules.setting_kinds import mixed_number
from leagues.rules.settings import TIE_BREAKS, Rules
from leagues.rules.wording.phrases import counted, named_weeks, ordinal
from scoring import VARIANTS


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
    if held.source == VACANCY:
        return (
            f"The vacancy score of {held.average} stands in until a new bowler has "
            f"{counted(rules.vacancy_average_games, 'game')}, with {held.games} bowled before this night."
        )
    if held.source == ENTERING:
        return (
            f"Entering average {held.average}: it is used for the first "
            f"{counted(rules.entering_average_games, 'game')}, with {held.games} bowled before this night."
        )
    working = _division(held.pins, held.games, held.bowler.carried_games, weeks)
    if held.lifted:
        working += f" {_floor(rules, held.bowler)} adds {held.lifted} of those pins."
    if held.average > held.pins // held.games:
        working += (
            f" The drop limit holds it at {held.average}: "
            f"{rules.drop_limit} under the entering average of {held.bowler.entering_average}."
        )
    if held.source == TONIGHT:
        working += (
            f" Until a new bowler has {counted(rules.new_bowler_games, 'game')}, "
            "that night’s games count too."
        )
    return working + (" Provisional until the night ends." if held.provisional else "")


def explain_season_average(figures: BowlerFigures) -> str:
    if not figures.games:
        return "No games bowled yet."
    weeks = [night.week for night in figures.nights if night.totals]
    working = _division(figures.pins, figures.games, figures.bowler.carried_games, weeks)
    if uncounted := sorted({each.week for each in figures.nights if not each.match.rules.terms.in_averages}):
        working += f" The league leaves {named_weeks(uncounted)} out of averages."
    return working


def explain_handicap(rules: Rules, held: InForce, weeks: Iterable[int] = ()) -> str:
    """A bowler's handicap, followed by the average that it comes from."""
    division = held.bowler.division if held.bowler and held.own_average is not None else ""
    own = rules.for_division(division)
    working = explain_handicap_sum(own, held.basis)
    if held.bowler is None and not held.handicap and without_average(rules).handicap:
        working = "A dummy gets no handicap."
    elif held.own_average is None and rules.vacancy_handicap is not None:
        working = f"A vacancy’s handicap is fixed at {rules.vacancy_handicap}."
    elif rules.has_handicaps and not own.handicap_percent:
        working = f"{division} bowl scratch." if own is not rules else "Only some divisions get a handicap."
    elif working != explain_handicap_sum(rules, held.basis):
        working = f"By the rules for {division}: {working}"
    if held.override:
        reason = _sentence(held.override.reason)
        working = f"Set to {_signed(held.handicap)} by the secretary: {reason} By the rules: {working}"
    return f"{working} {explain_average(rules, held, weeks)}"


def explain_team_handicap(match: MatchResult, side: SideResult, game: TeamGame) -> str:
    rules = match.rules
    if game.forfeited:
        return "A forfeited game has no handicap."
    if not rules.team_difference:
        parts = " + ".join(_signed(score.handicap) for score in game.scores).replace("+ −", "− ")
        return f"The lineup's handicaps: {parts} = {_signed(game.handicap)}."
    other = match.game_against(side, game.number)
    if other is None or other.forfeited:
        working = "With no opponent there is no difference to make up."
    elif other.average <= game.average:
        working = (
            f"Averages add up to {game.average:,} against {other.average:,}: "
            "only the lower team gets handicap."
        )
    else:
        given = difference_handicap(rules, game.average, other.average)
        gap = f"({other.average:,} − {game.average:,})"
        working = (
            f"{mixed_number(rules.handicap_percent)}% of the difference "
            f"in averages {gap} = {given}{_rounding(rules)}."
        )
    extra = sum(score.handicap for score in game.scores)
    return working + (f" The secretary's overrides add {_signed(extra)}." if extra else "")


def explain_score(rules: Rules, score: Score) -> str:
    game, average = score.game, score.in_force.absent_average
    if game.status == VACANT:
        return f"Vacant: the vacancy score is {rules.vacancy_score}."
    if game.status == DUMMY:
        return f"A dummy: the vacancy score is {rules.vacancy_score}, with no handicap."
    if game.status == INJURED:
        return f"{game.total} was worked out for an injured bowler. It is not in their average."
    if game.status == ABSENT:
        if average is None:
            return f"Absent with no average: the vacancy score is {rules.vacancy_score}."
        if rules.absent_score is not None:
            return f"Absent: the league’s fixed absent score is {rules.absent_score}."
        unit = "%" if rules.absent_penalty_unit == "percent" else ""
        working = f"average {average} − {rules.absent_penalty}{unit} = {score.score}."
        if score.in_force.true_average is None:
            return f"Absent: {working}"
        return f"Absent: true {working} The drop limit applies only to the handicap."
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
    points = points_words(contest.points)
    if contest.how == FORFEITED:
        regulars = f", and {counted(rules.legal_regulars, 'regular')}" if rules.legal_regulars else ""
        return (
            f"{points} lost by forfeit: "
            f"a team needs {counted(rules.legal_lineup, 'bowler')} bowling{regulars}."
        )
    if contest.how == DID_NOT_BOWL:
        return f"{points} lost: no one bowled in this position."
    if contest.how == AWARDED:
        return f"{points} awarded: there was no opponent."
    if contest.how == TARGET:
        verb = "reached" if contest.outcome == WON else "fell short of"
        is_percent = rules.unopposed_margin_unit == "percent"
        margin = f"{rules.unopposed_margin}{'% in each game' if is_percent else ' for each bowler and game'}"
        return (
            f"{points} {contest.outcome}: with no opponent, {contest.total:,} scratch {verb} the target of "
            f"{contest.against:,} (average less {margin})."
        )
    totals = f"{contest.total:,} to {contest.against:,}" + " with handicap" * rules.has_handicaps
    if contest.how == WITH_THE_TEAM:
        totals += ". Neither position bowled, so its points go with the teams’ totals"
    if contest.outcome == TIED:
        return f"{points} shared, {format_points(contest.won)} each: tied {totals}."
    return f"{points} {contest.outcome}: {totals}."


def explain_absent_play(match: MatchResult, contest: Contest) -> str:
    """Why an absent or vacant score played for individual points, if one did."""
    if not match.rules.absentees_compete or not contest.position or contest.how == WITH_THE_TEAM:
        return ""
    teams: Sequence[SideResult | Drawn] = [*match.sides, match.drawn] if match.drawn else match.sides
    scores = (game.scores[contest.position - 1] for team in teams for game in team.games)
    is_away = any(not score.bowling for score in scores if contest.game in (None, score.game.number))
    return " In this league, absent and vacant scores play like any other." * is_away


def explain_points(rules: Rules, side: SideResult) -> str:
    """All that a side won in a match."""
    won = f"{format_points(side.points.won)} of {points_words(rules.points_on_offer)}"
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


def explain_drawn(match: MatchResult) -> str:
    """Whom a bye is bowled against, and that team's totals so far."""
    if not match.drawn:
        return ""
    totals = [
        "to come" if not game.final else "not bowled" if game.forfeited else f"{game.total:,}"
        for game in match.drawn.games
    ]
    return (
        f"This bye is bowled against {match.drawn.team.name}, drawn by lot. "
        f"Its games{' with handicap' * match.rules.has_handicaps}: {' · '.join(totals)}."
    )


def explain_lot(drawn: Drawn) -> str:
    return (
        "Nobody picks the team. Each team with an opponent gets a ticket, made by scrambling the week, "
        "the bye team’s number and its own number (with SHA-256, so anyone can check). "
        f"The lowest is {drawn.team.name}’s: “{drawn.lot}” gives {ticket(drawn.lot)[:8]}…"
    )


def explain_credit(side: SideResult) -> str:
    games, scratch, handicap = side.credit
    if not games:
        return ""
    total = f", or {scratch + handicap:,} with handicap" if handicap else ""
    return f"For {counted(games, 'forfeited game')}, its averages are credited as {scratch:,} pins{total}."


def explain_tie_breaks(rules: Rules, line: Standing) -> str:
    figures = ((getattr(line, name), TIE_BREAKS[name]) for name in rules.tie_breaks)
    parts = (
        f"{words}: {f'{total:,}' if isinstance(total, int) else format_points(total)}"
        for total, words in figures
    )
    return f"{', then '.join(parts).capitalize()}."


def explain_match_won(side: SideResult) -> str:
    if not side.match_won:
        return ""
    return "More than half: a match won." if side.match_won == 1 else "Exactly half: ½ a match won."


def explain_bonus(side: SideResult, bonus: Bonus) -> str:
    rules, parts = side.rules, []
    if rules.pins_per_point:
        parts.append(
            f"{format_points(bonus.for_pins)} for its pins, at a point for each {rules.pins_per_point:,}"
        )
    if bonus.rank:
        shared = f", shared by {bonus.level} teams" if bonus.level > 1 else ""
        parts.append(
            f"{format_points(bonus.for_rank)} in pinfall points for "
            f"the week’s {ordinal(bonus.rank)} series{shared}"
        )
    return (
        f"Bonus of {format_points(bonus.points)} on a series of {side.handicap_pins:,}: {'; '.join(parts)}."
    )


def explain_terms(rules: Rules) -> list[str]:
    """How a week with these rules differs from the usual, a sentence for each way."""
    terms, factor = rules.terms, rules.terms.points_factor
    by_pins = f"It is decided by total pins{' with handicap' * rules.has_handicaps}."
    said = {
        "A playoff adds nothing to the standings.": terms.playoff,
        by_pins: terms.is_on_pins,
        "It is decided by each match’s points.": terms.playoff and not terms.is_on_pins,
        "It adds no points or pins to the standings.": not factor and not terms.playoff,
        f"Its points are multiplied by {format_points(factor)}.": factor not in (0, 1),
        "Its games do not count for averages, highs or awards.": not terms.in_averages,
        f"A night of {counted(rules.games_per_night, 'game')} does not count for high series.": terms.games,
        f"Scoring: {VARIANTS[rules.scoring].label}.": terms.scoring,
    }
    return [sentence for sentence, applies in said.items() if applies]


def explain_handicap_sum(rules: Rules, average: int) -> str:
    basis = rules.handicap_basis
    if not rules.handicap_percent:
        return "A scratch league has no handicap."
    if average > basis and not rules.handicap_negative:
        return f"{average} is above the basis of {basis}, so the handicap is 0."
    handicap, uncapped = handicap_for(rules, average), percent_of(rules, basis - average)
    working = (
        f"{mixed_number(rules.handicap_percent)}% of ({basis} − "
        f"{average}) = {_signed(uncapped)}{_rounding(rules)}"
    )
    return f"{working}, held to the maximum of {handicap}." if uncapped > handicap else f"{working}."


def _floor(rules: Rules, bowler: RegistrationFacts) -> str:
    words = f"The floor of {floor_of(rules, bowler)} on games"
    if rules.previous and _floor(rules.previous, bowler) != words:
        return "The floor on games, as it was in each game’s week,"
    return words


def _rounding(rules: Rules) -> str:
    return ", to the nearest pin" if rules.handicap_rounding == "nearest" else ""


def _division(pins: int, games: int, carried_games: int, weeks: Iterable[int]) -> str:
    parts = [f"{pins:,} pins in {counted(games, 'game')}"]
    if numbers := sorted(set(weeks)):
        parts.append(named_weeks(numbers))
    if carried_games:
        parts.append(f"with {counted(carried_games, 'game')} carried in")
    return f"Average {pins // games}: {', '.join(parts)}."


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
