"""A casual game, and the demo league's night from the first score to the report, as the guides tell them."""

import re
from itertools import cycle

from playwright.sync_api import expect

from tests.browser.sheets import start_game, wait_until_sent
from tests.pictures.camera import LAPTOP, PHONE

WIDE = 1000
SEASON = "/seasons/demo/"
WEEK = f"{SEASON}weeks/14/"
SWINGS = cycle((12, -9, 21, -14, 5, 17, -6, 26, -18, 3, 9))
# Each frame of Maya, Tomás and Priya in turn. A tuple is the pins that a ball left standing.
FRAMES = [
    ["x", "7/", "9-"],
    ["x", "81", "x"],
    ["9/", "x", "8/"],
    ["x", [(7, 10), "1"], "x"],
    ["x", "9/", "x"],
    ["x", "x", [(3, 10), "/"]],
    ["8/", [(4, 6, 7)]],
]


def take(camera):
    casual_game(camera)
    camera.add_demo()
    secretary = camera.administrator()
    standings(camera)
    before_the_night(camera, secretary)
    captains(camera, secretary)
    after_the_night(camera, secretary)
    season_end(camera, secretary)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).first.click()


def card(page, heading):
    return page.locator(".card", has=page.get_by_role("heading", name=heading)).last


def save_from(camera, name, page):
    """Save the view that starts at the page's heading."""
    page.wait_for_load_state()
    page.locator("h1").first.evaluate("top => scrollBy(0, top.getBoundingClientRect().top - 16)")
    page.mouse.move(0, 0)
    camera.save(name, page)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def leave(page, pins):
    for pin in pins:
        page.locator(".pin", has=page.get_by_label(f"Pin {pin}", exact=True)).click()


def casual_game(camera):
    page = camera.visitor(PHONE)
    page.goto("/")
    names = ("Maya", "Tomás", "Priya")
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Bowler {number}", exact=True).fill(name)
    camera.save("game-start", page.locator(".start"))
    resize(page, (WIDE, 612))
    start_game(page, *names)
    for ball in (ball for frame in FRAMES for turn in frame for ball in turn):
        if isinstance(ball, tuple):
            leave(page, ball)
            press(page, "Enter")
        else:
            page.keyboard.press(ball)
        wait_until_sent(page)
    page.reload()
    camera.save("score-sheet", page)
    resize(page, PHONE)
    page.reload()
    press(page, "Pins")
    leave(page, [6])
    camera.save("game-pins", page)
    page.get_by_role("button", name="Correct frame 6").last.click()
    expect(page.get_by_role("button", name="Save frame")).to_be_visible()
    camera.save("game-correction", page.get_by_role("dialog"))


def standings(camera):
    page = camera.visitor((WIDE, 822))
    page.goto(f"{SEASON}?week=13")
    save_from(camera, "standings", page)
    resize(page, PHONE)
    page.goto(f"{SEASON}bowlers/")
    page.locator("a.why").nth(9).click()
    camera.save("bowler-figured", page.get_by_role("dialog"))
    page.keyboard.press("Escape")
    page.locator("tbody th a").nth(4).click()
    expect(page.get_by_role("button", name="This is me")).to_be_visible()
    camera.save("bowler-page", page)
    press(page, "This is me")
    page.goto("/")
    camera.save("bowler-night", page.locator(".mine .card").first)


def before_the_night(camera, page):
    page.goto("/")
    camera.save("night-home", page.locator(".work").first)
    page.goto(WEEK)
    follow(page, "Team links")
    camera.save("night-team-link", page.locator(".lane-cards .card").first)
    page.goto(WEEK)
    page.get_by_role("link", name="Settings", exact=True).last.click()
    camera.save("night-postpone", card(page, "Postponement or pre-bowl"))


def scores_near(averages):
    """Three likely games for each bowler whose average is in one of these texts."""
    found = (re.search(r"avg\s(\d+)", text) for text in averages)
    return [str(max(100, (int(each[1]) if each else 140) + next(SWINGS))) for each in found for _ in range(3)]


def captains_phone(camera, secretary, team):
    secretary.goto(f"{SEASON}team-links/")
    page = camera.visitor(PHONE)
    page.goto(card(secretary, team).get_by_role("link").get_attribute("href"))
    return page


def own_scores(page):
    return scores_near(page.locator("[data-own] tbody th", has_text="avg").all_text_contents())


def hand_in(page, scores):
    page.keyboard.type("".join(scores), delay=30)
    wait_until_sent(page)


def captains(camera, secretary):
    teams = ("Pocket Aces", "Turkey Hunters", "Alley Cats", "Lucky Strikes")
    phones = [captains_phone(camera, secretary, team) for team in teams]
    first, *others = phones
    scores = own_scores(first)
    hand_in(first, scores[:7])
    camera.save("captain-pad", first)
    hand_in(first, scores[7:])
    for page in others:
        hand_in(page, own_scores(page))
    expect(first.get_by_role("button", name="Confirm the scores")).to_be_visible()
    camera.save("captain-confirm", first)
    for page in phones[:3]:
        press(page, "Confirm the scores")
        wait_until_sent(page)
    last = phones[3]
    last.get_by_text("Dispute", exact=True).click()
    last.get_by_label("What is wrong?").fill("Their leadoff had 150 in game 2.")
    press(last, "Send the dispute")
    wait_until_sent(last)
    for page in phones:
        page.context.close()


def type_recap(page, match):
    """Open a match of the week, and type a score in each box that has none."""
    page.goto(WEEK)
    follow(card(page, match), "Enter scores")
    boxes = page.locator("[name^=box-]")
    expect(boxes).to_have_count(24)
    scores = scores_near(page.locator("tbody th", has=page.locator("small")).all_text_contents())
    for box, score in zip(boxes.all(), scores, strict=True):
        if not box.input_value().isdecimal():
            box.fill(score)
    return boxes


def after_the_night(camera, page):
    resize(page, (WIDE, 1080))
    page.goto(WEEK)
    save_from(camera, "night-week", page)
    resize(page, (WIDE, 750))
    boxes = type_recap(page, "Split Happens")
    for number, text in {3: "a", 4: "a", 5: "a", 7: "279"}.items():
        boxes.nth(number).fill(text)
    boxes.nth(7).press("Enter")
    expect(page.get_by_text("Is that right?")).to_be_visible()
    save_from(camera, "night-recap", page)
    press(page, "Save")
    expect(page.get_by_text("No unsaved changes.")).to_be_visible()

    type_recap(page, "Gutter Gang").first.press("Enter")
    replacing = page.get_by_label("Replace it with")
    expect(replacing).to_have_count(8)
    for box in replacing.all():
        box.check()
    press(page, "Save")
    expect(page.get_by_text("No unsaved changes.")).to_be_visible()

    page.goto(WEEK)
    follow(page, "Settle the dispute")
    page.get_by_label("Your word to the captains").fill("The centre’s printout agrees with these scores.")
    press(page, "Settle the dispute")
    expect(page.get_by_text("The dispute is settled")).to_be_visible()
    resize(page, LAPTOP)
    page.goto(WEEK)
    camera.save("night-close", page.locator(".tasks").first)
    press(page, "Close the week")
    follow(page, "Reports and mail")
    press(page, "Publish now")
    page.get_by_role("link", name="Week 14").first.click()
    page.wait_for_url("**/reports/14/*/")
    resize(page, (1150, 640))
    save_from(camera, "night-report", page)
    resize(page, LAPTOP)

    page.goto(f"{SEASON}weeks/3/")
    follow(page, "Correct")
    box = page.locator("[name^=box-]").first
    box.fill(str(int(box.input_value()) + 27))
    press(page, "Preview the correction")
    expect(page.get_by_role("button", name="Apply")).to_be_visible()
    save_from(camera, "night-correction", page)


def season_end(camera, page):
    page.goto(f"{SEASON}manage/playoffs/")
    camera.save("end-seeds", page.locator("details", has_text="The seeds").first)
    page.get_by_text("Change the plan").click()
    camera.save("end-plan", page.locator("details", has_text="Change the plan"))
    page.goto(f"{SEASON}manage/association/")
    save_from(camera, "end-association", page)
    page.goto(f"{SEASON}manage/finish/")
    save_from(camera, "end-finish", page)
    page.goto("/leagues/demo-league/history/")
    follow(page, "by the playoffs")
    page.wait_for_url("**/playoffs/")
    save_from(camera, "end-bracket", page)
