"""Moving a league here through its pages, as a hurried secretary would."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.models import League, Move, Player, Report
from leagues.moving.forms.findings import value_of
from leagues.reports.services.publishing import reported_week
from leagues.rules.facts import carried_highs
from leagues.rules.season.achievements import bests_of
from tests.factories import RegistrationFactory, SeasonFactory, TeamFactory
from tests.leagues.exchange.spreadsheets.samples import workbook
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db

SHEET = """# Team Won Lost Scratch Pins Pins+HDCP High Game
2 Otters 30½ 17½ 11,622 15,402 401
1 Wrens 17½ 30½ 11,134 15,310 380
Name Ave HDCP Pins Gms High Game High Sers
1 - Wrens
Ann Lee 163 37 5,868 36 211 567
Ben Ray bk147 50 420 3 151 420
2 - Otters
Cy Fox 181 23 5,973 33 244 630
Di Ng 134 60 4,824 36 180 470
"""
SLIP = SHEET.replace("5,868", "5,368")
SCHEDULE = {"first_date": "2026-12-01", "weeks": "20", "split": value_of({"restarts": []})}


@pytest.fixture
def season(secretary, client):
    client.force_login(secretary)
    return SeasonFactory(league__secretary=secretary, rules={"team_size": 2})


def page(client, season, name="move"):
    return Tab(client, reverse(name, args=[season.slug]))


def read(client, season, sheet=SHEET):
    return page(client, season, "move_sheet").submit("read", text=sheet).submit("save", week="12")


def at_last_step(client, season, sheet=SHEET, **schedule):
    rules = read(client, season, sheet).submit("next")
    return rules.submit(entering_average_games="9").submit(**SCHEDULE | schedule)


def correcting(tab, words):
    """Press Correct beside the line that has these words."""
    [key] = {line.key for line in tab.response.context["reading"].sheet.lines if words in line.text}
    return tab.submit(key)


def test_nothing_is_in_the_season_until_the_move_is_finished(client, season):
    check = at_last_step(client, season)
    assert re.search(r"All 34 figures agree ?, for 2 teams and 4 bowlers", check.text)
    assert "80% of 210, rounded down" in check.text
    assert (season.teams.count(), Player.objects.count()) == (0, 0)
    assert "Go on with the move" in page(client, season, "season_manage").text

    sending = page(client, season).fill()
    assert "Week 13 is next" in sending.send().text
    assert "Week 13 of 20" in sending.send().text
    result = season_result(season)
    assert [(line.team.number, line.won, line.high_game) for line in result.standings()] == [
        (2, 30.5, 401),
        (1, 17.5, 380),
    ]
    assert [(each.bowler.entering_average, each.next_handicap) for each in result.bowlers()][2:] == [
        (None, 37),
        (147, 50),
    ]
    assert (list(result.weeks), result.rules.handicap_percent) == (list(range(13, 21)), 80)
    assert (Move.objects.count(), Report.objects.count(), reported_week(season)) == (0, 0, None)
    assert "already has its teams" in page(client, season).text


def test_carried_highs_are_kept_and_can_be_corrected(client, season):
    at_last_step(client, season).submit()
    ann = season.registrations.get(player__name="Ann Lee")
    Tab(client, reverse("edit_bowler", args=[season.slug, ann.pk])).submit("save", carried_high_game="221")
    Tab(client, reverse("edit_team", args=[season.slug, ann.team_id])).submit(
        route="edit_team", carried_high_series="1044"
    )
    assert "221" in Tab(client, reverse("player", args=[ann.player_id])).text
    facts = read_season_file(export_season(season).encode()).facts
    [bowler] = [each for each in facts.registrations if each.name == "Ann Lee"]
    assert carried_highs(bowler) == {"high_game": 221, "high_series": 567}
    assert carried_highs(facts.teams[0]) == {"high_game": 380, "high_series": 1044}
    assert bests_of(facts.rules, bowler, [])[:3] == (36, 221, 567)


def test_a_schedule_made_again_still_starts_after_the_move(client, season):
    at_last_step(client, season).submit()
    page(client, season, "generate_schedule").submit(weeks="15")
    assert [week.number for week in season.weeks.all()] == [13, 14, 15]


def test_the_leagues_own_weeks_are_kept_and_the_rest_are_made(client, season):
    own = "Lanes 7-8\nWk 13 12/01 2-1\nWk 14 12/15 1-2"
    at_last_step(client, season, text=own, weeks="16", restarts="16", start_time="18:30").submit()
    season.refresh_from_db()
    assert [(f"{week.date:%m/%d}", week.segment, week.matches.get().lane) for week in season.weeks.all()] == [
        ("12/01", 1, 7),
        ("12/15", 1, 7),
        ("12/22", 1, 1),
        ("12/29", 2, 1),
    ]
    assert f"{season.start_time:%H:%M}" == "18:30"


def test_steps_out_of_order_lead_to_the_first_that_is_not_done(client, season):
    assert "Upload last week’s sheet" in page(client, season, "move_check").text
    read(client, season)
    rules = page(client, season, "move_check")
    assert "Are these your rules?" in rules.text
    assert "Choose one of these" in rules.submit().text


def test_a_draft_of_an_earlier_release_goes_on(client, season):
    pasted = {"pasted-first_date": "2026-12-01", "pasted-text": "Wk 13 1-2"}
    schedule = {"kind": "paste", "data": pasted}
    Move.objects.create(
        season=season, week=12, sheet=SHEET, answers={"column 3": "won"}, handicap={}, schedule=schedule
    )
    page(client, season).submit(weeks="14").submit(is_seen="on")
    assert season.weeks.count() == 2


def test_yesterdays_pages_store_nothing_that_they_did_not_show(client, season):
    old, first = at_last_step(client, season), page(client, season, "move_sheet")
    correcting(page(client, season, "move_sheet"), "Cy Fox").submit("save", **{"cell-name": "Cy Box"})
    assert first.submit("read", text=SLIP).refusal == "stale"
    again = old.submit()
    assert (again.refusal, season.teams.count()) == ("stale", 0)
    again.submit()
    assert Player.objects.filter(name="Cy Box").exists()


def test_a_sum_that_fails_stops_the_move_until_its_cell_is_corrected(client, season):
    stopped = read(client, season, SLIP)
    assert "Ann Lee 163 37 5,368 36 211 567" in stopped.text
    assert "needs an answer" in page(client, season, "move_rules").text
    assert (
        "Is this your league?" in correcting(stopped, "Ann Lee").submit("save", **{"cell-pins": "5868"}).text
    )
    assert "needs an answer" in correcting(page(client, season, "move_sheet"), "Ann Lee").submit("undo").text


def test_a_line_can_be_left_out_and_put_back(client, season):
    left = correcting(read(client, season, SLIP), "Ann Lee").submit("leave")
    assert "Lines that you left out" in left.text
    assert "needs an answer" in left.submit("restore").text


def test_a_move_with_no_bowlers_finishes_only_once_that_is_seen(client, season):
    chosen = {"games": {"games_per_night": 3}, "size": {"team_size": 2}, "rule": {}}
    asked = read(client, season, SHEET[: SHEET.index("Name")]).submit("next")
    assert "Answer what is marked below" in asked.text
    [(_, field)] = asked.response.context["reading"].others
    rules = asked.submit("next", **{field.name: "keep"})
    choices = {name: value_of(settings) for name, settings in chosen.items()}
    check = rules.submit(entering_average_games="9", **choices).submit(**SCHEDULE)
    assert ("There are no bowlers" in check.text, "figures agree" in check.text) == (True, False)
    assert ("Tick this to finish" in check.submit().text, season.teams.count()) == (True, 0)
    assert "has moved in" in check.submit(is_seen="on").text


def test_a_file_that_is_no_sheet_makes_no_league(client, secretary):
    client.force_login(secretary)
    start = Tab(client, reverse("move_start"))
    assert "This PDF is damaged" in start.submit(file=SimpleUploadedFile("old.pdf", b"%PDF-1.4")).text
    assert not League.objects.exists()


def test_teams_added_meanwhile_stop_the_move(client, season):
    check = at_last_step(client, season)
    TeamFactory(season=season)
    late = check.submit()
    assert ("already has its teams" in late.text, season.teams.count()) == (True, 1)
    late.submit("discard")
    assert not Move.objects.exists()


def test_a_bowler_whom_the_league_knows_keeps_their_history(client, season):
    ann = RegistrationFactory(
        season__league=season.league, season__name="2025", player__name="Ann Lee"
    ).player
    at_last_step(client, season).submit()
    assert ann.registrations.count() == 2


def test_comparing_keeps_a_file_and_its_corrections_from_page_to_page(client, season):
    at_last_step(client, season).submit()
    data = workbook(
        Teams=[["Team", "Won", "Lost"], ["Otters", 30.5, 17.5], ["Wrens", 17.5, 30.5]],
        Bowlers=[
            ["Team", "Name", "Pins", "Games"],
            ["Wrens", "Ann Lee", 5895, 36],
            ["Wrens", "Ben Ray", 420, 3],
            ["Otters", "Cy Fox", 5973, 33],
            ["Otters", "Di Ng", 4824, 36],
        ],
    )
    compared = page(client, season, "compare_sheet").submit(file=SimpleUploadedFile("old.xlsx", data))
    assert "Pins: 5,868 here, 5,895 on their sheet" in compared.text
    corrected = correcting(compared, "Ann Lee").submit("save", **{"cell-pins": "5868"})
    assert "All 12 figures agree" in corrected.submit().text
    assert "All 34 figures agree" in corrected.submit(text=SHEET).text


def test_add_teams_takes_a_correction_too(client, season):
    stopped = page(client, season, "paste_rosters").submit(text=SLIP)
    correcting(stopped, "Ann Lee").submit("save", **{"cell-pins": "5868", "cell-team": "Otters"}).submit(
        "add"
    )
    ann = season.registrations.get(player__name="Ann Lee")
    assert (ann.carried_pins, ann.team.name) == (5868, "Otters")
