"""A league of 28 teams moves in from its PDF after week 3, on a phone, and bowls week 4."""

from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.queries.replays import season_result
from leagues.models import Season
from leagues.rules.season.replay import replay
from leagues.rules.settings import HIGHS
from tests.browser.accessibility import assert_accessible
from tests.leagues.exchange.importing import imported
from tests.seasons import generated_file
from tests.their_sheet import printed_pdf, printed_scores

RULES = {"handicap_percent": 85, "handicap_basis": 215, "handicap_max": 60, "game_points": 2}
WEEK, WEEKS = 3, 8


def move_in(page, pdf):
    """Returns how many clicks it took. Nothing is typed."""
    clicks = []

    def click(control):
        control.click()
        clicks.append(control)

    def go_on(role, name, heading):
        click(page.get_by_role(role, name=name))
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading, timeout=30_000)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(reverse("league_list"))
    go_on("link", "Move a league here", "Move a league here")
    with page.expect_file_chooser() as chooser:
        click(page.get_by_label("Standings sheet"))
    chooser.value.set_files(pdf)
    go_on("button", "Read the sheet", "Is this your league?")
    go_on("button", "Next: the rules", "Are these your rules?")
    assert_accessible(page)
    go_on("button", "Next: the schedule", f"The schedule from week {WEEK + 1}")
    click(page.get_by_label("points never restart"))
    go_on("button", "Next: check", "Our standings beside theirs")
    expect(page.get_by_text("figures agree, for 28 teams")).to_be_visible()
    go_on("button", "Finish the move", "Manage")
    return len(clicks)


def figures(result):
    teams = ("place", "won", "lost", "scratch_pins", "handicap_pins", *HIGHS)
    bowlers = ("pins", "games", "next_average", "next_handicap", *HIGHS)
    return (
        [(line.team.name, *(getattr(line, name) for name in teams)) for line in result.standings()],
        {each.bowler.name: [getattr(each, name) for name in bowlers] for each in result.bowlers()},
    )


def test_ten_clicks_give_the_same_standings_as_the_season_entered_from_week_1(new_page, secretary):
    facts = generated_file(teams=28, size=3, weeks=WEEKS, bowled=WEEK + 1, rules=RULES).facts
    # The PDF's font has only the Western letters.
    bowlers = [
        each._replace(division="", name=each.name.encode("cp1252", "ignore").decode("cp1252"))
        for each in facts.registrations
    ]
    whole = replay(facts._replace(registrations=bowlers))
    page = new_page(secretary, width=360)
    assert move_in(page, printed_pdf(whole, WEEK)) <= 10
    season = Season.objects.get()
    assert (season.league.name, season.league.is_public) == ("Riverside Mixed", False)
    assert (f"{season.start_time:%H:%M}", season.weeks.last().date) == ("18:30", whole.weeks[WEEKS].date)

    imported(printed_scores(whole.weeks[WEEK + 1]), season)
    assert figures(season_result(season)) == figures(whole)
