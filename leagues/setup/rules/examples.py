"""A worked figure for each setting, from the same functions that score a match."""

from collections.abc import Sequence
from itertools import cycle

from leagues.rules.averages import (
    Pinfall,
    absent_score,
    difference_handicap,
    handicap_for,
    in_force,
    without_average,
)
from leagues.rules.facts import RegistrationFacts
from leagues.rules.match.contests import team_target
from leagues.rules.match.results import TeamGame
from leagues.rules.points import ZERO, format_points, points_words
from leagues.rules.season.achievements import RARE_ONE_IN, series_thresholds
from leagues.rules.settings import HIGHS, Rules
from leagues.rules.wording.explain import explain_handicap_sum
from leagues.rules.wording.phrases import counted, listed
from scoring import BowlingGame, Roll
from scoring.variants import VARIANTS

_AVERAGE = 163


def worked_examples(rules: Rules) -> dict[str, str]:
    """A worked figure for each setting, by its name. The tie-breaks have none."""
    parts = (_night, _handicap, _averages, _limits, _missing, _points, _bonus, _awards, _achievements)
    return {name: example for part in parts for name, example in part(rules).items()}


def _night(rules: Rules) -> dict[str, str]:
    rack = [Roll(9)] if VARIANTS[rules.scoring].pins_for_strike <= 9 else [Roll(9), Roll(1)]
    game, rolls = BowlingGame((), rules.scoring), cycle(rack)
    while game.next_ball:
        game = BowlingGame((*game.rolls, next(rolls)), rules.scoring)
    return {
        "team_size": f"All averaging {_AVERAGE}, a team bowls {rules.team_size * _AVERAGE:,} a game.",
        "games_per_night": f"A perfect series is {300 * rules.games_per_night:,}.",
        "scoring": f"Nine with every first ball, and no spare missed, scores {game.score}.",
    }


def _handicap(rules: Rules) -> dict[str, str]:
    above = rules.handicap_basis + 10
    return {
        "handicap_percent": f"Average {_AVERAGE}. {explain_handicap_sum(rules, _AVERAGE)}",
        "handicap_basis": f"Average 200. {explain_handicap_sum(rules, 200)}",
        "handicap_max": f"Average 90. {explain_handicap_sum(rules, 90)}",
        "handicap_negative": explain_handicap_sum(rules, above),
        "handicap_mode": (
            f"With 600 against 650, the lower team gets {difference_handicap(rules, 600, 650)}."
            if rules.team_difference
            else f"Averages 150 and 180 get {handicap_for(rules, 150) + handicap_for(rules, 180)} a game."
        ),
    }


def _averages(rules: Rules) -> dict[str, str]:
    returning = in_force(rules, RegistrationFacts(0, "", "", entering_average=150), Pinfall(6 * _AVERAGE, 6))
    new = in_force(rules, RegistrationFacts(0, "", ""), tonight=Pinfall(450, 3))
    newer = in_force(rules, RegistrationFacts(0, "", ""), Pinfall(3 * _AVERAGE, 3))
    return {
        "entering_average_games": (
            f"Entering at 150, then averaging {_AVERAGE} over 6 games: {returning.average} is used next."
        ),
        "new_bowler_games": f"A first night of 140, 150 and 160 is handicapped on {new.basis}.",
        "vacancy_average_games": f"New, and averaging {_AVERAGE} after 3 games: {newer.basis} is used next.",
    }


def _missing(rules: Rules) -> dict[str, str]:
    lineup = TeamGame(1, (), 0, 0, _AVERAGE * rules.team_size, final=True, forfeited=False)
    handicap = "" if rules.team_difference else f", plus {without_average(rules).handicap} handicap"
    absent = absent_score(rules, _AVERAGE)
    return {
        "absent_penalty": f"Absent with an average of {_AVERAGE} scores {absent}.",
        "absent_score": (
            f"Absentees averaging {_AVERAGE} and 200 score {absent} and {absent_score(rules, 200)}."
        ),
        "vacancy_handicap": f"A vacancy scores {rules.vacancy_score}{handicap}.",
        "absent_points": {
            "lost": f"An absent {absent} loses its point, even to a bowled {absent - 1}.",
            "compete": f"An absent {absent} beats a bowled {absent - 1} with the same handicap.",
            "team-winner": "With both leadoffs absent, their point goes to the team that wins the game.",
            "compete-or-team": (
                f"An absent {absent} beats a bowled {absent - 1}. "
                "With both away, the point goes with the team."
            ),
        }[rules.absent_points]
        if rules.has_individual_points
        else "This league has no individual points.",
        "legal_regulars": (
            f"A team may bowl with {counted(rules.team_size - rules.legal_regulars, 'substitute')} at most."
        ),
        "vacancy_score": f"A vacancy scores {rules.vacancy_score}{handicap}.",
        "legal_lineup": f"At least {rules.legal_lineup} of the {rules.team_size} must bowl.",
        "bye_opponent": (
            "With a bye, a game of 810 beats the drawn team’s 795."
            if rules.draws_for_byes
            else "A bye is scored like a match against a forfeit."
        ),
        "forfeit_pins": (
            f"All averaging {_AVERAGE}, a forfeited game adds "
            f"{lineup.average * rules.credits_forfeits:,} scratch pins."
        ),
        "unopposed_margin": (
            f"All averaging {_AVERAGE}, a team needs {team_target(rules, lineup):,} to earn a game."
            if rules.unopposed == "earn"
            else "The points are awarded, so there is no target."
        ),
    }


def _points(rules: Rules) -> dict[str, str]:
    games, size = rules.games_per_night, rules.team_size
    return {
        "game_points": f"A tied game gives each team {format_points(rules.game_points / 2)}.",
        "series_points": f"Points at stake in a match, in all: {format_points(rules.points_on_offer)}.",
        "individual_game_points": (
            f"{size} × {games} games add {format_points(rules.individual_game_points * size * games)}."
        ),
        "individual_series_points": (
            f"{size} individual series add {format_points(rules.individual_series_points * size)}."
        ),
    }


def division_example(rules: Rules, division: str) -> str:
    own = rules.for_division(division)
    floor = f" A game counts as at least {own.average_floor}." if own.average_floor else ""
    return f"Average {_AVERAGE}. {explain_handicap_sum(own, _AVERAGE)}{floor}"


def _limits(rules: Rules) -> dict[str, str]:
    games = Pinfall.of([127, 125, 133, 179], rules.average_floor)
    slumped = in_force(rules, RegistrationFacts(0, "", "", entering_average=180), Pinfall(150 * 999, 999))
    return {
        "handicap_rounding": f"Average 168. {explain_handicap_sum(rules, 168)}",
        "average_floor": (
            f"127, 125, 133 and 179 are {games.pins} for the match and "
            f"{games.pins + games.lifted} for the average."
        ),
        "drop_limit": f"Entering at 180, then averaging 150: {slumped.average} is used.",
        "absent_true_average": f"Absent, that bowler scores {absent_score(rules, slumped.absent_average)}.",
    }


def _bonus(rules: Rules) -> dict[str, str]:
    series = 220 * rules.team_size * rules.games_per_night
    first_two = sum(rules.pinfall_points[:2], ZERO)
    return {
        "pinfall_points": (
            f"Two teams level on the week’s best series share {points_words(first_two)}."
            if rules.pinfall_points
            else "The week’s best series earns no bonus."
        ),
        "pins_per_point": (
            f"A series of {series:,} earns "
            f"{points_words(series // rules.pins_per_point if rules.pins_per_point else 0)}."
        ),
        "rank_by": "18 won of 24 ranks {} 20 won of 28.".format(
            "above" if rules.rank_by == "percent" else "below"
        ),
    }


def _awards(rules: Rules) -> dict[str, str]:
    def fate(is_listed: bool) -> str:
        return "is listed" if is_listed else "is left off, with the reason"

    kept = f"only {HIGHS[rules.one_award_each[0]]}" if rules.one_award_each else "them all"
    return {
        "one_award_each": f"A bowler who tops all four lists wins {kept}.",
        "awards_for_substitutes": f"A substitute’s 279 {fate(rules.awards_for_substitutes)}.",
        "awards_for_moved_matches": f"A pre-bowled 279 {fate(rules.awards_for_moved_matches)}.",
        "minimum_games_for_highs": (
            f"A 279 by someone with too few games {fate(not rules.minimum_games_for_highs)}."
        ),
    }


def _achievements(rules: Rules) -> dict[str, str]:
    def honoured(what: str, thresholds: Sequence[int]) -> str:
        return f"{what}: {listed([str(pins) for pins in sorted(thresholds)]) or 'none'}."

    over = rules.honour_over_average
    return {
        "achievements": (
            f"Three games of 171 in a row are {'a triplicate' if rules.achievements else 'not mentioned'}."
        ),
        "rare_achievements": f"Where one game in {RARE_ONE_IN} reaches 240, a 210 is "
        + ("left out." if rules.rare_achievements else "listed if it reaches a figure below."),
        "honour_games": honoured("Games are listed from", rules.honour_games),
        "honour_series": honoured(f"In {counted(rules.games_per_night, 'game')}", series_thresholds(rules)),
        "honour_over_average": f"Averaging {_AVERAGE}, it takes {_AVERAGE + over}."
        if over
        else "None is listed.",
    }
