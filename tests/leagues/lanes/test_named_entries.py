"""An entry names the bowler and the ball that were shown, and is stored there or not at all."""

import html
import json
import re

import pytest

from tests.sheets import SheetClient, message

pytestmark = pytest.mark.django_db
FIRST_BALL = "1-1-10r"


@pytest.fixture
def sheet():
    return SheetClient.start("Ann", "Bob")


def send_for(sheet, position, at, key, **more):
    return sheet.send(key, bowler=sheet.game(position).player_id, at=at, **more)


def turns(sheet):
    page = sheet.client.get(sheet.url()).text
    return json.loads(html.unescape(re.search(r'data-turns="([^"]*)"', page)[1]))


def test_a_ball_goes_to_its_bowler_whoever_is_up_and_whatever_came_first(sheet):
    head = sheet.state.head
    sheet.bowl("7")
    assert send_for(sheet, 2, FIRST_BALL, "turn:2", follows=head).status_code == 200
    sheet.bowl(["undo"])
    assert send_for(sheet, 2, FIRST_BALL, "8", follows=head).status_code == 200
    assert sheet.bowl("1").notations() == {"Ann": "7", "Bob": "81"}


@pytest.mark.parametrize(
    ("bowled", "at", "words"),
    [
        ("x", FIRST_BALL, "Ann, frame 1, ball 1"),
        ("", "2-1-10r", "Ann, frame 2, ball 1"),
        ("8", "1-2-3", "Ann, frame 1, ball 2"),
    ],
)
def test_a_ball_that_is_not_its_bowlers_next_is_refused_though_it_follows_the_head(sheet, bowled, at, words):
    before = sheet.bowl(bowled).notations()
    response = send_for(sheet, 1, at, "2")
    assert response.status_code == 409
    assert message(response).startswith(f"That was for {words}.")
    assert sheet.notations() == before


@pytest.mark.parametrize(
    ("bowler", "at", "fault"), [(0, "", "showed nobody"), (10**9, FIRST_BALL, "no longer in the lineup")]
)
def test_a_ball_for_nobody_on_the_sheet_is_refused(sheet, bowler, at, fault):
    assert fault in message(sheet.send("2", bowler=bowler, at=at))
    assert sheet.notations() == {"Ann": "", "Bob": ""}


@pytest.mark.parametrize("named", [{"bowler": "Ann", "at": FIRST_BALL}, {"bowler": 1, "at": "first"}])
def test_a_name_that_cannot_be_read_is_not_taken_for_none(sheet, named):
    assert sheet.send("2", **named).status_code == 400


def test_undo_takes_back_only_the_ball_that_it_names(sheet):
    sheet.bowl("x7")
    assert send_for(sheet, 1, FIRST_BALL, "undo").status_code == 409
    assert sheet.send("undo", bowler=0, at="").status_code == 409
    assert send_for(sheet, 2, FIRST_BALL, "undo").status_code == 200
    assert sheet.notations() == {"Ann": "X", "Bob": ""}


def test_the_page_is_told_what_each_undo_would_do_as_far_back_as_a_correction(sheet):
    sheet.bowl("x9-").correct(1, "X", "72")
    reply = sheet.bowl(["turn:2", "8"]).send("1")
    assert turns(sheet)["undos"] == [
        {"position": 2, "at": "2-2-2"},
        {"position": 2, "at": "2-1-10r"},
        {"game": 1, "chosen": None},
    ]
    assert html.escape(json.dumps(turns(sheet), separators=(",", ":"))) in reply.text
