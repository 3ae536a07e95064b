"""No control acts on the second half of a tap that was meant for whatever stood there before."""

import time

import pytest
from playwright.sync_api import expect

from leagues.models import Game, Roll
from tests.browser.fingers import GAP_SECONDS, PHONE, double_tap, look, middle_of, tap_at
from tests.browser.sheets import expect_scores, start_game, wait_until_sent


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def dialog_closed(page):
    expect(page.get_by_role("dialog")).to_be_hidden()


def stored_pins(page):
    wait_until_sent(page)
    return list(Roll.objects.order_by("game", "frame", "ball").values_list("pins", flat=True))


@pytest.mark.parametrize("name", ["Cancel", "Save frame"])
def test_a_double_tap_that_closes_the_dialog_stores_no_ball(new_page, name):
    page = start_game(new_page(**PHONE), "Ann")
    page.keyboard.type("x")
    page.get_by_label("Correct frame 1:").click()
    double_tap(button(page, name).or_(page.get_by_role("link", name=name)), dialog_closed)
    assert stored_pins(page) == [10]


def test_a_double_tap_on_the_pin_deck_enters_the_leave_and_no_spare_or_strike_after_it(new_page):
    page = start_game(new_page(**PHONE), "Ann")
    button(page, "Pins").click()
    for pin in (7, 10):
        page.get_by_label(f"Pin {pin}").check()
    double_tap(button(page, "Enter"))
    assert stored_pins(page) == [8]
    double_tap(button(page, "All down"))
    assert stored_pins(page) == [8, 2]
    page.get_by_label("Pin 5").press("Space")
    page.keyboard.type("\n\n")
    assert stored_pins(page) == [8, 2, 9]


def test_quick_taps_on_one_key_or_its_neighbour_are_all_balls(new_page):
    page = start_game(new_page(**PHONE), "Ann")
    keys = {key: middle_of(page.locator(f".keypad [value='{key}']")) for key in "x12"}
    edge = (keys["1"]["x"] + keys["2"]["x"]) / 2
    keys["1"]["x"], keys["2"]["x"] = edge - 8, edge + 8
    start = time.time()
    for count, key in enumerate("xxx1112"):
        tap_at(page, keys[key], start + count * GAP_SECONDS / 2)
    assert stored_pins(page) == [10, 10, 10, 1, 1, 1, 2]


def test_a_double_tap_on_undo_the_last_ball_or_next_game_acts_once(new_page):
    page = start_game(new_page(**PHONE), "Ann")
    page.keyboard.type("x" * 12)
    expect_scores(page, 300)
    double_tap(button(page, "Undo"))
    assert stored_pins(page) == [10] * 11
    expect(page.locator(".undone")).to_have_text("Took back Ann’s strike in frame 10.")
    double_tap(button(page, "X strike"))
    assert stored_pins(page) == [10] * 12
    double_tap(button(page, "Next game"))
    assert (stored_pins(page), Game.objects.count()) == ([10] * 12, 2)


def test_a_double_tap_that_loads_the_sheet_stores_no_ball(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_label("Bowler 1", exact=True).fill("Ann")
    start = button(page, "Start game")
    start.evaluate("(key) => { key.style = 'position: fixed; inset: auto 0 0; height: 70px' }")
    double_tap(start, lambda page: page.wait_for_url("**/games/*/"))
    page.keyboard.type("7")
    assert stored_pins(page) == [7]


def test_a_second_try_at_a_slow_save_does_not_hit_the_key_that_has_just_taken_its_place(new_page):
    page = start_game(new_page(**PHONE), "Ann")
    page.keyboard.type("x")
    page.get_by_label("Correct frame 1:").click()
    place, moment = middle_of(button(page, "Save frame")), time.time()
    look(page)
    tap_at(page, place, moment - 2)
    dialog_closed(page)
    tap_at(page, place, moment)
    assert stored_pins(page) == [10]
    tap_at(page, place, time.time() + 1)
    assert len(stored_pins(page)) == 2
