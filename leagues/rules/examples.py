"""A worked figure for each setting, from the same functions that score a match."""

from itertools import cycle

from leagues.rules.averages import Pinfall, absent_score, difference_handicap, handicap_for, in_force
from leagues.rules.contests import team_target
from leagues.rules.explain import explain_handicap_sum
from leagues.rules.facts import RegistrationFacts
from leagues.rules.points import format_points
from leagues.rules.results import TeamGame
from leagues.rules.settings import Rules
from scoring import BowlingGame, Roll
from scoring.variants import VARIANTS

_AVERAGE = 163


def worked_examples(rules: Rules) -> dict[str, str]:
    """A worked figure for each setting, by its name. The tie-breaks have none."""
    return _night(rules) | _handicap(rules) | _averages(rules) | _missing(rules) | _points(rules)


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
    return {
        "entering_average_games": (
            f"Entering at 150, then averaging {_AVERAGE} over 6 games: {returning.average} is used next."
        ),
        "new_bowler_games": f"A first night of 140, 150 and 160 is handicapped on {new.basis}.",
    }


def _missing(rules: Rules) -> dict[str, str]:
    lineup = TeamGame(1, (), 0, 0, _AVERAGE * rules.team_size, final=True, forfeited=False)
    handicap = "" if rules.team_difference else f", plus {handicap_for(rules, rules.vacancy_score)} handicap"
    return {
        "absent_penalty": f"Absent with an average of {_AVERAGE} scores {absent_score(rules, _AVERAGE)}.",
        "vacancy_score": f"A vacancy scores {rules.vacancy_score}{handicap}.",
        "legal_lineup": f"At least {rules.legal_lineup} of the {rules.team_size} must bowl.",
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
