"""Small, unruly seasons in which every setting and status turns up."""

from datetime import timedelta
from decimal import Decimal
from random import Random

from hypothesis import strategies as st

from leagues.demo.generated.simulator import bowl_game
from leagues.exchange.season_file.contents import SeasonFile
from leagues.rules.facts import Override, SeasonFacts, WeekFacts
from leagues.rules.rulebook import FIXED_SETTINGS, Rulebook
from leagues.rules.season.schedule import round_robin
from leagues.rules.setting_kinds import Choice
from leagues.rules.settings import HIGHS, SETTINGS, Rules
from leagues.rules.terms import FORMATS, Playoff, Terms
from tests.leagues.rules.build import match, night, registered, side, team


def random_bylaws(chance, size, choices):
    """Each is left at its default half of the time. None contradicts `choices`."""
    bylaws = {
        "average_floor": 145,
        "drop_limit": chance.choice([0, 10]),
        "absent_score": 135,
        "absent_true_average": True,
        "vacancy_average_games": chance.randint(1, 4),
        "legal_regulars": chance.randint(1, size),
        "pinfall_points": chance.choice([[1], [2.5, 2, 0.01]]),
        "pins_per_point": chance.choice([100, 333]),
        "division_rules": {"Seniors": {"average_floor": 155}},
        "one_award_each": chance.sample(list(HIGHS), chance.randint(2, 4)),
        "awards_for_substitutes": False,
        "awards_for_moved_matches": False,
        "minimum_games_for_highs": True,
        "honour_games": [150, 170],
    }
    if choices["handicap_mode"] == "individual":
        bylaws["vacancy_handicap"] = chance.choice([0, 25]) if choices["handicap_percent"] else 0
        bylaws["division_rules"]["Juniors"] = {
            "handicap_percent": "87 1/2",
            "handicap_basis": 200,
            "handicap_max": 45,
        }
    return {name: value for name, value in bylaws.items() if chance.random() < 0.5}


def random_rules(chance, size=None):
    size = size or chance.randint(1, 4)
    choices = {
        name: chance.choice(list(each.kind.labels))
        for name, each in SETTINGS.items()
        if isinstance(each.kind, Choice)
    } | {"handicap_percent": chance.choice([0, 70, 100, "66 2/3"])}
    return Rules(
        team_size=size,
        legal_lineup=chance.randint(1, size),
        games_per_night=chance.randint(1, 3),
        handicap_basis=chance.choice([150, 220]),
        handicap_max=chance.choice([None, 30]),
        handicap_negative=chance.random() < 0.5,
        entering_average_games=chance.randint(1, 5),
        new_bowler_games=chance.randint(0, 4),
        game_points=chance.choice([0, 1, 2.5]),
        individual_game_points=chance.choice([0, 0.5]),
        individual_series_points=chance.choice([0, 0.25, 1]),
        tie_breaks=chance.sample(list(SETTINGS["tie_breaks"].kind.labels), chance.randint(0, 3)),
        **choices,
        **random_bylaws(chance, size, choices),
    )


def random_changes(chance, rules):
    """Up to two, each of which changes most of the settings that can change."""
    rulebook = Rulebook(rules)
    for week in sorted(chance.sample(range(2, 6), chance.choice([0, 1, 2]))):
        settings = random_rules(chance, rules.team_size).to_dict()
        rulebook = rulebook.with_settings(
            {k: v for k, v in settings.items() if k not in FIXED_SETTINGS}, week
        )
    return rulebook.changes


def random_terms(chance):
    terms = {
        "points_factor": Decimal(chance.choice(["0", "2", "1.25"])),
        "in_averages": False,
        "games": chance.randint(1, 4),
        "scoring": "no-tap-9",
    }
    return Terms(**{name: value for name, value in terms.items() if chance.random() < 0.2})


def random_cell(chance, spare_player):
    late = {"status": "partial", "first_frame": chance.randint(2, 10), "total": chance.randint(0, 30)}
    substitute = {"player": spare_player, "total": 150, "substitute": True}
    # Round totals make ties likely.
    return chance.choices(
        [10 * chance.randint(13, 17), "a", "v", None, late, substitute], [40, 5, 2, 1, 2, 2]
    )[0]


def random_side(chance, rules, number):
    if chance.random() < 0.15:
        return side(number, forfeit=chance.random() < 0.7)
    players = [10 * number + position for position in range(rules.team_size)]
    lineup = [
        (player, *(random_cell(chance, player + 5) for _ in range(rules.games_per_night)))
        for player in players
    ]
    extra = chance.choices(
        [
            {},
            {"forfeit": True},
            {"points_override": Decimal("0.5"), "points_reason": "Protest"},
            {"handicap_overrides": {players[0]: Override(-3, "Rerated")}},
        ],
        [20, 1, 1, 1],
    )[0]
    if chance.random() < 0.15:
        status = chance.choice(["extra", "pacer"])
        games = chance.sample(range(1, rules.games_per_night + 1), chance.randint(1, rules.games_per_night))
        beside = side(
            number, (10 * number + 9, *[{"total": 120, "status": status, "substitute": True}] * 4)
        ).games
        extra |= {"extras": [game._replace(position=9) for game in beside if game.number in games]}
    return side(number, *lineup, **extra)


def random_week(chance, rules, number, fixtures, terms):
    matches = [
        match(
            *(random_side(chance, rules.on(terms), each) for each in fixture.teams),
            date=night(number) + timedelta(chance.choice([-3, 2, 7, 30])) if chance.random() < 0.2 else None,
        )
        for fixture in fixtures
    ]
    return WeekFacts(
        number, number, night(number), matches, segment=1 + (number - bool(terms.playoff)) // 3, terms=terms
    )


def random_season(seed):
    chance = Random(seed)
    rules, numbers = random_rules(chance), range(1, chance.randint(2, 5) + 1)
    averages = {player: chance.choice([None, 130, 160, 230]) for player in range(10, 10 * numbers.stop)}
    bowlers = [
        bowler._replace(team=player // 10, position=player % 10)
        if player % 10 < 5
        else bowler._replace(carried_pins=150, carried_games=1)
        for player, bowler in registered(averages).items()
    ]
    bowlers = [bowler._replace(division=chance.choice(["", "", "Seniors", "juniors"])) for bowler in bowlers]
    rounds = round_robin(numbers, chance.randint(1, 4))
    weeks = [
        random_week(chance, rules, number, each, random_terms(chance))
        for number, each in enumerate(rounds, 1)
    ]
    if chance.random() < 0.4:
        terms = Terms(playoff=Playoff("Final", chance.choice(list(FORMATS))))
        weeks.append(random_week(chance, rules, len(weeks) + 1, round_robin(numbers[:4], 1)[0], terms))
    divisions = chance.choice([[""], ["East", "West"], ["East", "West", ""]])
    teams = [team(number)._replace(division=chance.choice(divisions)) for number in numbers]
    return SeasonFacts(rules, teams, bowlers, weeks, rule_changes=random_changes(chance, rules))


def random_file(seed):
    """A random season in which some games are bowled ball by ball, finished or not."""
    facts, chance, rolls = random_season(seed), Random(seed), {}
    lineups = [(week, each.games) for week in facts.weeks for one in week.matches for each in one.sides]
    for week, games in lineups:
        scoring = facts.rulebook.in_week(week.number).on(week.terms).scoring
        for index, game in enumerate(games):
            if game.status == "bowled" and chance.random() < 0.2:
                bowled = bowl_game(chance, 170, scoring=scoring, frames=chance.choice([3, 10, 10]))
                rolls[game.id] = bowled.rolls
                games[index] = game._replace(total=bowled.score if bowled.is_finished else None)
    return SeasonFile(league="Random", season="2026", slug="random", facts=facts, rolls=rolls)


seeds = st.integers(0, 10**6)
