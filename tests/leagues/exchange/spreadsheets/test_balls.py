import pytest

from tests.leagues.exchange.spreadsheets.samples import (
    BOXES,
    DAY,
    FRAMES,
    NOTATION,
    RUN,
    TOTAL,
    ball_headings,
    faults,
    frame_headings,
    read,
)

ROLLS = ",".join(f"Roll {number}" for number in range(1, 22))


def sheet(headings, cells, total=TOTAL):
    return f"Date,Bowler,Score,{headings}\n{DAY},Ann,{total},{cells}"


def pins(text):
    file = read(text)
    assert file.faults == []
    [game] = file.games
    assert game.score.total == TOTAL
    return ",".join(str(roll.pins) for roll in game.score.rolls)


@pytest.mark.parametrize(
    "spelling",
    [
        "f{}_t{}",
        "Frame {} Ball {}",
        "F{}B{}",
        "Roll {}.{}",
        "frame{}Roll{}",
        "{}-{}",
        "Frame {}.{}",
        "fr{}_throw_{}",
    ],
)
def test_headings_of_balls(spelling):
    assert pins(sheet(ball_headings(spelling), BOXES)) == RUN


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (ball_headings(), BOXES.replace(",,", ",0,")),
        (ball_headings(), "X,-,8,/,9,-,,X,x,,7.0,3,S8,1,X,n/a,9,/,X,X,8"),
        (ball_headings("{}_{}").replace("_1", "a").replace("_2", "b").replace("10_3", "Fill"), BOXES),
        (ball_headings(), BOXES.replace("9,0", "9,")),
        (frame_headings(), ",".join(FRAMES)),
        (frame_headings("{}"), "10,8 2,9 0,10,10,7 3,81,10,9 /,10 10 8"),
        (frame_headings("F{},"), BOXES),
        (ROLLS, RUN),
        (ROLLS, f"{RUN},0,0,0,0"),
        (ROLLS, BOXES),
        (ROLLS, BOXES.replace(",,", ",0,")),
        ("Frames", NOTATION),
    ],
)
def test_ways_to_write_one_game(headings, cells):
    assert pins(sheet(headings, cells)) == RUN


def test_a_row_of_ball_numbers_under_the_frames():
    text = f"Date,Bowler,{frame_headings('Frame {},')},\n,,{'1,2,' * 10}3\n{DAY},Ann,{BOXES}"
    assert pins(text) == RUN


@pytest.mark.parametrize("cells", ["", "0," * 20, "-," * 20])
def test_a_total_with_no_balls(cells):
    assert pins(sheet(ball_headings(), cells)) == ""


def test_running_totals_give_the_score():
    text = f"Date,Bowler,{frame_headings()}\n{DAY},Ann,"
    assert pins(text + "20,39,48,75,95,113,122,142,162,190") == ""
    assert "neither marks nor running totals" in faults(text + "20,19,9,27,20,18,9,20,20,28")[0]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (sheet(ball_headings(), BOXES, 191), "row 2: the recorded total is 191, but the balls score 190"),
        (sheet(ball_headings(), BOXES.replace("8,2", "8,3")), "frame 2, ball 2: 8 and 3 is more than 10"),
        (
            sheet(ball_headings(), BOXES.replace("10,,", "10,4,", 1)),
            "frame 1, ball 2: '4' is a ball too many",
        ),
        (sheet(ball_headings(), BOXES.replace("9,0", "9,"), ""), "frame 3, ball 2: this ball is missing"),
        (
            sheet(frame_headings(), ",".join(FRAMES).replace("9-", "9")),
            "frame 3, ball 2: this ball is missing",
        ),
        (sheet(frame_headings(), ",".join(["10", *FRAMES[1:]]), ""), "10 is ambiguous"),
        (sheet(ROLLS, "10,0," + "1," * 17 + "0", ""), "could be a ball or an unused box"),
        (sheet("Frames", NOTATION[:-1]), "a fill ball is missing"),
        (sheet("Frames,Pins left", f"{NOTATION},7-10"), "one entry such as 7-10 for each ball"),
        (sheet("Frames,Pins left", f"{NOTATION},7{' ?' * 16}"), "frame"),
    ],
)
def test_faults(text, fault):
    assert fault in faults(text)[0]


def test_a_misspelt_heading_does_not_drop_the_balls_silently():
    text = sheet(ball_headings().replace("f4_t1", "oops"), BOXES)
    assert pins(text) == ""
    assert "total only" in read(text).notes[0]
