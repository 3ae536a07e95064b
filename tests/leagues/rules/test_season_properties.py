from dataclasses import replace
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from leagues.exchange.standings_export import standings_data
from leagues.rules import explain
from leagues.rules.averages import tally
from leagues.rules.facts import night_of
from leagues.rules.live import if_night_ended
from leagues.rules.match import score_match
from leagues.rules.season import replay
from tests.leagues.rules.random_seasons import random_season, seeds


@given(seeds)
def test_won_lost_and_unearned_are_all_the_points_on_offer(seed):
    result = replay(random_season(seed))
    for match in result.matches.values():
        for side in match.sides:
            assert min(side.points) >= 0
            assert sum(side.points) == result.rules.points_on_offer or not match.finished
        for side in if_night_ended(match).sides:
            assert sum(side.points) <= result.rules.points_on_offer


@given(seeds)
def test_no_point_is_won_by_both_sides(seed):
    for match in replay(random_season(seed)).matches.values():
        if not match.bye:
            for one, other in zip(*(side.contests for side in match.sides), strict=True):
                assert one.won + other.won <= one.points
                if one.how == "head to head":
                    assert (one.total, one.against) == (other.against, other.total)


@given(seeds)
def test_the_order_of_the_facts_changes_no_figure(seed):
    facts = random_season(seed)
    weeks = [
        week._replace(matches=[match._replace(sides=match.sides[::-1]) for match in week.matches[::-1]])
        for week in facts.weeks[::-1]
    ]
    assert standings_data(replay(facts._replace(weeks=weeks, teams=facts.teams[::-1]))) == standings_data(
        replay(facts)
    )


@given(seeds)
def test_later_weeks_change_no_result_of_an_earlier_night(seed):
    facts = random_season(seed)
    whole, shorter = replay(facts), replay(facts._replace(weeks=facts.weeks[:-1]))
    for week in facts.weeks[:-1]:
        for match in week.matches:
            if night_of(week.date, match.date) <= facts.weeks[-1].date:
                assert whole.matches[match.id] == shorter.matches[match.id]


@given(seeds)
def test_one_match_scored_from_sums_agrees_with_the_replay(seed):
    result = replay(random_season(seed))
    nights = [
        (night_of(week.date, match.date), match) for week in result.facts.weeks for match in week.matches
    ]
    for night, match in nights:
        earlier = tally(game for date, other in nights if date < night for game in other.games)
        assert score_match(result.rules, match, result.registrations, earlier) == result.matches[match.id]


@given(seeds)
def test_every_figure_has_an_explanation_that_states_it(seed):
    result = replay(random_season(seed))
    for match in result.matches.values():
        for side in match.sides:
            for contest in side.contests:
                assert contest.outcome in explain.explain_contest(result.rules, contest).replace(
                    "awarded", "won"
                )
            for game in side.games:
                assert "None" not in explain.explain_team_handicap(match, side, game)
                for score in game.scores:
                    held = score.in_force
                    assert str(held.basis) in explain.explain_handicap(
                        result.rules, held, explain.weeks_behind(result, match, held)
                    )
                    assert score.score is None or str(score.score) in explain.explain_score(
                        result.rules, score
                    )


@given(seeds, st.randoms(use_true_random=False))
def test_starting_from_a_previous_replay_changes_no_result(seed, random):
    facts = random_season(seed)
    week = random.choice(facts.weeks)
    edited = random.choice(
        [
            week._replace(matches=week.matches[1:]),
            week._replace(date=week.date + timedelta(days=10)),
            week._replace(matches=[match._replace(sides=match.sides[:1]) for match in week.matches]),
        ]
    )
    entering = [each._replace(entering_average=99) for each in facts.registrations]
    for other in (
        facts._replace(weeks=[edited if each is week else each for each in facts.weeks]),
        facts._replace(registrations=entering),
        facts._replace(rules=replace(facts.rules, vacancy_score=1)),
    ):
        for old, new in ((facts, other), (other, facts)):
            previous, afresh = replay(old), replay(new)
            previous.bowlers()
            resumed = replay(new, previous)
            assert (resumed.matches, resumed.bowlers()) == (afresh.matches, afresh.bowlers())
