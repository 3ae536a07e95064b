"""A row for each frame, and the pins left beside the balls."""

import pytest

from scoring import BowlingGame
from tests.leagues.exchange.spreadsheets.samples import (
    BOXES,
    FRAMES,
    NOTATION,
    RUN,
    TOTAL,
    ball_headings,
    faults,
    games,
    read,
)

GAME = BowlingGame.from_notation(NOTATION)
BALLS = [[roll.pins for roll in frame.rolls] for frame in GAME.frames]
RUNNING = [20, 39, 48, 75, 95, 113, 122, 142, 162, 190]
LEAVES = {2: "7-10", 4: "10", 10: "3 6 10", 12: '"2,4"', 13: "4", 16: "5", 20: "6-10"}


def by_frame(headings, cells, names=("Ann",)):
    rows = (f"2026-10-13,{name},{at},{each}\n" for at, each in enumerate(cells, 1) for name in names)
    return f"Date,Bowler,Frame,{headings}\n" + "".join(rows)


def boxes(form="{}"):
    return [",".join([*map(form.format, balls), "", ""][:3]) for balls in BALLS]


@pytest.mark.parametrize(
    "text",
    [
        by_frame("Ball 1,Ball 2,Ball 3", boxes()),
        by_frame("First,Second,Fill", boxes("{:02}")),
        by_frame("1st Roll,2nd Roll,3rd Roll,Score", map("{},{}".format, boxes(), RUNNING)),
        by_frame("Roll 1,Roll 2,Roll 3,Pins", map("{},{}".format, boxes(), map(sum, BALLS))),
        by_frame("Result", FRAMES),
        by_frame("Ball 1,Ball 2", [*(each.rpartition(",")[0] for each in boxes()[:9]), "10,", "10,", "8,"]),
        "Date,Bowler,Frame,Pins\n"
        + "".join(f"2026-10-13,Ann,{at},{pins}\n" for at, balls in enumerate(BALLS, 1) for pins in balls),
    ],
)
def test_a_row_for_each_frame(text):
    assert games(text) == [("Ann", 13, 1, TOTAL)]
    assert ",".join(str(roll.pins) for roll in read(text).games[0].score.rolls) == RUN


def test_frames_of_several_bowlers_and_games_are_kept_apart():
    text = by_frame("Result", FRAMES, names=("Ann", "Ben"))
    again = text.partition("\n")[2]
    assert [game[::2] for game in games(text + again)] == [("Ann", 1), ("Ben", 1), ("Ann", 2), ("Ben", 2)]
    assert games(by_frame("Score", RUNNING)) == [("Ann", 13, 1, TOTAL)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (by_frame("Result", FRAMES[:9]), "frame 10, ball 1: this ball is missing"),
        (by_frame("Result,Score", map("{},{}".format, FRAMES, [*RUNNING[:9], 191])), "total is 191"),
        (by_frame("B1,B2,B3", ["3,4,2", *boxes()[1:]]), "frame 1"),
    ],
)
def test_frames_that_make_no_game(text, cause):
    assert cause in faults(text)[0]


def beside(spelling, leaves):
    cells = ",".join(leaves.get(box, "") for box in range(21))
    return f"Date,Bowler,{ball_headings('F{}B{}')},{ball_headings(spelling)}\n2026-10-13,Ann,{BOXES},{cells}"


@pytest.mark.parametrize("spelling", ["F{}B{}Pins", "Frame {} Ball {} Leave", "f{}_b{} (left)"])
def test_leaves_beside_the_balls_are_kept(spelling):
    [game] = read(beside(spelling, LEAVES)).games
    assert game.score.total == TOTAL
    assert [roll.leave for roll in game.score.rolls[:5]] == [set(), {7, 10}, set(), {10}, None]


def test_a_single_pin_saved_as_a_decimal():
    [game] = read(beside("F{}B{} Leave", {4: "10.0"})).games
    assert game.score.rolls[3].leave == {10}


@pytest.mark.parametrize("leaves", [{2: "7"}, {2: "Baby split"}])
def test_leaves_that_do_not_fit_lose_no_score(leaves):
    file = read(beside("F{}B{} Leave", leaves))
    assert [(game.score.total, game.score.rolls[1].leave) for game in file.games] == [(TOTAL, None)]
    assert file.notes == ["Games stored without leaves, which do not fit: 1."]


def test_names_beside_the_balls_are_ignored():
    assert games(beside("F{}B{}Name", {0: "Hammer", 2: "Plastic"})) == [("Ann", 13, 1, TOTAL)]


def test_a_leave_on_each_frames_row():
    cells = [f"{each},{'7-10' * (at == 1)}" for at, each in enumerate(boxes())]
    assert read(by_frame("Ball 1,Ball 2,Ball 3,Leave", cells)).games[0].score.rolls[1].leave == {7, 10}
