from playwright.sync_api import expect

from leagues.models import Sheet
from tests.browser.sheets import WITH_WORKER, wait_until_kept, wait_until_sent
from tests.sequences.night import GAMES, Night, new_link


class Phone:
    def __init__(self, page, link):
        self.page, self.link, self.is_online, self.was_in_doubt = page, link, True, False
        page.goto(f"/link/{link.secret}/")

    def reload(self):
        self.page.reload()

    def catch_up(self):
        revision = Sheet.objects.get(pk=self.link.sheet_id).revision
        expect(self.page.locator("#live")).to_have_attribute("data-revision", revision)

    def expect_turn(self, turn, story):
        expect(self.page.locator(".turn"), "\n".join(story)).to_have_text(turn)

    def _click(self, selector):
        self.page.locator(selector).filter(visible=True).click()
        if self.is_online:
            wait_until_sent(self.page)

    def expect_forecast(self, turn, story):
        expect(self.page.locator(".turn"), "\n".join(story)).to_contain_text(turn)

    def tap(self, key, shown=None):
        self._click(f'[name=key][value="{key}"]')

    def type(self, keys):
        self.page.keyboard.type(keys)
        wait_until_sent(self.page)

    def score_game(self, number):
        self.page.get_by_role("link", name=f"Game {number}").click()
        self.page.wait_for_url(f"**?game={number}")
        self.tap(f"game:{number}")

    def correct(self, row, frame, text):
        self.page.locator("#side-1 .line:not(.numbers)").nth(row).locator(f'[value="{frame}"]').click()
        self.page.get_by_label("Balls", exact=True).fill(text)
        self.page.get_by_role("button", name="Save frame").click()
        expect(self.page.get_by_role("dialog")).to_be_hidden()

    def set_lineup(self, game, fields):
        self.page.get_by_role("link", name="Lineup").click()
        self.page.wait_for_url("**/lineup/")
        for name, value in fields.items():
            # The first half of a trade makes the second.
            if (select := self.page.locator(f"[name={name}]")).input_value() != value:
                select.select_option(value)
        if game < GAMES:
            self.page.get_by_label("later games").uncheck()
        self.page.get_by_role("button", name="Save lineup").click()
        expect(self.page.get_by_text(f"the lineup for game {game} is saved")).to_be_visible()
        self.page.wait_for_load_state()

    def go_offline(self):
        wait_until_kept(self.page)
        self.page.context.set_offline(True)
        self.is_online = False
        expect(self.page.locator("#contact")).to_be_visible()

    def go_online(self):
        self.page.context.set_offline(False)
        self.is_online = True
        self.page.wait_for_function(
            "() => document.querySelector('.waiting').hidden || !document.querySelector('.held').hidden"
        )
        self.was_in_doubt = "has been scoring" in self.page.locator(".refusal").text_content()
        if self.page.locator(".held").is_hidden():
            return 0
        held = int(self.page.locator(".waiting p").inner_text().split()[0])
        for name in ("Drop all", "Drop them" if held > 1 else "Drop it", "OK"):
            self.page.get_by_role("button", name=name, exact=True).click()
        return held


def test_every_ball_ends_on_the_bowler_who_was_shown_as_up(new_page):
    link = new_link()
    phones = [Phone(new_page(width=390, height=780, **WITH_WORKER), link) for _ in range(2)]
    done = Night(3, link, phones).play(40)
    assert len(+done) >= 6
    assert done["offline"] >= 2
