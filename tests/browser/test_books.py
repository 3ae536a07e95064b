"""A treasurer collects for three weeks on a phone, and pays out."""

from playwright.sync_api import expect

from leagues.core.queries.verification import check_books
from leagues.nights.services.recaps import BowlerChange
from leagues.setup.services.rosters import NewSubstitute
from tests.books import books_now
from tests.browser.accessibility import assert_accessible
from tests.factories import UserFactory, doubles_season
from tests.leagues.nights.paper import NIGHT, enter, match_of

DOUBLE_TAP_MS = 500


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)


def go(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def tap(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()
    page.wait_for_timeout(DOUBLE_TAP_MS)  # Any sooner, and the next tap is taken for the same one.


def figure(page, name):
    return page.locator(".figures > div", has_text=name).locator("dd").first


def start_the_books(page, season):
    page.goto("/account/")
    go(page, season.league.name)
    for label, typed in {
        "Lineage": "$12",
        "Prize fund": "7,5",
        "Secretary": ".50",
        "Absent fee": "5",
    }.items():
        page.get_by_label(label).fill(typed)
    check(page)
    tap(page, "Start the books")
    go(page, "Prize list")
    page.get_by_role("group", name="Places").get_by_label("1st").fill("20")
    special = page.get_by_role("group", name="Special 1")
    special.get_by_label("Award").select_option(label="High scratch game")
    special.get_by_label("1st").fill("10")
    expect(page.locator("#prize-left")).to_contain_text("$60.00 left for point money: about $5.00 a point")
    expect(page.locator("#prize-figures")).to_contain_text("High scratch game, 1st")
    check(page)
    tap(page, "Save")


def open_week(page, season, week):
    page.goto(f"/seasons/{season.slug}/money/collect/{week}/")
    go(page, "Pin Pals")


def test_three_weeks_with_a_substitute_an_absence_and_a_mistake_are_paid_out_to_the_cent(new_page):
    season, user = doubles_season(weeks=3, rules={"legal_lineup": 1}), UserFactory()
    season.league.treasurers.add(user)
    page = new_page(user, width=360, height=640)
    start_the_books(page, season)

    # Week 1 is collected before it is bowled. Cat's $20 is put down to Dev.
    open_week(page, season, 1)
    page.get_by_role("button", name="Take all $40.00").dblclick()
    expect(page.get_by_role("status")).to_have_text("All paid: $40.00")
    go(page, "Next: Alley Cats")
    tap(page, "Dev: Take $20.00")
    check(page)
    tap(page, "Undo $20.00 from Dev")
    tap(page, "Cat: Take $20.00")
    go(page, "Count the cash")
    expect(figure(page, "Cash to count")).to_have_text("$60.00")
    expect(figure(page, "Tonight’s lineage")).to_have_text("$48.00")
    check(page)
    tap(page, "Pay the centre $48.00")
    enter(match_of(season))

    # A substitute bowls for Ben, who still owes the fee. Ann pays for the rest of the season.
    match = match_of(season, 2)
    enter(
        match, [], bowler_change=BowlerChange(match.sides.first().pk, 2, [1, 2, 3], NewSubstitute("Sam", 170))
    )
    enter(match)
    open_week(page, season, 2)
    expect(page.get_by_text("Sam substituted")).to_be_visible()
    tap(page, "Ann: take the rest of the Season $40.00")
    tap(page, "Take the rest $20.00")
    go(page, "Next: Alley Cats")
    expect(page.get_by_text("$20.00 tonight + $20.00 owed")).to_be_visible()
    page.get_by_label("Other amount from Dev").fill("35,00")
    tap(page, "Cat: Take $20.00")
    tap(page, "Add for Dev")

    # Dev is absent. The season is decided, so prizes meet what is owed.
    enter(match_of(season, 3), ["199", *NIGHT[1:9], "a", "a", "a"])
    open_week(page, season, 3)
    expect(page.get_by_text("$20.00 taken from their prize")).to_be_visible()
    go(page, "Next: Alley Cats")
    expect(page.get_by_text("$5.00 tonight + $5.00 owed")).to_be_visible()

    page.goto(f"/seasons/{season.slug}/money/")
    expect(figure(page, "Prize fund")).to_have_text("$87.50")
    check(page)
    go(page, "Pay out")
    expect(page.get_by_text("− $10.00 in fees")).to_be_visible()
    check(page)
    while (buttons := page.locator("button[name=tapped]")).count():
        buttons.last.scroll_into_view_if_needed()
        tap(page, buttons.last.text_content().strip())
        assert page.evaluate("scrollY") > 0
    go(page, "Financial statement")
    expect(page.get_by_role("row", name="Cash in hand")).to_contain_text("$0.00")
    check(page)
    books = books_now(season)
    assert (books.cash, books.unsettled, sum(books.prizes.values())) == (0, 0, 8750)
    assert [(line.amount, line.reverses) for line in books.money.ledger[:5]] == [
        *[(2000, None)] * 3,
        (-2000, 3),
        (2000, None),
    ]
    assert [faults for _, faults in check_books()] == [[]]
