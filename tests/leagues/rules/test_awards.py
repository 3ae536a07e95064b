from leagues.rules.season.achievements import Bests, achievements
from leagues.rules.season.awards import award_lists
from leagues.rules.season.replay import replay
from tests.leagues.rules.build import match, night, replayed, season, side, with_terms

FIVE = dict.fromkeys(range(1, 6), 150)


def week(*rows, **facts):
    """Each row is a bowler's games. They bowl for the team with their own number."""
    sides = [side(number, (number, *games)) for number, games in enumerate(rows, 1)]
    return [match(*sides[at : at + 2], **facts) for at in range(0, len(sides), 2)]


def lists(result, minimum_games=0):
    return {each.key: each for each in award_lists(result, minimum_games)}


def names(entries):
    return [(entry.holder, entry.value) for entry in entries]


NIGHT = [(250, 240), (245, 100), (200, 200), (190, 190), (100, 100)]


def test_with_one_award_each_the_next_moves_up():
    order = ["high_series", "high_game"]
    found = lists(replayed(FIVE, week(*NIGHT), teams=5, games_per_night=2, one_award_each=order))
    assert names(found["high_series"].winners) == [(1, 490), (3, 400), (5, 200)]
    assert names(found["high_game"].winners) == [(2, 245), (4, 190)]
    assert found["high_game"].left_off[0].reason == "is 1st for scratch series"
    assert names(found["high_handicap_game"].winners)[0] == (1, 313)


def test_those_level_share_a_place():
    [*winners] = lists(replayed(FIVE, week([200], [200], [190], [190], [180]), teams=5))["high_game"].winners
    assert [(entry.holder, entry.place) for entry in winners] == [(1, 1), (2, 1), (3, 3), (4, 3)]


def test_a_score_that_is_left_off_says_why_and_the_next_best_stands_in():
    weeks = (
        week([{"total": 280, "substitute": True}], [150]),
        week([140], [270], date=night(2).replace(day=1)),
        week([290], [100]),
    )
    facts = season(FIVE, *weeks, awards_for_substitutes=False, awards_for_moved_matches=False)
    result = replay(with_terms(facts, 3, in_averages=False))
    high_game = lists(result)["high_game"]
    assert names(high_game.winners) == [(2, 150)]
    assert [(entry.value, entry.reason) for entry in high_game.left_off] == [
        (290, "week 3 counts for no award"),
        (270, "week 2 was pre-bowled or made up"),
    ]
    assert (
        lists(replay(facts._replace(weeks=facts.weeks[:1])))["high_game"].left_off[0].reason
        == "substitutes win no awards"
    )


def test_the_minimum_games_can_apply_to_every_list():
    for applies, winners in ((False, [(1, 200), (2, 150)]), (True, [])):
        found = lists(replayed(FIVE, week([200], [150]), minimum_games_for_highs=applies), minimum_games=2)
        assert names(found["high_game"].winners) == winners
        assert found["high_average"].left_off[0].reason == "has 1 game of the 2 needed"


def earned(*nights, earlier=Bests(), **rules):  # noqa: B008
    result = replayed(FIVE, *(week(games) for games in nights), games_per_night=3, **rules)
    return [(each.title, each.figure) for each in achievements(result.rules, result.nights[1], earlier)]


def test_each_score_gets_its_grandest_title():
    assert earned((300, 201, 199), honour_over_average=0) == [
        ("Perfect game", 300),
        ("700 series", 700),
        ("200 game", 201),
    ]


def test_thresholds_are_the_leagues():
    assert earned((175, 175, 175), honour_games=[], honour_series=[525], honour_over_average=26) == [
        ("525 series", 525),
        ("Triplicate", 175),
    ]
    assert earned((175, 100, 100), honour_over_average=25) == [("25 over average", 175)]
    assert earned((300, 300, 300), achievements=False) == []


def test_a_personal_best_needs_some_games_and_beats_past_seasons():
    nights = (150, 151, 152), (150, 151, 153), (150, 151, 154), (150, 151, 160)
    assert earned(*nights) == [("Personal best game", 160), ("Personal best series", 461)]
    assert earned(*nights, earlier=Bests(90, 159, 461, 3)) == [("Personal best game", 160)]
