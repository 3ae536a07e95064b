from leagues.rules.match.live import Needed, if_night_ended, pins_needed, progress_of, provisional_standings
from leagues.rules.season.replay import replay
from scoring import BowlingGame
from tests.leagues.rules.build import duel, match, points, scored, season, side

EVEN = dict.fromkeys(range(1, 5), 150)


def so_far(notation, first_frame=1, **facts):
    rolls = BowlingGame.from_notation(notation).rolls
    return {"progress": progress_of(rolls, "standard", first_frame), "first_frame": first_frame, **facts}


def test_a_game_is_judged_through_the_last_frame_that_both_teams_have_finished():
    result = scored(EVEN, side(1, (1, so_far("5- 5- X X X"), None)), side(2, (2, so_far("6- 6- 9"), None)))
    ended = if_night_ended(result)
    assert points(result) == [(0, 0, 0), (0, 0, 0)]
    assert points(ended) == [(0, 2, 0), (2, 0, 0)]
    assert [each.scratch_pins for each in ended.sides] == [10, 12]


def test_nothing_is_awarded_until_everyone_has_finished_a_frame():
    result = scored(EVEN, side(1, (1, so_far("X"))), side(2, (2, so_far("9"))))
    assert if_night_ended(result) is result


def test_scores_without_frames_count_a_tenth_for_each():
    late = so_far("9-", first_frame=2, status="partial")
    result = scored(EVEN, side(1, (1, "a"), (2, late)), side(2, (3, 200), (4, so_far("1- 1- 1-"))))
    assert [[score.score for score in each.games[0].scores] for each in if_night_ended(result).sides] == [
        [28, 23],
        [40, 2],
    ]


def test_an_unopposed_team_is_held_to_its_target_so_far():
    assert points(if_night_ended(scored(EVEN, side(1, (1, so_far("9/ 9-")))))) == [(2, 0, 0)]
    assert points(if_night_ended(scored(EVEN, side(1, (1, so_far("9- 9-")))))) == [(0, 0, 2)]


def test_provisional_standings_count_settled_games_once():
    week = [match(side(1, (1, 100, so_far("X X X"))), side(2, (2, 101, so_far("1- 1- 1-"))))]
    result = replay(season(EVEN, week, games_per_night=2))
    lines = provisional_standings(result, map(if_night_ended, result.matches.values()))
    assert [(line.team.number, line.won, line.scratch_pins) for line in lines] == [(1, 2, 160), (2, 1, 104)]


def test_a_make_up_from_an_earlier_segment_is_not_in_this_segments_provisional_standings():
    facts = season(EVEN, [duel(so_far("X"), so_far("1-"))], [duel(100, 200)])
    facts.weeks[1] = facts.weeks[1]._replace(segment=2)
    result = replay(facts)
    ended = [if_night_ended(each) for each in result.matches.values()]
    assert [line.won for line in provisional_standings(result, ended, segment=True)] == [2, 0]
    assert [line.won for line in provisional_standings(result, ended)] == [2, 2]


def test_pins_needed_beat_the_other_teams_total_with_handicap():
    result = scored({1: 200, 2: 150}, side(1, (1, so_far("X 7"))), side(2, (2, 100)), handicap_percent=90)
    assert pins_needed(result, result.sides[0]) == Needed(game=1, pins=100 + 63 + 1 - 18 - 24, fixed=True)
    assert pins_needed(result, result.sides[1]) is None


def test_pins_needed_on_a_bye_are_the_target():
    earn, award = (scored(EVEN, side(1, (1, so_far("9-"))), unopposed=rule) for rule in ("earn", "award"))
    assert pins_needed(earn, earn.sides[0]).pins == 131
    assert pins_needed(award, award.sides[0]) is None
