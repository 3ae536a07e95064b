from django.urls import reverse
from playwright.sync_api import expect

from leagues.core.queries.replays import season_result
from leagues.models import Game, Match, Registration
from leagues.nights.services.recaps import BowlerChange
from tests.browser.accessibility import assert_accessible
from tests.browser.fingers import double_tap
from tests.browser.sheets import WITH_WORKER, wait_until_kept, wait_until_sent
from tests.captains import CaptainClient, bowl_tonight, hand_in_of, link_of
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.nights.paper import enter, match_of, texts_of
from tests.seasons import generated_season
from tests.sheets import SheetClient

PHONE = {"width": 390, "height": 760, "has_touch": True}


def captains_phone(new_page, match, side=1, **options):
    page = new_page(**PHONE | options)
    page.goto(link_of(match.sides.get(number=side).team))
    return page


def tap(page, *keys):
    for key in keys:
        page.get_by_role("button", name=key, exact=True).tap()


def figures(season):
    result = season_result(season)
    teams = [(line.team.name, *line[1:]) for line in result.standings()]
    bowlers = [(each.bowler.name, each.games, each.pins, each.next_handicap) for each in result.bowlers()]
    return teams, sorted(bowlers)


def test_five_bowlers_and_three_games_take_at_most_fifty_taps(new_page):
    season = bowl_tonight(generated_season(teams=2, size=5, weeks=1, bowled=0))
    Registration.objects.update(entering_average=160)
    match = Match.objects.get()
    page = new_page(**PHONE)
    taps = []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped())")
    page.goto(link_of(match.sides.first().team))
    scores = [str(score) for score in (*range(150, 164), 279)]
    tap(page, *"".join(scores))
    expect(page.get_by_role("alert")).to_contain_text("279 is unusual for an average of 160")
    assert_accessible(page)
    tap(page, "It is right")
    expect(page.get_by_text("Your scores are in.")).to_be_visible()
    assert texts_of(match_of(season))[:15] == scores
    assert len(taps) == 46


def test_a_league_night_on_phones_gives_the_standings_of_the_same_recaps(new_page, secretary):
    season = bowl_tonight(doubles_season(weeks=2, league__secretary=secretary, league__is_public=False))
    match = match_of(season)
    home, away = captains_phone(new_page, match, **WITH_WORKER), captains_phone(new_page, match, 2)

    tap(home, *"150")
    expect(home.locator("[data-own] .total")).to_contain_text("258")
    wait_until_kept(home)
    home.context.set_offline(True)
    tap(home, *"140", *"106", *"170", "Sub")
    home.get_by_label("New substitute’s name").fill("Eve")
    home.get_by_label("Their average").fill("120")
    tap(home, "Add")
    expect(home.locator(".refusal")).to_be_hidden()
    home.reload()
    expect(home.locator(".pad .turn").first).to_have_text("Eve, game 2")
    tap(home, *"99", *"131")
    expect(home.locator(".waiting")).to_contain_text("6 waiting")
    home.context.set_offline(False)
    expect(home.get_by_text("Your scores are in.")).to_be_visible()

    away.get_by_role("link", name="Score ball by ball").tap()
    # Keys that are pressed before the page's scripts have run are not heard.
    away.wait_for_url(f"**/games/{match.sheet.key}/")
    for game in range(3):
        expect(away.locator(".turn")).to_have_text("Cat, frame 1, ball 1")
        away.keyboard.type("9/8/" * 9 + "9/98/8")
        wait_until_sent(away)
        if game < 2:
            tap(away, "Next game")
    away.get_by_role("link", name="Totals and hand-in").tap()
    away.wait_for_url("**/captains/*/")
    away.get_by_text("Dispute", exact=True).tap()
    away.get_by_label("What is wrong?").fill("Ann’s third game was 160")
    tap(away, "Send the dispute")

    expect(home.get_by_text("Ann’s third game was 160")).to_be_visible()
    desk = new_page(secretary)
    desk.goto(reverse("week", args=[season.slug, 1]))
    expect(desk.get_by_text("1 disputed")).to_be_visible()
    for page in (home, desk):
        assert_accessible(page)
    home.get_by_label("Ann, game 3").tap()
    tap(home, *"160", "Confirm the scores")
    expect(home.get_by_text("Waiting for Alley Cats to confirm")).to_be_visible()
    expect(away.get_by_label("Ann, game 3: 160")).to_be_attached()
    tap(away, "Confirm the scores")
    expect(home.get_by_text("Confirmed. There is nothing more to do.")).to_be_visible()

    desk.reload()
    desk.get_by_role("button", name="Close 1 confirmed match").click()
    desk.get_by_role("button", name="Close the week").click()
    expect(desk.get_by_text("Week 1 is closed.")).to_be_visible()
    expect(home.locator("#live")).to_contain_text("This match is closed.")

    on_paper = bowl_tonight(doubles_season(weeks=2))
    eve = RegistrationFactory(season=on_paper, player__name="Eve", entering_average=120)
    enter(match_of(on_paper), ["150", "140", "160", "170", "99", "131", *["190"] * 3, *["180"] * 3])
    enter(
        match_of(on_paper),
        {},
        bowler_change=BowlerChange(match_of(on_paper).sides.first().pk, 2, [2, 3], eve.player_id),
    )
    assert figures(season) == figures(on_paper)
    assert Game.objects.filter(season=season).exclude(total=None).count() == 12


def test_absent_vacant_and_a_substitute_are_a_tap_or_two_and_a_double_tap_is_one(new_page):
    season = bowl_tonight(doubles_season())
    RegistrationFactory(season=season, player__name="Eve", entering_average=120)
    match = match_of(season)
    page = captains_phone(new_page, match)
    page.get_by_role("button", name="Absent").dblclick()
    tap(page, "Sub")
    page.get_by_role("button", name="Eve").tap()
    page.keyboard.type("120" + "v")
    page.get_by_label("Cat, game 1").tap()
    page.keyboard.type("305")
    expect(page.get_by_role("alert")).to_contain_text("more than a perfect game")
    tap(page, "→ By bowler")
    page.keyboard.type("160" + "170" + "16")
    page.keyboard.press("Enter")
    tap(page, "Type it again")
    page.keyboard.press("Backspace")
    page.keyboard.type("171")
    wait_until_sent(page)
    assert texts_of(match) == ["a", "a", "a", "120", "v", "v", "160", "", "", "171", "", ""]
    assert Game.objects.get(total=120).player.name == "Eve"


def test_a_waiting_total_asks_before_it_replaces_the_secretarys(new_page):
    match = match_of(bowl_tonight(doubles_season()))
    page = captains_phone(new_page, match)
    page.context.set_offline(True)
    page.keyboard.type("150" + "140" + "160")
    enter(match, ["151", "141"])
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Ann, game 1 already has 151. Replace it with 150?")
    tap(page, "Yes")
    expect(page.get_by_role("alert")).to_contain_text("already has 141")
    tap(page, "No, drop it")
    tap(page, "Put back")
    expect(page.get_by_role("alert")).to_contain_text("already has 141")
    tap(page, "No, drop it")
    wait_until_sent(page)
    assert texts_of(match)[:3] == ["150", "141", "160"]


def test_totals_begin_at_a_game_that_was_begun_ball_by_ball_and_ask_about_its_balls(new_page):
    match = match_of(bowl_tonight(doubles_season()))
    balls = SheetClient.captain(match).bowl("x7")
    page = captains_phone(new_page, match)
    tap(page, *"141", *"152", *"163", *"170")
    for name in ("Ann", "Ben"):
        expect(page.get_by_role("alert")).to_contain_text(f"{name}, game 1 is being scored ball by ball")
        assert balls.notations()[name]
        double_tap(page.get_by_role("button", name="Yes"), lambda page: None)
    wait_until_sent(page)
    assert texts_of(match)[:6] == ["141", "152", "163", "170", "", ""]


def test_a_captain_who_leaves_with_unsent_scores_is_told_then_and_on_every_page(new_page):
    match = match_of(bowl_tonight(doubles_season()))
    page, asked = captains_phone(new_page, match), []
    page.route("**/entries/", lambda route: route.abort())
    page.reload()
    tap(page, *"150")
    expect(page.locator(".waiting")).to_contain_text("may delete")
    assert page.title().startswith("(1 not sent)")

    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("link", name="Standings").tap()
    assert "Ann, game\N{NO-BREAK SPACE}1: 150" in asked[0]
    with page.expect_event("dialog") as closing:
        page.close(run_before_unload=True)
    assert closing.value.type == "beforeunload"
    closing.value.accept()

    page = page.context.new_page()
    for address in ("/leagues/", reverse("offline"), "/"):
        page.goto(address)
        expect(page.locator("#elsewhere")).to_contain_text("Ann, game 1: 150")
    assert_accessible(page)
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Discard them")
    tap(page, "Put back")
    page.get_by_role("link", name="Open that page").tap()
    expect(page.get_by_label("Ann, game 1: 150")).to_be_attached()


def test_another_captains_entries_do_not_move_the_pad_and_their_lineup_stops_it(new_page):
    match = match_of(bowl_tonight(doubles_season()))
    page, other = captains_phone(new_page, match), CaptainClient(match, 2)
    other.type("Ann", 1, 150)
    expect(page.get_by_label("Ann, game 1: 150")).to_be_attached()
    page.keyboard.type("150" + "140")
    wait_until_sent(page)
    other.look().send("new", box=other.box("Ben", 1), new_name="Eve")
    expect(page.get_by_role("alert")).to_contain_text("The lineup has changed.")
    page.keyboard.type("160" + "170")
    page.get_by_label("Ann, game 3").tap()
    tap(page, "Sub")
    expect(page.locator(".substitutes")).to_contain_text("Eve")
    assert texts_of(match)[:4] == ["150", "140", "", ""]


def test_no_slip_of_a_finger_drops_a_number_or_takes_out_a_score(new_page):
    match = match_of(bowl_tonight(doubles_season()))
    page = captains_phone(new_page, match)
    page.keyboard.type("150" + "18")
    tap(page, "Done")
    page.get_by_label("Ben, game 1").tap()
    tap(page, "It is right")
    page.get_by_label("Ann, game 1").tap()
    tap(page, "Vacant", "Keep it")
    page.get_by_label("Ben, game 1").tap()
    for key in "av":
        page.keyboard.type(key)
        page.keyboard.press("Backspace")
        expect(page.locator(".pad .turn").first).to_have_text("Ben, game 1")
    page.keyboard.type("s")
    page.get_by_label("New substitute’s name").fill("dev")
    tap(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("dev is in this season already")
    page.get_by_label("Their average").fill("1500")
    tap(page, "Cancel")
    page.keyboard.press("Shift")
    tap(page, "Absent")
    page.get_by_label("Ben, game 2").tap()
    page.keyboard.type("171" + "172")
    wait_until_sent(page)
    assert texts_of(match)[:6] == ["150", "18", "", "a", "171", "172"]


def test_a_refused_number_stays_told_when_an_earlier_score_arrives(new_page):
    page = captains_phone(new_page, match_of(bowl_tonight(doubles_season())))
    page.context.set_offline(True)
    page.keyboard.type("150" + "305")
    page.context.set_offline(False)
    wait_until_sent(page)
    expect(page.get_by_role("alert")).to_contain_text("305 is more than a perfect game")


def test_totals_that_waited_until_the_match_was_closed_are_shown(new_page):
    match = match_of(bowl_tonight(doubles_season()))
    page = captains_phone(new_page, match)
    page.context.set_offline(True)
    page.keyboard.type("150")
    Match.objects.update(is_closed=True)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("Ann, game 1: 150. This match is closed.")
    page.reload()
    expect(page.locator("#stranded")).to_contain_text("Ann, game 1: 150")
    assert hand_in_of(match).state == "missing"


def test_a_bowlers_and_a_secretarys_new_pages_fit_a_phone_and_pass_axe(new_page, secretary):
    season = bowl_tonight(doubles_season(weeks=3, league__secretary=secretary), week=2)
    enter(match_of(season))
    page, team = new_page(secretary, width=360), season.teams.first()
    page.goto(link_of(team))
    page.goto(reverse("player", args=[team.roster.first().player_id]))
    page.get_by_role("button", name="This is me").click()
    expect(page.locator(".outlook").get_by_text("Tonight")).to_be_visible()
    for name, *arguments in (
        ("home",),
        ("team_calendar", team.pk),
        ("captain_matches", team.pk),
        ("team_links", season.slug),
    ):
        page.goto(reverse(name, args=arguments))
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
        assert_accessible(page)
