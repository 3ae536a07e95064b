from dataclasses import replace
from datetime import timedelta

from hypothesis import assume, given
from hypothesis import strategies as st

from leagues.exchange.standings_export import standings_data
from leagues.rules.averages import NO_GAMES, tally
from leagues.rules.facts import night_of
from leagues.rules.match.byes import against_drawn
from leagues.rules.match.live import if_night_ended
from leagues.rules.match.scoring import score_match
from leagues.rules.playoffs.places import final_places
from leagues.rules.season.awards import award_lists
from leagues.rules.season.clinch import Outlook
from leagues.rules.season.replay import replay
from leagues.rules.wording import explain
from leagues.standings.rules.bylaw_sentences import rules_in_words
from leagues.standings.rules.explain_races import explain_races
from tests.leagues.rules.build import night, with_change
from tests.leagues.rules.random_seasons import random_season, seeds


@given(seeds)
def test_won_lost_and_unearned_are_all_the_points_on_offer(seed):
    result = replay(random_season(seed))
    for match in result.matches.values():
        for side in match.sides:
            assert min(side.points) >= 0
            assert sum(side.points) == match.rules.points_on_offer or not match.finished
        for side in if_night_ended(match).sides:
            assert sum(side.points) <= match.rules.points_on_offer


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
            drawn = whole.matches[match.id].drawn
            rests_on = [match, *(each for each in week.matches if drawn and each.id == drawn.match_id)]
            if all(night_of(week.date, each.date) <= facts.weeks[-1].date for each in rests_on):
                assert whole.matches[match.id] == shorter.matches[match.id]


@given(seeds)
def test_a_change_of_rules_leaves_the_weeks_before_it_alone(seed):
    facts = random_season(seed)
    assume(facts.rule_changes)
    changed, plain = replay(facts), replay(facts._replace(rule_changes=facts.rule_changes[:-1]))
    since = changed.rulebook.last.since
    for week in facts.weeks[: since - 1]:
        # A make-up has the averages of its own date, which a later floor on games may have lifted.
        if any(night_of(week.date, match.date) > night(since) for match in week.matches):
            break
        assert changed.weeks[week.number] == plain.weeks[week.number]
        assert changed.standings(week.number) == plain.standings(week.number)
        assert award_lists(changed, 3, week.number) == award_lists(plain, 3, week.number)


@given(seeds)
def test_one_match_scored_from_sums_agrees_with_the_replay(seed):
    result = replay(random_season(seed))
    nights = [
        (night_of(week.date, match.date), match) for week in result.facts.weeks for match in week.matches
    ]
    for own_night, match in nights:
        scored = result.matches[match.id]
        counted = [
            other
            for date, other in nights
            if date < own_night and result.matches[other.id].rules.terms.in_averages
        ]
        earlier = {}
        for other in counted:
            for player, pins in tally(
                other.games, result.matches[other.id].rules, result.registrations
            ).items():
                earlier[player] = earlier.get(player, NO_GAMES).plus(pins)
        assert (
            against_drawn(score_match(scored.rules, match, result.registrations, earlier), scored.drawn)
            == scored
        )


@given(seeds)
def test_every_figure_has_an_explanation_that_states_it(seed):
    result = replay(random_season(seed))
    for match in result.matches.values():
        for side in match.sides:
            for contest in side.contests:
                assert contest.outcome in explain.explain_contest(match.rules, contest).replace(
                    "awarded", "won"
                )
            for game in side.games:
                assert "None" not in explain.explain_team_handicap(match, side, game)
                for score in game.scores:
                    held = score.in_force
                    assert str(held.basis) in explain.explain_handicap(
                        match.rules, held, explain.weeks_behind(result, match, held)
                    )
                    assert score.score is None or str(score.score) in explain.explain_score(
                        match.rules, score
                    )


def with_a_score_changed(match):
    side = match.sides[0]
    games = [game._replace(total=game.total and game.total // 2) for game in side.games[:1]]
    return match._replace(sides=[side._replace(games=[*games, *side.games[1:]]), *match.sides[1:]])


@given(seeds, st.randoms(use_true_random=False))
def test_starting_from_a_previous_replay_changes_no_result(seed, random):
    facts = random_season(seed)
    week = random.choice(facts.weeks)
    edited = random.choice(
        [
            week._replace(matches=week.matches[1:]),
            week._replace(matches=[*map(with_a_score_changed, week.matches[:1]), *week.matches[1:]]),
            week._replace(matches=[match._replace(date=week.date + timedelta(7)) for match in week.matches]),
            week._replace(date=week.date + timedelta(days=10)),
            week._replace(terms=week.terms._replace(in_averages=not week.terms.in_averages)),
            week._replace(matches=[match._replace(sides=match.sides[:1]) for match in week.matches]),
        ]
    )
    entering = [each._replace(entering_average=99) for each in facts.registrations]
    for other in (
        facts._replace(weeks=[edited if each is week else each for each in facts.weeks]),
        facts._replace(registrations=entering),
        facts._replace(rules=replace(facts.rules, vacancy_score=1)),
        with_change(facts, week.number, vacancy_score=1, average_floor=150),
    ):
        for old, new in ((facts, other), (other, facts)):
            previous, afresh = replay(old), replay(new)
            award_lists(previous, 3)
            resumed = replay(new, previous)
            assert (resumed.matches, resumed.bowlers()) == (afresh.matches, afresh.bowlers())
            assert award_lists(resumed, 3) == award_lists(afresh, 3)


@given(seeds)
def test_the_standings_add_up_to_the_weeks_that_count(seed):
    result = replay(random_season(seed))
    last = max(result.weeks)
    for line in result.standings(last):
        own = [
            (week, side)
            for week in result.regular_weeks
            for match in week.matches
            for side in match.sides
            if side.team.id == line.team.id and week.facts.terms.points_factor
        ]
        assert line.won == sum(side.points.won for _, side in own)
        assert line.contested == sum(sum(side.points) for _, side in own)
        assert line.bonus == sum(week.bonus(side).points for week, side in own)
        assert line.handicap_pins == sum(
            side.handicap_pins + side.credit.scratch + side.credit.handicap for _, side in own
        )


@given(seeds)
def test_pinfall_points_are_shared_out_to_the_cent(seed):
    for week in replay(random_season(seed)).weeks.values():
        teams, factor = len(week.bonuses), week.facts.terms.points_factor
        on_offer = sum(week.rules.pinfall_points[:teams]) * factor
        assert 0 <= on_offer - sum(each.for_rank for each in week.bonuses.values()) <= teams * factor / 100


@given(seeds)
def test_final_places_are_places(seed):
    result = replay(random_season(seed))
    places = list(final_places(result, max(result.weeks)).values())
    assert len(places) == len(result.teams)
    assert all(place in (at, ([0, *places])[at - 1]) for at, place in enumerate(places, 1))
    if not result.playoff_weeks:
        assert final_places(result) == {line.team.id: line.place for line in result.standings()}


@given(seeds)
def test_any_season_can_be_put_in_words_and_awarded(seed):
    result = replay(random_season(seed))
    words = [sentence for sentences in rules_in_words(result, 3).values() for sentence in sentences]
    words += [text for team in result.teams for _, text in explain_races(Outlook(result), team)]
    assert not [text for text in words if "None" in text or "Decimal" in text or not text.endswith(".")]
    shared = [each for each in award_lists(result, 3) if each.key in result.rules.one_award_each]
    holders = [(each.of_teams, entry.holder) for each in shared for entry in each.winners]
    assert len(holders) == len(set(holders))
