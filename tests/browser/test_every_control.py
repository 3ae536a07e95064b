"""Double-taps every control of the scoring pages on a phone, and sees what the second tap reaches."""

import re
import time

import pytest
from playwright.sync_api import expect

from leagues.core.services.links import scoring_link
from leagues.models import Game, SignOff
from tests.browser.fingers import GAP_SECONDS, PHONE, look, tap_at
from tests.captains import bowl_tonight, link_of
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.sheets import SheetClient

# Only these may take a second tap, and only if they took the first.
TYPES = re.compile(r"[0-9XF/-]( strike| spare| foul)?|Miss|Foul|All down|←|a field")

SPY = """
window.reached = [];
window.wordsOf = (control) => control.matches("select, textarea, input:not([type=checkbox], [type=radio])")
  ? "a field"
  : (control.innerText || control.ariaLabel).trim().replace(/\\s+/g, " ");
window.controlsIn = (scope) => [...document.querySelectorAll(
  `:is(${scope}) :is(a, button, summary, select, textarea, input):not(:disabled, .skip)`
)].filter((control) => control.checkVisibility());
document.addEventListener("click", ({ target }) => {
  const control = target.closest("a, button, summary, select, textarea, input");
  if (control) reached.push(wordsOf(control));
}, true);
"""
LIST = "(scope) => controlsIn(scope).map(wordsOf)"
REACH = """([scope, index]) => {
  const control = controlsIn(scope)[index];
  control.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (!control.contains(document.elementFromPoint(x, y))) throw new Error(`${wordsOf(control)} is covered.`);
  reached.length = 0;
  return { x, y, leaves: control.matches("a:not([data-close], [href*=download])") };
}"""
IS_COVERED = "(scope) => Boolean(document.querySelector(`dialog[open]:not(${scope})`))"
SETTLED = "() => !document.querySelector('.htmx-request') && !Live.isSending"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


class Sheets:
    """Each scene is on a new sheet."""

    def __init__(self, page):
        self.page = page

    def show(self, keys, way="keypad"):
        sheet = SheetClient.start("Ann", "Bob").bowl(keys)
        self.page.goto(f"/link/{scoring_link(sheet.sheet.sides.get()).secret}/")
        self.page.evaluate("(way) => document.querySelector(`button[data-way=${way}]`).click()", way)

    def sheet(self):
        self.show("x7")
        return "main > :not(#dock)"

    def last_ball(self):
        self.show("x" * 23)
        return "#dock"

    def game_over(self):
        self.show("x" * 24)
        return "#dock, #live .games"

    def pin_deck(self):
        self.show("x", way="deck")
        self.page.get_by_label("Pin 7").check()
        return ".deck"

    def correction(self):
        self.show("x")
        self.page.get_by_label("Correct frame 1:").press("Enter")
        expect(self.page.get_by_role("dialog")).to_be_visible()
        return "#correction"

    def held(self):
        self.show("7")
        self.page.context.set_offline(True)
        self.page.keyboard.type("712")
        self.page.context.set_offline(False)
        expect(self.page.locator(".held")).to_be_visible()
        return ".waiting"

    def dropping(self):
        self.held()
        press(self.page, "Drop all")
        return ".waiting"

    def dropped(self):
        self.held()
        press(self.page, "Drop first")
        return ".dropped"


class Totals:
    """Each scene empties the one match again."""

    def __init__(self, page):
        season = bowl_tonight(doubles_season())
        RegistrationFactory(season=season, player__name="Eve")
        self.page, self.match = page, match_of(season)
        page.goto(link_of(self.match.sides.first().team))
        self.url, self.games = page.url, list(Game.objects.all())

    def show(self, scores=()):
        self.page.evaluate("localStorage.clear()")
        SignOff.objects.all().delete()
        Game.objects.bulk_update(self.games, ["player", "status", "total", "is_substitute"])
        if scores:
            enter(self.match, scores)
        self.page.goto(self.url)

    def boxes(self):
        self.show()
        press(self.page, "Done")
        return "main > :not(#dock)"

    def last_digit(self):
        self.show(["150"] * 5 + [""] + ["150"] * 6)
        self.page.keyboard.type("15")
        return "#dock"

    def chooser(self):
        self.show()
        press(self.page, "Sub")
        return "#dock"

    def query(self):
        self.show()
        self.page.keyboard.type("299")
        return ".query"

    def question(self):
        self.show()
        Game.objects.filter(position=1).update(total=140)
        self.page.keyboard.type("150" + "151")
        expect(self.page.locator(".held")).to_be_visible()
        return ".held"

    def sign_off(self):
        self.show(["150"] * 12)
        return "#dock"

    def dispute(self):
        self.sign_off()
        self.page.get_by_text("Dispute", exact=True).click()
        self.page.get_by_label("What is wrong?").fill("A score")
        return "#dock"


def second_tap_reaches(page, scope, index):
    look(page)
    place = page.evaluate(REACH, [scope, index])
    leaves, moment = place.pop("leaves"), time.time()
    if leaves:
        with page.expect_navigation():
            tap_at(page, place, moment)
    else:
        tap_at(page, place, moment)
        page.wait_for_function(SETTLED)
    page.evaluate("reached.length = 0")
    tap_at(page, place, moment + GAP_SECONDS)
    return page.evaluate("reached")


@pytest.mark.parametrize("pages", [Sheets, Totals])
def test_no_control_acts_on_the_second_half_of_a_tap(new_page, pages):
    page = new_page(**PHONE)
    page.add_init_script(SPY)
    scenes, faults = pages(page), []
    for name in (name for name in vars(pages) if name[0] != "_" and name != "show"):
        scope = getattr(scenes, name)()
        controls, url = page.evaluate(LIST, scope), page.url
        assert controls, name
        for index, control in enumerate(controls):
            if page.url != url or page.evaluate(LIST, scope) != controls or page.evaluate(IS_COVERED, scope):
                getattr(scenes, name)()
                url = page.url
            reached = second_tap_reaches(page, scope, index)
            if reached and not (reached == [control] and TYPES.fullmatch(control)):
                faults.append(f"{name}: {control} reached {reached}")
    assert faults == []
