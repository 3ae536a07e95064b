"""The treasurer's night, side action and a first tournament."""

import re
from random import Random

from tests.pictures.camera import PHONE

TALL = (900, 800)
BOWLERS = {
    "Ana Reyes": 171,
    "Ben Okafor": 188,
    "Cora Lindqvist": 154,
    "Dev Rao": 203,
    "Elsie Whitlock": 139,
    "Felix Amado": 176,
    "Gina Tran": 192,
    "Hugo Brandt": 165,
    "Iris Kowal": 148,
    "Jonah Pike": 181,
}


def take(camera):
    laptop, phone = camera.administrator(TALL), camera.administrator(PHONE)
    # First, so that the site has no other bowlers to ask about.
    first_tournament(camera, laptop, phone)
    camera.add_demo()
    treasurers_night(camera, laptop, phone)
    side_action(camera, laptop, phone)


def follow(page, name, role="link"):
    page.get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()


def from_top(page, selector="main h1"):
    page.locator(selector).first.evaluate("each => scrollBy(0, each.getBoundingClientRect().top - 8)")
    return page


def first_tournament(camera, laptop, phone):
    laptop.goto("/leagues/")
    follow(laptop, "Start a tournament")
    laptop.fill("[name=name]", "Harvest Sweeper")
    laptop.fill("[name=last_lane]", "4")
    laptop.fill("textarea", "\n".join(f"{name}, {average}" for name, average in BOWLERS.items()))
    camera.save("tournament-start", laptop.locator("main"))
    follow(laptop, "Start the tournament", "button")
    laptop.wait_for_url("**/cards/**")
    home = laptop.url.partition("events/")[0]
    camera.save("tournament-lane-card", laptop.locator("section.card", has_text="Lane 1"))

    follow(laptop, "Money")
    laptop.get_by_role("link", name="Propose").click()
    laptop.get_by_role("button", name="Propose again").wait_for()
    camera.save("tournament-prizes", laptop.locator("main"))
    follow(laptop, "Save", "button")

    phone.goto(f"{home}check-in/")
    for number, name in enumerate(BOWLERS):
        phone.get_by_role("button", name=re.compile(f"{name}.*Take")).click()
        phone.get_by_text(f"{name} is in").wait_for()
        if number == 1:
            camera.save("tournament-check-in", from_top(phone))

    laptop.goto(home)
    follow(laptop, "Scores")
    chance = Random(4)
    for name, average in BOWLERS.items():
        for game in (1, 2, 3):
            laptop.get_by_label(f"{name}, game {game}").fill(str(average + chance.randint(-25, 30)))
    follow(laptop, "Save", "button")
    laptop.get_by_role("link", name="go on to closing").wait_for()
    camera.save("tournament-scores", from_top(laptop))
    follow(laptop, "Close qualifying", "button")
    follow(laptop, "See the final places")
    camera.save("tournament-standings", from_top(laptop))
    follow(laptop, "Money")
    follow(laptop, "Payout")
    camera.save("tournament-payout", laptop.locator("main"))


def treasurers_night(camera, laptop, phone):
    laptop.goto("/seasons/demo/money/fees/")
    camera.save("money-fees", laptop.locator("main form.card").first)
    phone.goto("/seasons/demo/money/collect/")
    night = phone.url
    phone.locator("a.member", has_text=re.compile(r"\d due")).first.click()
    phone.get_by_role("button", name=re.compile(": Take")).first.click()
    phone.get_by_role("button", name="Undo").first.wait_for()
    camera.save("money-collect-team", from_top(phone))
    laptop.goto(night)
    camera.save("money-collect", laptop.locator("main"))
    for tab, name in {"Balances": "balances", "Prize list": "prizes", "Payout": "payout"}.items():
        follow(laptop, tab)
        camera.save(f"money-{name}", from_top(laptop))


def side_action(camera, laptop, phone):
    pots = "/seasons/demo/side-action/"
    laptop.goto(f"{pots}set-up/")
    camera.save("pots-set-up", laptop.locator("main"))

    # The demo's week 13 is paid, 14 is under way, and 15 is still to be sold.
    phone.goto(f"{pots}15/sell/")
    camera.save("pots-sell", from_top(phone, "form.find"))
    phone.get_by_role("button", name="Same as last week").first.click()
    phone.get_by_role("button", name="Paid").wait_for()
    phone.set_viewport_size({"width": PHONE[0], "height": 520})
    camera.save("pots-sell-bowler", from_top(phone))

    laptop.goto(f"{pots}14/")
    camera.save("pots-results", from_top(laptop))
    laptop.goto(f"{pots}14/pay/")
    camera.save("pots-pay", from_top(laptop))

    laptop.set_viewport_size({"width": 1080, "height": 444})
    laptop.goto(f"{pots}13/")
    camera.save("brackets", from_top(laptop, "#brackets"))
