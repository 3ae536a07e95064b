"""Moving a league here through its pages, as a hurried secretary would."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.models import Move, Player, Report
from leagues.reports.services.publishing import reported_week
from leagues.rules.achievements import bests_of
from leagues.rules.facts import carried_highs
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
SCHEDULE = {"first_date": "2026-12-01", "weeks": "20"}


@pytest.fixture
def season(secretary, client):
    client.force_login(secretary)
    return SeasonFactory(league__secretary=secretary, rules={"team_size": 2})


def page(client, season, name="move"):
    return Tab(client, reverse(name, args=[season.slug]))


def at_last_step(client, season, sheet=SHEET):
    handicap = page(client, season).submit("read", text=sheet, week="12").submit("next")
    return handicap.submit().submit("make", **SCHEDULE)


def test_nothing_is_in_the_season_until_the_move_is_finished(client, season):
    check = at_last_step(client, season)
    assert "All 34 figures agree" in check.text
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


def test_steps_out_of_order_lead_to_the_first_that_is_not_done(client, season):
    assert "Paste last week’s sheet" in page(client, season, "move_check").text
    page(client, season).submit("read", text=SHEET, week="12")
    assert "Which is your handicap rule?" in page(client, season, "move_check").text


def test_yesterdays_last_page_stores_nothing_that_it_did_not_show(client, season):
    old = at_last_step(client, season)
    page(client, season, "move_sheet").submit("read", text=SHEET.replace("30½ 17½", "31½ 16½"))
    again = old.submit()
    assert (again.refusal, season.teams.count()) == ("stale", 0)
    again.submit()
    assert season.teams.get(number=2).carried_won == 31.5


def test_a_changed_text_is_shown_before_the_path_goes_on(client, season):
    shown = page(client, season).submit("read", text=SHEET, week="12")
    assert "Cy Box" in shown.submit("next", text=SHEET.replace("Fox", "Box")).text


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


def test_a_workbook_is_read_like_a_paste_and_what_it_lacks_is_said(client, season):
    data = workbook(
        Teams=[["Team", "Won"], ["Otters", 7.5], ["Wrens", 4.5]],
        Bowlers=[["Team", "Name", "Avg"], ["Otters", "Ann", 150]],
    )
    text = page(client, season).submit("read", file=SimpleUploadedFile("old.xlsx", data), week="3").text
    assert "No bowlers were found for Wrens" in text
    assert "give no points lost, scratch pins and pins with handicap" in text
    pdf = page(client, season, "move_sheet").submit("read", file=SimpleUploadedFile("old.pdf", b"%PDF-1.4"))
    assert "select all its text" in pdf.text


def test_comparing_marks_each_difference(client, season):
    at_last_step(client, season).submit()
    form = page(client, season, "compare_sheet")
    assert "figures agree" in form.submit(text=SHEET).text
    assert "Pins: 5,868 here, 5,895 on their sheet" in form.submit(text=SHEET.replace("5,868", "5,895")).text
