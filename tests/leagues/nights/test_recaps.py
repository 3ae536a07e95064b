import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Game, Match, Registration, Roll, Season
from leagues.nights.services.recaps import BowlerChange, review_recap, save_recap
from leagues.setup.services.rosters import NewSubstitute
from tests.factories import PlayerFactory, doubles_season
from tests.leagues.nights.paper import (
    NIGHT,
    boxes_of,
    enter,
    match_of,
    player_named,
    points_of,
    texts_of,
    typing,
)
from tests.writes import preview_of

BALLS = "X 7/ 9- X -8 8/ F6 X X X81"


@pytest.fixture
def match(db):
    return match_of(doubles_season())


def save(match, typed, **options):
    return save_recap(match=match, typed=typed, actor=COMMAND_LINE, **options)


def put_in(match, bowler, *, position=1, games=(1, 2, 3)):
    return BowlerChange(match.sides.first().pk, position, games, bowler)


def names(match):
    return [box.game.player and box.game.player.name for box in boxes_of(match).values()][:6]


def agreeing(match, typed):
    return {place: one._replace(replacing=boxes_of(match)[place].mark) for place, one in typed.items()}


def test_a_night_is_stored_and_scored(match):
    enter(match)
    assert texts_of(match) == NIGHT
    assert points_of(match) == [3, 1]


def test_saving_nothing_stores_no_lineup(match):
    assert enter(match, []) is None
    assert not Game.objects.exists()


def test_an_impossible_score_holds_back_only_its_own_box(match):
    enter(match, ["150", "301", "a"])
    assert texts_of(match)[:3] == ["150", "", "a"]


def test_two_editors_keep_each_others_boxes(match):
    mine = typing(match, {0: "150"})
    enter(match, {1: "160"})
    save(match, mine)
    assert texts_of(match)[:2] == ["150", "160"]


def test_a_box_that_someone_else_saved_is_replaced_only_by_agreement(match):
    mine = typing(match, {0: "150"})
    enter(match, {0: "151"})
    assert save(match, mine) is None
    [question] = filter(None, (box.question for box in review_recap(match, mine).values()))
    assert "Ann, 151" in question

    agreed = agreeing(match, mine)
    enter(match, {0: "152"})
    assert save(match, agreed) is None
    save(match, agreeing(match, mine))
    assert texts_of(match)[0] == "150"


def test_both_typing_the_same_score_is_no_conflict(match):
    mine = typing(match, {0: "150"})
    enter(match, {0: "150"})
    assert not any(box.is_unsaved for box in review_recap(match, mine).values())


@pytest.mark.parametrize("text", ["190", "a", ""])
def test_balls_are_replaced_only_by_agreement(match, text):
    enter(match, [BALLS])
    assert enter(match, [text]) is None
    assert Roll.objects.count() == 17
    save(match, agreeing(match, typing(match, [text])))
    assert (texts_of(match)[0], Roll.objects.count()) == (text, 0)


def test_a_closed_match_needs_a_reason_and_is_corrected_whole(match):
    Match.objects.update(is_closed=True)
    assert preview_of(lambda actor: enter(match, actor=actor)).needs_reason
    with pytest.raises(Refused, match="marked"):
        enter(match, ["150", "301"], reason="Late recap")
    assert not Game.objects.exists()


def test_an_archived_season_is_read_only(match):
    Season.objects.update(is_archived=True)
    with pytest.raises(Refused, match="archived"):
        enter(match)


def test_a_new_substitute_takes_over_from_game_two(match):
    enter(match, {1: "a", 2: "a"})
    enter(match, {0: "150", 1: "133"}, bowler_change=put_in(match, NewSubstitute("Sam", 140), games=(2, 3)))
    assert names(match)[:3] == ["Ann", "Sam", "Sam"]
    assert texts_of(match)[:3] == ["150", "133", ""]
    assert Game.objects.filter(is_substitute=True).count() == 2
    assert Registration.objects.get(player__name="Sam").entering_average == 140


def test_a_vacancy_is_filled_and_scored_in_one_save(match):
    Registration.objects.filter(player__name="Ben").update(team=None)
    enter(match, {3: "170"}, bowler_change=put_in(match, player_named("Ben").pk, position=2, games=(1,)))
    assert texts_of(match)[3:6] == ["170", "v", "v"]


def test_teammates_trade_places_and_scores_stay(match):
    enter(match, ["150", "a"], bowler_change=put_in(match, player_named("Ben").pk))
    assert names(match) == ["Ben"] * 3 + ["Ann"] * 3
    assert texts_of(match)[:2] == ["150", "a"]


def test_moving_into_a_vacancy_leaves_one(match):
    Registration.objects.filter(player__name="Ben").update(team=None)
    enter(match, [], bowler_change=put_in(match, player_named("Ann").pk, position=2))
    assert texts_of(match)[:6] == ["v"] * 3 + [""] * 3


@pytest.mark.parametrize(
    ("bowler", "position", "fault"),
    [
        (lambda: player_named("Cat").pk, 1, "other team"),
        (lambda: PlayerFactory().pk, 1, "not in this season"),
        (lambda: NewSubstitute("ben"), 1, "already in this season"),
        (lambda: NewSubstitute("Sam"), 3, "not in this match"),
    ],
)
def test_an_impossible_change_of_bowler_stores_nothing(match, bowler, position, fault):
    with pytest.raises(Refused, match=fault):
        enter(match, bowler_change=put_in(match, bowler(), position=position))
    assert (Game.objects.count(), Registration.objects.count()) == (0, 4)


def test_a_score_saved_meanwhile_is_not_handed_to_a_substitute_unseen(match):
    mine = typing(match, {})
    enter(match, ["150"])
    with pytest.raises(Refused, match=r"Game 1 has changed .* Command line has just saved"):
        save(match, mine, bowler_change=put_in(match, NewSubstitute("Sam")))
