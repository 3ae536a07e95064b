"""Runs of human slips, each of which once put a ball on the wrong bowler or in the wrong game."""

import pytest

from leagues.models import Game, Match, Registration
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.lanes.test_bowlers import change
from tests.leagues.nights.paper import enter, player_named
from tests.sheets import SheetClient, message
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
NINETIES = "9-" * 20


@pytest.fixture
def home():
    season = doubles_season()
    RegistrationFactory(season=season, player__name="Eve", entering_average=120)
    return SheetClient.captain(Match.objects.get(week__season=season))


def lineup(sheet, game="", **fields):
    page = Tab(sheet.client, f"{sheet.url('sheet_lineup', 1)}?game={game}")
    return page.submit(
        **{name: player_named(who).pk if "who" in name else who for name, who in fields.items()}
    )


def lineups(sheet):
    games = Game.objects.filter(side=sheet.state.id).order_by("position")
    return [
        " ".join(f"{game.player}{'(a)' * (game.status == 'absent')}" for game in games.filter(number=number))
        for number in (1, 2, 3)
    ]


def test_a_correction_that_ends_a_frame_after_an_undo_passes_the_turn_on():
    sheet = SheetClient.start("Ann", "Bob").bowl(["7", "2", "undo"])
    sheet.correct(1, "7", "8/")
    assert sheet.bowl("x").notations() == {"Ann": "8/", "Bob": "X"}


def test_undo_goes_back_through_balls_bowled_out_of_turn_and_says_what_it_took():
    sheet = SheetClient.start("Ann", "Bob").bowl(["7", "turn:2", "x", "2", "undo", "undo"])
    assert sheet.notations() == {"Ann": "7", "Bob": ""}
    assert "Took back Bob’s strike in frame 1." in sheet.text()
    assert "Took back the choice of Bob to bowl next. Ann, frame 1, ball 2" in sheet.bowl(["undo"]).text()
    assert "Took back" not in sheet.bowl("2").text()


def test_undo_takes_back_a_correction_and_then_the_balls_in_their_order():
    sheet = SheetClient.start("Ann", "Bob").bowl(["7", "turn:2", "x", "2"])
    sheet.correct(1, "72", "X")
    assert "Took back the correction of Ann’s frame 1 in game 1." in sheet.bowl(["undo"]).text()
    assert sheet.bowl(["undo"]).notations() == {"Ann": "7", "Bob": "X"}


def test_an_undo_does_not_take_back_a_correction_that_its_sender_has_not_seen():
    sheet = SheetClient.start("Ann").bowl("xx")
    sheet.correct(1, "X", "72")
    assert "Nothing was undone" in message(sheet.send("undo", change=0))
    assert sheet.notations() == {"Ann": "72 X"}


def test_undo_takes_back_a_lineup_with_its_new_substitute(home):
    home.bowl("x")
    Tab(home.client, home.url("sheet_lineup", 1)).submit(who_2="new", new_name="Flo")
    assert home.bowl(["undo"]).notations() == {"Ann": "X", "Ben": ""}
    assert not Registration.objects.filter(player__name="Flo").exists()


def test_undo_leaves_a_lineup_that_has_since_been_given_a_score_and_goes_on(home):
    home.bowl("x")
    lineup(home, who_2="Eve")
    enter(Match.objects.get(), {3: "150"})
    assert "Could not take back the change of lineup" in home.bowl(["undo"]).text()
    assert (home.bowl(["undo"]).notations(), home.game(2).total) == ({"Ann": "", "Eve": ""}, 150)


def test_a_substitute_put_in_after_a_game_bowls_the_next(home):
    lineup(home.bowl(NINETIES), who_1="Eve")
    assert lineups(home) == ["Ann Ben", "Eve Ben", "Eve Ben"]


def test_a_finished_game_changes_hands_only_after_a_yes(home):
    asked = lineup(home.bowl(NINETIES), 1, who_1="Eve")
    assert ("would become Eve’s" in asked.text, lineups(home)[0]) == (True, "Ann Ben")
    asked.submit()
    assert lineups(home)[0] == "Eve Ben"


@pytest.mark.parametrize(
    ("fields", "after"),
    [
        ({"how_2": "absent"}, ["Ann Ben(a)", "Eve Ben(a)"]),
        ({"who_1": "Ben", "who_2": "Ann"}, ["Ben Ann", "Ben Eve"]),
    ],
)
def test_a_later_games_substitute_stays_when_an_earlier_lineup_is_carried_on(home, fields, after):
    lineup(home, 3, who_1="Eve")
    lineup(home, 2, **fields)
    assert lineups(home)[1:] == after


@pytest.mark.parametrize("fields", [{"how_1": "absent"}, {"who_2": "Eve"}, {}])
def test_a_later_games_substitute_who_cannot_stay_is_asked_about(home, fields):
    lineup(home, 3, who_1="Eve")
    assert (
        "Game 3 has a lineup of its own, which this would replace: Eve, Ben."
        in lineup(home, 2, **fields).text
    )
    assert lineups(home)[1:] == ["Ann Ben", "Eve Ben"]


def test_an_absence_follows_its_bowler(home):
    lineup(home, how_1="absent")
    lineup(home, who_1="Ben", who_2="Ann")
    assert lineups(home) == ["Ben Ann(a)"] * 3
    lineup(home, who_2="Eve")
    assert lineups(home) == ["Ben Eve"] * 3


def test_an_earlier_game_left_unfinished_can_be_scored_and_next_game_comes_back(home):
    home.bowl([*"9-" * 19, "game:2", *NINETIES, "next", "x"])
    assert "Score game 1" in home.text(game=1)
    home.bowl(["game:1", "9", "/", "x", "next"])
    assert (home.game(2, 1).total, home.state.game_number, home.state.up.name) == (101, 3, "Ben")


def test_a_ball_for_one_game_does_not_go_into_another(home):
    assert "entered for game 2, but this is game 1" in message(home.send("x", game=2))
    assert home.send("x", game=1).status_code == 200


def test_pins_needed_may_change_while_a_handicap_is_provisional(home):
    assert "Needs 19 to take the lead" in home.text()
    assert "may change" not in home.text()
    Tab(home.client, home.url("sheet_lineup", 1)).submit(who_2="new", new_name="Flo")
    assert "Needs 64 to take the lead, but a new bowler’s average may change that" in home.text()


def test_a_friend_sits_out_one_game_and_is_in_the_next():
    sheet = SheetClient.start("Ann", "Ben")
    change(sheet, "sit-out", 1)
    assert "Ben wins with 300" in sheet.bowl("x" * 12).text()
    assert "Sitting out" in sheet.text()
    assert sheet.bowl(["next", "x"]).notations() == {"Ann": "X", "Ben": ""}
    assert "has begun this game" in change(sheet, "sit-out", 1).text


def test_a_friend_who_left_in_one_game_comes_back_for_a_later_one_and_can_finish_theirs():
    sheet = SheetClient.start("Ann", "Ben").bowl("x")
    change(sheet, "leave", 1)
    sheet.bowl([*"x" * 12, "next"])
    change(sheet, "return", 1)
    assert sheet.bowl("7").notations() == {"Ann": "7", "Ben": ""}
    change(sheet.bowl(["game:1"]), "return", 1)
    sheet.bowl([*"x" * 11, "next"])
    assert (sheet.game().total, sheet.state.last_game_number, sheet.state.up.name) == (300, 2, "Ann")


@pytest.mark.parametrize(
    ("keys", "was", "text", "now"),
    [
        (["8", "1"], "81", "S81", "S81"),
        (["left:9,8", "1"], "S81", "81", "81"),
        (["left:1,2", "1"], "81", "S81", "S81"),
        (["left:7,10", "1"], "S81", "8/", "S8/"),
    ],
)
def test_a_correction_marks_a_split_or_takes_the_mark_off(keys, was, text, now):
    sheet = SheetClient.start("Ann").bowl(keys)
    assert sheet.notations() == {"Ann": was}
    sheet.correct(1, was, text)
    assert sheet.notations() == {"Ann": now}
