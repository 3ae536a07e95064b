from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from leagues.core.services.links import scoring_link
from leagues.models import Change, Roll
from leagues.rules.match.record import GameRecord
from tests.caches import clear_caches, queries_of
from tests.sheets import SheetClient, message, page_text
from tests.writes import store_records

pytestmark = pytest.mark.django_db


def test_balls_go_to_each_bowler_in_turn_and_the_winner_is_named():
    sheet = SheetClient.start("Ann", "Ben").bowl("x9-" * 9 + "xxx9-")
    assert (sheet.game(1).total, sheet.game(2).total) == (300, 90)
    assert "Ann wins with 300" in sheet.text()
    assert "game is over" in message(sheet.send("5"))


def test_an_illegal_ball_is_refused_by_name_and_frame():
    sheet = SheetClient.start("Ann").bowl("6")
    response = sheet.send("5")
    assert response.status_code == 422
    assert message(response).startswith("Ann, frame 1, ball 2: ")
    assert sheet.notations() == {"Ann": "6"}


def test_an_entry_sent_again_is_stored_once_even_after_later_ones():
    sheet = SheetClient.start("Ann")
    head = sheet.state.head
    sheet.send("3", token="first", follows=head)
    sheet.bowl("4")
    assert sheet.send("3", token="first", follows=head).status_code == 200
    assert sheet.notations() == {"Ann": "34"}


def test_the_second_of_two_devices_gets_the_sheet_and_a_message():
    sheet = SheetClient.start("Ann", "Ben")
    head = sheet.state.head
    sheet.bowl("x")
    response = sheet.send("x", follows=head)
    assert response.status_code == 409
    assert "Ann, frame 1: strike" in message(response)
    assert sheet.notations() == {"Ann": "X", "Ben": ""}


@pytest.mark.django_db(transaction=True)
def test_of_devices_racing_for_one_ball_exactly_one_wins():
    owner = SheetClient.start("Ann", "Ben")
    devices = [SheetClient.by_link(scoring_link(owner.sheet.sides.get())) for _ in range(4)]
    head = owner.state.head

    def race(device):
        try:
            return device.send("x", follows=head).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, devices)) == [200, 409, 409, 409]
    assert Roll.objects.count() == 1


def test_undo_takes_back_the_latest_ball_and_is_logged():
    sheet = SheetClient.start("Ann", "Ben").bowl(["x", "turn:1", "x", "undo"])
    assert sheet.notations() == {"Ann": "X", "Ben": ""}
    assert sheet.state.up.name == "Ann"
    change = Change.objects.get()
    assert (change.action, change.summary) == ("undo", "Ann, game 1: (X X) → (X)")
    assert change.actor.startswith("Device ")
    assert "(X X) → (X)" in sheet.text("sheet_history")


def test_undo_never_removes_a_game_whose_balls_were_replaced_by_a_total():
    sheet = SheetClient.start("Ann").bowl([*"x" * 12, "next", *"x" * 12])
    game = sheet.game(number=2)
    store_records({game: GameRecord(game.player_id, total=279)})

    assert message(sheet.send("undo")) == "There is nothing to undo."
    assert sheet.game(number=2).total == 279


def test_undo_reopens_a_finished_game_and_an_unwanted_next_one():
    sheet = SheetClient.start("Ann").bowl([*"x" * 12, "next", "undo", "undo"])
    assert (sheet.state.last_game_number, sheet.game().total) == (1, None)


@pytest.mark.parametrize(
    ("key", "fault"), [("undo", "nothing to undo"), ("next", "not finished"), ("turn:9", "no ball left")]
)
def test_keys_that_mean_nothing_yet_are_refused(key, fault):
    assert fault in message(SheetClient.start("Ann").send(key))


def test_the_pin_deck_records_the_leave_and_refuses_pins_already_down():
    sheet = SheetClient.start("Ann").bowl(["left:7,10"])
    assert sheet.send("left:5").status_code == 422
    assert 'data-down="1 2 3 4 5 6 8 9"' in sheet.client.get(sheet.url()).text
    assert sheet.bowl(["left:"]).notations() == {"Ann": "S8/"}


def test_the_next_game_keeps_the_bowlers_and_adds_up_the_series():
    sheet = SheetClient.start("Ann").bowl([*"x" * 12, "next", *"9-" * 10])
    assert "Ann 300 90 390" in sheet.text()
    assert "Ann finishes with 300" in sheet.text(game=1)


def test_a_correction_keeps_later_frames_and_balls_on_their_way():
    sheet = SheetClient.start("Ann", "Ben").bowl("x9-8/x")
    head = sheet.state.head
    assert sheet.correct(1, "X", "72").status_code == 302
    assert sheet.send("5", follows=head).status_code == 200
    assert sheet.notations() == {"Ann": "72 8/ 5", "Ben": "9- X"}


def test_correcting_the_frame_in_play_outdates_balls_on_their_way():
    sheet = SheetClient.start("Ann", "Ben").bowl("7")
    head = sheet.state.head
    sheet.correct(1, "7", "X")
    assert sheet.send("2", follows=head).status_code == 409


def test_a_correction_to_an_earlier_game_changes_its_total():
    sheet = SheetClient.start("Ann").bowl([*"x" * 12, "next"])
    assert sheet.correct(10, "XXX", "XX9").url.endswith("?game=1")
    assert sheet.game().total == 299


@pytest.mark.parametrize(
    ("was", "text", "fault"), [("X", "7", "another ball"), ("9-", "72", "Another device")]
)
def test_a_refused_correction_keeps_what_was_typed(was, text, fault):
    sheet = SheetClient.start("Ann").bowl("xx")
    response = sheet.correct(1, was, text)
    assert fault in page_text(response)
    assert f'value="{text}"' in response.text
    assert sheet.notations() == {"Ann": "X X"}


def test_a_plain_form_sent_twice_says_so():
    sheet = SheetClient.start("Ann")
    data = {"id": "once", "follows": sheet.state.head, "key": "deck", "standing": ["7", "10"]}
    sheet.client.post(sheet.url("sheet_enter", 1), data)
    assert "already sent" in sheet.client.post(sheet.url("sheet_enter", 1), data, follow=True).text
    assert sheet.notations() == {"Ann": "S8"}


@pytest.mark.parametrize("is_cold", [True, False])
def test_a_balls_query_count_does_not_grow_with_history(is_cold):
    def queries(sheet):
        head = sheet.state.head
        if is_cold:
            clear_caches()
        count = len(queries_of(lambda: sheet.send("3", follows=head)))
        assert sheet.state.head != head
        return count

    first = queries(SheetClient.start("Ann"))
    busy = SheetClient.start(*"ABCDE").bowl([*"x" * 60, "next", *"x" * 30])
    assert queries(busy) == first <= 15
