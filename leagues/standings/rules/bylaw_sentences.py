"""A league's rules in plain sentences, for its bowlers. A bylaw that it does not use gets none."""

from collections.abc import Iterator

from leagues.rules.divisions import division_title
from leagues.rules.playoffs.plan import KINDS, QUALIFIERS
from leagues.rules.points import format_points, points_words
from leagues.rules.season.achievements import GAMES_BEFORE_A_BEST, RARE_ONE_IN, series_thresholds
from leagues.rules.season.races import races_of
from leagues.rules.season.replay import SeasonResult
from leagues.rules.season.standings import team_divisions
from leagues.rules.setting_kinds import mixed_number
from leagues.rules.settings import HIGHS, TIE_BREAKS, Rules
from leagues.rules.wording.explain import explain_handicap_sum, explain_terms
from leagues.rules.wording.phrases import counted, listed, named_weeks
from leagues.rules.wording.rule_changes import explain_change
from scoring import VARIANTS


def rules_in_words(season: SeasonResult, minimum_games: int) -> dict[str, list[str]]:
    """Sentences by heading, for the week that is next."""
    rules = season.rules_after()
    parts = {
        "Changes this season": _changes(season, rules),
        "The night": _night(rules),
        "Averages": _averages(rules),
        "Handicap": _handicap(rules),
        "Absences and forfeits": _absences(rules),
        "Points": _points(rules),
        "Standings": _standings(season, rules),
        "Special weeks": _weeks(season),
        "Playoffs": _playoffs(season),
        "Awards": _awards(rules, minimum_games),
    }
    return {heading: sentences for heading, part in parts.items() if (sentences := list(part))}


def _changes(season: SeasonResult, rules: Rules) -> Iterator[str]:
    if changes := [words for each in season.rulebook.editions if (words := explain_change(each))]:
        yield from changes
        yield "A match is bowled under the rules of its own week, even if it is pre-bowled or made up."
        until = next((each.since for each in season.rulebook.editions if each.since > rules.since), None)
        span = [f"from week {rules.since}"] * bool(rules.since) + [f"before week {until}"] * bool(until)
        yield f"The rest of this page gives the rules {' and '.join(span)}."


def _night(rules: Rules) -> Iterator[str]:
    size, games = counted(rules.team_size, "bowler"), counted(rules.games_per_night, "game")
    yield f"A lineup is {size}, and a night is {games}."
    if rules.scoring != "standard":
        yield f"Scoring: {VARIANTS[rules.scoring].label}."


def _averages(rules: Rules) -> Iterator[str]:
    yield "Your average is your pins divided by your games, with the fraction dropped."
    yield "The same average is used for all of a night’s games."
    yield (
        f"An entering average is used until you have bowled {counted(rules.entering_average_games, 'game')}."
    )
    if games := rules.vacancy_average_games:
        yield (
            f"If you have no entering average, the vacancy score of {rules.vacancy_score} is used "
            f"until you have {counted(games, 'game')}."
        )
    if rules.new_bowler_games > rules.vacancy_average_games:
        yield (
            f"{'After that' if games else 'If you have no entering average'}, "
            "your handicap is figured with that night’s games included, "
            f"until you have {counted(rules.new_bowler_games, 'game')}."
        )
    if rules.average_floor:
        yield (
            f"A game under {rules.average_floor} counts as "
            f"{rules.average_floor} toward the average that sets "
            "your handicap. The match and your true average use the real score."
        )
    for division, own in rules.division_rules.items():
        if "average_floor" in own:
            floor = own["average_floor"]
            yield f"{division}: " + (
                f"a game counts as at least {floor}." if floor else "there is no floor on games."
            )
    if rules.drop_limit is not None:
        yield (
            "The average used never falls more than "
            f"{counted(rules.drop_limit, 'pin')} below your entering one."
        )


def _formula(rules: Rules) -> str:
    if not rules.handicap_percent:
        return "none"
    most = "" if rules.handicap_max is None else f", and {rules.handicap_max} at most"
    return (
        f"{mixed_number(rules.handicap_percent)}% of the gap from "
        f"your average up to {rules.handicap_basis}{most}"
    )


def _handicap(rules: Rules) -> Iterator[str]:
    if not rules.has_handicaps:
        yield "This is a scratch league: there is no handicap."
        return
    if rules.team_difference:
        yield (
            "The team with the lower sum of averages gets "
            f"{mixed_number(rules.handicap_percent)}% of the difference, each game."
        )
    else:
        yield f"Your handicap for each game is {_formula(rules)}."
        if rules.handicap_percent:
            yield f"For an average of 163: {explain_handicap_sum(rules, 163)}"
        for division in rules.division_rules:
            if (own := _formula(rules.for_division(division))) != _formula(rules):
                yield f"{division}: it is {own}."
        if rules.handicap_negative:
            yield "If your average is above the basis, your handicap is negative."
    yield (
        "A handicap is rounded to the nearest pin."
        if rules.handicap_rounding == "nearest"
        else "Fractions are dropped."
    )


def _absences(rules: Rules) -> Iterator[str]:
    penalty = f"{rules.absent_penalty}%" if rules.absent_penalty_unit == "percent" else rules.absent_penalty
    yield (
        "An absent bowler scores "
        f"{f'their average less {penalty}' if rules.absent_score is None else rules.absent_score}."
    )
    if rules.absent_true_average and rules.drop_limit is not None and rules.absent_score is None:
        yield "That score comes from their true average, even if the drop limit is holding it up."
    fixed = "" if rules.vacancy_handicap is None else f", with a handicap of {rules.vacancy_handicap}"
    yield f"A vacancy, or an absent bowler with no average, scores {rules.vacancy_score}{fixed}."
    regulars = f", or fewer than {rules.legal_regulars} from its own roster" if rules.legal_regulars else ""
    yield f"A team forfeits a game with fewer than {rules.legal_lineup} bowling{regulars}."
    if rules.credits_forfeits:
        yield "A team that forfeits a game still gets its bowlers’ averages added to its total pins."
    if rules.draws_for_byes:
        yield "A team with a bye bowls against the scores of a team drawn by lot, and waits for them."
    against = "Against a forfeit" if rules.draws_for_byes else "Against a bye or a forfeit"
    if rules.unopposed == "earn":
        margin = rules.unopposed_margin
        less = (
            f"{margin}%" if rules.unopposed_margin_unit == "percent" else f"{counted(margin, 'pin')} a bowler"
        )
        yield f"{against}, a team earns the points by bowling its averages, less {less}."
    else:
        yield f"{against}, a team is given the points."


def _points(rules: Rules) -> Iterator[str]:
    yield (
        f"Each game is worth {points_words(rules.game_points)}, and the series "
        f"{format_points(rules.series_points)}. A tie splits them."
    )
    if rules.has_individual_points:
        yield (
            f"You also play the bowler opposite, for {points_words(rules.individual_game_points)} a game "
            f"and {format_points(rules.individual_series_points)} for the series."
        )
        yield {
            "lost": "An absent or vacant position loses those points.",
            "compete": "An absent or vacant score plays for those points like any other.",
            "team-winner": (
                "An absent or vacant position loses those points. "
                "If both positions are away, they go with the team’s result."
            ),
            "compete-or-team": (
                "An absent or vacant score plays for those points like any other. "
                "If both positions are away, they go with the team’s result."
            ),
        }[rules.absent_points]
    yield f"A match has {points_words(rules.points_on_offer)} in all."
    if rules.pinfall_points:
        points = listed([format_points(each) for each in rules.pinfall_points])
        yield f"Each week’s best team series with handicap earn bonus points, in order: {points}."
    if rules.pins_per_point:
        yield (
            f"A team earns a bonus point for each full {rules.pins_per_point:,} "
            "pins of its series with handicap."
        )


def _standings(season: SeasonResult, rules: Rules) -> Iterator[str]:
    order = ["win percent"] * (rules.rank_by == "percent") + [
        "points won" + " plus bonus" * rules.so_far.has_bonus
    ]
    yield f"Teams rank by {', then '.join(order + [TIE_BREAKS[name] for name in rules.tie_breaks])}."
    if "matches_won" in rules.tie_breaks:
        yield "A match is won with more than half of its points. Exactly half counts as ½."
    if season.split:
        races = races_of(season, segments=True, divisions=False)
        spans = ["before the league moved here"] if season.earlier_segments else []
        spans += [named_weeks(race.span.weeks) for race in races if race.span.weeks]
        yield f"Points start again in each {season.segment_word}: {listed(spans)}. Averages carry on."
    for division, lines in team_divisions(season.standings(0)).items() if season.has_divisions else ():
        yield f"{division_title(division)}: {listed(sorted(line.team.name for line in lines))}."


def _weeks(season: SeasonResult) -> Iterator[str]:
    within = ", within each division" * season.has_divisions
    position_round = f"A position round: first meets second, third meets fourth, and so on{within}."
    for week in season.regular_weeks:
        if sentences := [position_round] * week.facts.position_round + explain_terms(week.rules):
            yield f"Week {week.number}. {' '.join(sentences)}"


def _playoffs(season: SeasonResult) -> Iterator[str]:
    if plan := season.facts.playoffs:
        yield f"{KINDS[plan.kind]}."
        who = QUALIFIERS[plan.winners_of].format(segment=season.segment_word)
        yield f"{plan.teams} teams qualify. {who}."
    for week in season.playoff_weeks:
        yield (
            f"Week {week.number}, {week.playoff and week.playoff.name}. {' '.join(explain_terms(week.rules))}"
        )


def _awards(rules: Rules, minimum_games: int) -> Iterator[str]:
    lists = "Every list" if rules.minimum_games_for_highs else "The lists of high average and most improved"
    yield f"{lists} need{'s' * rules.minimum_games_for_highs} {counted(minimum_games, 'game')}."
    if rules.one_award_each:
        order = ", then ".join(HIGHS[name] for name in rules.one_award_each)
        yield (
            "A bowler or team wins only one award, for their best place. "
            f"Between equal places, the order is {order}."
        )
    if not rules.awards_for_substitutes:
        yield "Nothing bowled as a substitute wins an award."
    if not rules.awards_for_moved_matches:
        yield "Pre-bowled and made-up scores win no awards."
    if rules.achievements:
        honoured = [
            *(f"a {pins} game" for pins in sorted(rules.honour_games)),
            *(f"a {pins} series" for pins in sorted(series_thresholds(rules)) if rules.games_per_night > 1),
            *[f"a game {rules.honour_over_average} over average"] * bool(rules.honour_over_average),
            "a triplicate",
            f"a personal best after {GAMES_BEFORE_A_BEST} games",
        ]
        if rules.rare_achievements:
            yield f"A bowler’s page mentions {listed(honoured)}."
            yield (
                f"The week’s report keeps to what is rare here, about one score in {RARE_ONE_IN}, "
                "unless the league has set its own figure."
            )
        else:
            yield f"The week’s report mentions {listed(honoured)}."
