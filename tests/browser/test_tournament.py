"""A tournament on phones, from its entry form to its payout."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.services.links import scoring_link
from leagues.models import Side, Tournament
from leagues.tournaments.queries.books import books_of
from leagues.tournaments.queries.verification import check_tournaments
from tests.browser.phones import check, tap
from tests.browser.sheets import wait_until_sent


def test_a_tournament_runs_from_its_entry_form_to_its_payout(new_page, secretary):
    """Eve enters by the form, qualifies second, and wins the stepladder. Nobody has a handicap."""
    desk, phone = new_page(secretary, width=360), new_page(width=360)

    def open_page(route, *arguments):
        desk.goto(reverse(route, args=["harvest", *arguments]))

    desk.goto(reverse("tournament_create"))
    desk.locator("[name=name]").fill("Harvest")
    desk.locator("textarea").fill("Ann Lee\nBen Okafor\nCy Young\nDi Prince")
    tap(desk, "button", "Start the tournament")
    expect(desk.get_by_text("Di Prince").first).to_be_visible()
    open_page("event_setup", "singles")
    tap(desk, "link", "Stepladder")
    desk.locator("[name=keep]").fill("2")
    tap(desk, "button", "Add")
    open_page("entry_requests")
    tap(desk, "button", "Open the form")
    tournament = Tournament.objects.get()

    phone.goto(reverse("enter_by_link", args=[tournament.entry_link.secret]))
    check(phone)
    phone.get_by_label("Name").first.fill("Eve Stone")
    phone.get_by_label("Phone").first.fill("555 0142")
    tap(phone, "button", "Send the request")
    desk.reload()
    tap(desk, "link", "Decide")
    tap(desk, "button", "Save the decision")
    open_page("event_lanes", "singles")
    tap(desk, "button", "Place only those with no lane")

    open_page("tournament_check_in")
    check(desk)
    for name in ("Ann Lee", "Ben Okafor", "Cy Young", "Di Prince", "Eve Stone"):
        tap(desk, "button", f"{name}: Take $25.00")

    phone.goto(
        reverse(
            "open_link",
            args=[scoring_link(Side.objects.get(games__player__name="Eve Stone", games__number=1)).secret],
        )
    )
    phone.keyboard.type("x" * 12)
    expect(phone.locator(".line .score").last).to_have_text("300")
    wait_until_sent(phone)
    open_page("event_scores", "singles")
    for name, pins in {
        "Ann Lee": 220,
        "Ben Okafor": 150,
        "Cy Young": 140,
        "Di Prince": 130,
        "Eve Stone": 100,
    }.items():
        for game in (2, 3) if name == "Eve Stone" else (1, 2, 3):
            desk.get_by_label(f"{name}, game {game}").fill(str(pins))
    tap(desk, "button", "Save")
    tap(desk, "button", "Close qualifying")

    open_page("event_stage", "singles", 1)
    tap(desk, "button", "Confirm")
    desk.get_by_label("Ann Lee, game 1").fill("180")
    desk.get_by_label("Eve Stone, game 1").fill("181")
    tap(desk, "button", "Save")
    open_page("tournament_prizes")
    tap(desk, "button", "Save")
    open_page("event_standings", "singles")
    check(desk)
    open_page("tournament_payout")
    check(desk)
    tap(desk, "button", "Eve Stone: Pay $75.00")

    books = books_of(tournament)
    assert (books.to_pay, books.owed, books.cash) == (0, 0, 5000)
    assert [faults for _, faults in check_tournaments()] == [[]]
