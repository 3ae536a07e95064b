"""A night of side action on phones: sold, drawn, bowled, paid and corrected."""

import datetime

from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.queries.pots import night_of_pots
from leagues.core.queries.verification import check_side_action
from leagues.models import Player
from tests.browser.phones import check, tap
from tests.browser.sheets import wait_until_sent
from tests.factories import UserFactory
from tests.leagues.nights.paper import enter, grid_url, match_of
from tests.pots import buy
from tests.seasons import generated_season


def test_a_night_is_sold_drawn_bowled_paid_and_corrected(new_page, secretary):
    """Eight bowl, and each has 10 more a game than the one before. The last wins, whatever the draw."""
    last_week = datetime.date.today() - datetime.timedelta(weeks=1)
    season = generated_season(teams=2, size=4, weeks=2, bowled=1, first_night=last_week)
    seller, match = UserFactory(), match_of(season, 2)
    season.league.secretaries.add(secretary)
    season.league.sellers.add(seller)
    first, second, *others, last = (
        each.player for side in match.sides.all() for each in side.team.roster.select_related("player")
    )
    desk, bowler, lanes = new_page(seller, width=360), new_page(width=360), new_page(secretary, width=360)

    desk.goto(reverse("side_action", args=[season.slug]))
    desk.get_by_label("Scratch brackets").check()
    tap(desk, "button", "Add")
    season.refresh_from_db()
    buy(season, 1, [first.pk], scratch=1)
    tap(desk, "link", "Sell week 2")
    check(desk)
    tap(desk, "button", f"{first}: Same as last week")
    tap(desk, "button", f"{first}: Paid")
    buy(season, 2, [each.pk for each in (*others, last)], scratch=1)
    desk.get_by_role("searchbox").fill(second.name)
    tap(desk, "link", second.name)
    tap(desk, "button", "2 in Scratch brackets")
    expect(desk.get_by_text("Owes $10.00")).to_be_visible()
    check(desk)
    tap(desk, "button", f"{second}: Paid")
    tap(desk, "button", "Close sales and draw")
    [pot] = night_of_pots(season, 2).pots
    expect(desk.get_by_text(str(pot.facts.seed)).first).to_be_attached()

    enter(match, [str(130 + 10 * row) for row in range(8) for _ in range(3)][:-1])
    [runner_up] = (
        each for each in night_of_pots(season, 2).pots[0].brackets[0].final.players if each != last.pk
    )
    runner_up = Player.objects.get(pk=runner_up)
    bowler.goto(reverse("pot_night", args=[season.slug, 2]))
    check(bowler)
    assert "$" not in bowler.content()
    lanes.goto(reverse("sheet", args=[match.sheet.key]))
    expect(lanes.get_by_text(f"to beat {runner_up}")).to_be_visible()
    tap(desk, "link", "Pay")
    expect(desk.get_by_role("button", name=f"{last}: Pay")).to_have_count(0)
    tap(desk, "button", "Everyone has paid their fees")
    lanes.keyboard.type("t")
    lanes.get_by_role("button", name="Next game").click()
    expect(lanes.get_by_text(f"{last}, frame 1, ball 1").first).to_be_visible()
    lanes.keyboard.type("x" * 12)
    expect(lanes.locator(".line .score").last).to_have_text("300")
    wait_until_sent(lanes)

    desk.reload()
    tap(desk, "button", f"{last}: Pay $25.00")
    tap(desk, "button", f"{runner_up}: Pay $10.00")
    lanes.goto(grid_url(match))
    lanes.get_by_label(f"{runner_up}, game 3").fill("300")
    tap(lanes, "button", "Save")
    expect(lanes.get_by_text("overpaid").first).to_be_visible()
    lanes.get_by_label("Reason").fill("Misread the screen")
    tap(lanes, "button", "Apply")

    desk.reload()
    expect(desk.get_by_text(f"{last} was overpaid by $7.50")).to_be_visible()
    check(desk)
    tap(desk, "button", f"{last}: Take $7.50")
    tap(desk, "button", f"{runner_up}: Pay $7.50")
    tap(desk, "button", f"{second}: Pay $5.00")
    expect(desk.locator(".figures dd")).to_have_text(["$5.00", "$0.00"])
    assert [faults for _, faults in check_side_action()] == [[]]
