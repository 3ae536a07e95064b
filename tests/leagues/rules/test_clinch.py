"""Marks, held against every way in which a small season can end."""

from collections import Counter
from decimal import Decimal
from itertools import product
from random import Random

from leagues.rules.playoffs.plan import Plan
from leagues.rules.playoffs.qualifying import qualifiers
from leagues.rules.season.clinch import CLINCHED, OPEN, OUT, Outlook
from leagues.rules.season.races import year_of
from leagues.rules.season.replay import replay
from leagues.rules.season.schedule import position_round, round_robin
from leagues.rules.season.standings import team_divisions
from leagues.rules.terms import Terms
from leagues.standings.rules.explain_races import explain_races, next_match_settles
from tests.leagues.rules.build import match, night, season, side, singles, with_change, with_terms

SEASONS = 60
MOST_OPEN = 3
SCORES = [(300, 0), (0, 300), (150, 150), (300, 299), (299, 300)]
CHANGES = [
    ("game_points", 3),
    ("pins_per_point", 100),
    ("handicap_percent", 50),
    ("rank_by", "percent"),
    ("rank_by", "points"),
    ("tie_breaks", ["matches_won", "scratch_pins"]),
]


def small_season(chance):
    """Singles, with a few matches still to bowl. Any of them may be postponed, and a later one pre-bowled."""
    teams = range(1, chance.randint(3, 4) + 1)
    rules = {
        "handicap_percent": chance.choice([0, 100]),
        "entering_average_games": 1,
        "series_points": chance.choice([0, 1]),
        "pinfall_points": chance.choice([[], [], [1, 0.5]]),
        "pins_per_point": chance.choice([None, None, 200]),
        "rank_by": chance.choice(["points", "percent"]),
        "tie_breaks": chance.choice([[], ["scratch_pins"], ["games_won", "handicap_pins"], ["matches_won"]]),
    }
    rules["bye_opponent"] = chance.choice(["none", "drawn"])
    rules["forfeit_pins"] = chance.choice(["none", "averages"])
    rules["unopposed_margin_unit"] = chance.choice(["pins", "percent"])
    rounds = round_robin(teams, chance.randint(3, 5))
    places = [(week, at) for week, fixtures in enumerate(rounds) for at in range(len(fixtures))]
    is_position_round = chance.random() < 0.3
    left = places[-2:] if is_position_round else chance.sample(places[-3:], chance.randint(0, 2))
    left += chance.sample(places, chance.randint(0, MOST_OPEN - len(left)))
    weeks = [
        [
            match(*map(side, fixture.teams), postponed=chance.random() < 0.7)
            if (week, at) in left
            else singles(
                *((team, chance.choice([140, 150, 160]) + 10 * team) for team in fixture.teams),
                date=night(week) if week == len(rounds) - 1 and chance.random() < 0.4 else None,
            )
            for at, fixture in enumerate(fixtures)
        ]
        for week, fixtures in enumerate(rounds)
    ]
    facts = season(
        dict.fromkeys(teams, 150),
        *weeks[:-1],
        [] if is_position_round else weeks[-1],
        teams=len(teams),
        **rules,
    )
    split, divided = chance.random() < 0.4, chance.random() < 0.4
    winners_of = chance.choice(["nothing", *["segments"] * split, *["divisions"] * divided])
    if chance.random() < 0.5:
        name, value = chance.choice(CHANGES)
        facts = with_change(facts, chance.randint(2, len(rounds)), **{name: value})
    return facts._replace(
        teams=[team._replace(division="AB"[team.id % 2] * divided) for team in facts.teams],
        registrations=[each._replace(team=each.player) for each in facts.registrations],
        weeks=[
            week._replace(
                segment=1 + (split and week.number > 2),
                terms=Terms(points_factor=Decimal(chance.choice([1, 1, 1, 2, 0]))),
            )
            for week in facts.weeks
        ],
        playoffs=Plan("roll-off", chance.randint(2, 3), winners_of) if chance.random() < 0.6 else None,
    )


def endings_of(unbowled, date):
    teams = [each.team.id for each in unbowled.sides]
    forfeit = match(*(side(team, forfeit=True) for team in teams), date=date)
    return [forfeit, *(singles(*zip(teams, scores, strict=False), date=date) for scores in SCORES)]


def endings(facts, last_week):
    """Every season that these facts can become. A postponed match is made up later, or never."""
    at = next(
        (
            at
            for at, week in enumerate(facts.weeks)
            if not (week.matches and all(m.games or m.sides[0].forfeit or m.closed for m in week.matches))
        ),
        None,
    )
    if at is None:
        yield replay(facts)
        return
    week, matches = facts.weeks[at], facts.weeks[at].matches
    if not matches:
        divisions = team_divisions(replay(facts).standings(week.number - 1, segment=True)).values()
        fixtures = position_round(*([line.team.id for line in lines] for lines in divisions))
        matches = [match(*map(side, fixture.teams)) for fixture in fixtures]
    is_behind = week.number < last_week
    choices = [
        [each]
        if each.games
        else endings_of(each, night(last_week) if is_behind and each.postponed else None)
        + [each._replace(closed=True)] * is_behind
        for each in matches
    ]
    for chosen in product(*choices):
        weeks = [*facts.weeks[:at], week._replace(matches=chosen), *facts.weeks[at + 1 :]]
        yield from endings(facts._replace(weeks=weeks), last_week)


def fate(ended, race, team):
    """What became of a team, in a race or with None in the playoffs. A tie is neither in nor out."""
    ended.last_week = max(ended.weeks)
    if race is None:
        return CLINCHED if team in [each.team.id for each in qualifiers(ended, ended.facts.playoffs)] else OUT
    leaders = [line.team.id for line in race.leaders(ended)]
    return OUT if team not in leaders else OPEN if leaders[1:] else CLINCHED


def won_in(ended, week, team):
    """None if its match was never made up."""
    sides = (each for one in ended.weeks[week].matches if one.finished for each in one.sides)
    return next((each.points.won for each in sides if each.team.id == team), None)


def test_no_mark_or_need_is_ever_wrong():
    seen = Counter()
    for seed in range(SEASONS):
        facts = small_season(Random(seed))
        outlook = Outlook(replay(facts))
        ends = list(endings(facts, outlook.season.last_week))
        for race in [*outlook.races, *[None] * bool(facts.playoffs)]:
            for team in race.teams if race else outlook.season.teams:
                state = outlook.state(race, team)
                fates = [fate(ended, race, team) for ended in ends]
                assert state == OPEN or set(fates) == {state}, (seed, race, team)
                seen[state] += 1
                seen["provable"] += len(set(fates)) == 1 and OPEN not in fates
                if state == OPEN and (needs := next_match_settles(outlook, race, team)):
                    seen["needs"] += needs.to_clinch is not None or bool(needs.to_stay)
                    for ended, became in zip(ends, fates, strict=True):
                        if (won := won_in(ended, needs.week.number, team)) is None:
                            continue
                        assert needs.to_clinch is None or won < needs.to_clinch or became == CLINCHED, seed
                        assert won >= needs.to_stay or became == OUT, seed
    # It is not right merely by saying nothing.
    assert min(seen[CLINCHED], seen[OUT], seen["needs"]) > 20
    assert seen[CLINCHED] + seen[OUT] > 0.7 * seen["provable"]


def two_teams(*weeks, **rules):
    return season({1: 150, 2: 150}, *weeks, handicap_percent=0, **rules)


def labels(facts):
    return {
        team: [mark.label for mark in marks]
        for team, marks in Outlook(replay(facts)).marks(segment=False).items()
    }


def win():
    return [singles((1, 200), (2, 100))]


def to_come():
    return [match(side(1), side(2))]


def test_a_lead_of_more_than_is_left_clinches():
    facts = two_teams(win(), win(), to_come())
    assert labels(facts) == {1: ["Clinched first"], 2: ["Cannot win"]}
    [(heading, words)] = explain_races(Outlook(replay(facts)), 1)
    assert (heading, words) == (
        "First place",
        "Clinched. It will finish with at least 4 points, and Team 2 can reach at most 2 points. "
        "Still to bowl for: 2 points in week 3.",
    )


def test_whatever_could_close_the_gap_keeps_it_open():
    assert labels(with_terms(two_teams(win(), win(), to_come()), 3, points_factor=Decimal(2))) == {}
    assert labels(two_teams(to_come(), win(), win(), to_come())) == {}
    assert labels(two_teams(win(), win(), [], [])) == {}
    assert labels(two_teams(win(), win(), to_come(), pins_per_point=50)) == {}


def test_a_change_of_rules_that_is_still_to_come_keeps_it_open():
    facts = two_teams(win(), win(), to_come())
    assert labels(with_change(facts, 3, game_points=3)) == {}
    assert labels(with_change(facts, 3, tie_breaks=[])) == labels(facts)
    reranked = with_change(facts, 3, rank_by="percent")
    [(_, words)] = explain_races(Outlook(replay(reranked)), 1)
    assert (labels(reranked), "ranked another way from week 3" in words) == ({}, True)


def test_a_closed_bye_is_still_open_while_the_drawn_team_may_bowl():
    week = [singles((1, 200), closed=True), match(side(2), side(3), postponed=True)]
    result = replay(season(dict.fromkeys((1, 2, 3), 150), week, teams=3, bye_opponent="drawn"))
    assert Outlook(result).reaches(year_of(result))[1].points_left == 2


def test_a_contender_is_told_what_it_needs():
    outlook = Outlook(replay(two_teams(win(), win(), to_come(), to_come())))
    [(_, leader)], [(_, chaser)] = (explain_races(outlook, team) for team in (1, 2))
    assert leader.endswith("Winning ½ of 2 points in week 3 clinches it.")
    assert chaser.endswith("It must win at least 2 points in week 3 to stay in it.")
