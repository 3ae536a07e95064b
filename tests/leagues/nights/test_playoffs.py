import json
from datetime import date, timedelta

import pytest
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.nights.services import closing
from leagues.nights.services.playoffs import clear_tie_breaks, remove_playoffs, set_seeds
from leagues.nights.services.reverting import revert
from leagues.rules.playoffs.places import champions
from leagues.rules.season.schedule import Fixture
from leagues.setup.services.pairings import set_pairings
from leagues.setup.services.schedule import SchedulePlan, generate_schedule, remove_week
from leagues.setup.services.teams import remove_team
from leagues.standings.rules.fixtures import team_nights
from tests.factories import MatchFactory, WeekFactory
from tests.playoffs import bowl, match_with, pairings, plan, seed, seeded_season, singles_season
from tests.sheets import SheetClient
from tests.site.tabs import Tab
from tests.writes import preview_of

pytestmark = pytest.mark.django_db
SEMI_FINALS = {1: 200, 4: 150, 2: 140, 3: 160}


@pytest.fixture
def tab(client, secretary):
    client.force_login(secretary)

    def open_page(route, season):
        season.league.secretaries.add(secretary)
        return Tab(client, reverse(route, args=[season.slug]))

    return open_page


def ids(season, *numbers):
    return [season.teams.get(number=number).pk for number in numbers]


def playoff_lines(preview):
    return [str(line) for each in preview.consequences.values() for line in each.playoffs]


def test_winners_move_on_by_themselves_and_the_champion_goes_into_history(client):
    season = seeded_season()
    assert (pairings(season, 2), pairings(season, 3)) == ([[1, 4], [2, 3]], [])
    bowl(season, 2, SEMI_FINALS)
    assert pairings(season, 3) == [[1, 3]]
    bowl(season, 3, {1: 150, 3: 151})
    assert champions(season_result(season)) == ["Team 3"]
    history = Tab(client, reverse("league_history", args=[season.league.slug])).text
    assert "Team 3 by the playoffs" in history


def test_a_last_ball_draws_the_next_round_and_its_undo_takes_it_back():
    season = seeded_season("stepladder", 3)
    bowl(season, 2, {3: 150})
    sheet = SheetClient.captain(match_with(season, 2, 2))
    sheet.bowl("x" * 12)
    assert pairings(season, 3) == [[1, 2]]
    sheet.send("undo")
    assert pairings(season, 3) == []


def test_a_tie_waits_for_its_tie_break(tab):
    season = seeded_season("stepladder", 3)
    bowl(season, 2, {2: 150, 3: 150})
    assert pairings(season, 3) == []
    assert "Record a tie-break" in tab("season_manage", season).text
    winner = match_with(season, 2, 3).sides.get(team__number=3)
    assert "won tie-break" in tab("manage_playoffs", season).submit("tie", winner=winner.pk).text
    assert pairings(season, 3) == [[1, 3]]
    clear_tie_breaks(season=season, week=2, actor=COMMAND_LINE)
    assert pairings(season, 3) == []


def test_three_level_teams_are_parted_one_at_a_time(tab):
    season = seeded_season("roll-off", 3)
    bowl(season, 2, {1: 150, 2: 150, 3: 150})
    for number in (3, 2):
        winner = match_with(season, 2, number).sides.get(team__number=number)
        tab("manage_playoffs", season).submit("tie", winner=winner.pk)
    assert "Final places 1 Team 3 2 Team 2 3 Team 1 4 Team 4" in tab("playoffs", season).text


def test_a_correction_redraws_a_round_that_is_not_bowled_and_says_so():
    season = seeded_season()
    bowl(season, 2, SEMI_FINALS)
    bowl(season, 2, {4: 210})
    assert pairings(season, 3) == [[4, 3]]
    assert "Final: drew Team 4 and Team 3" in season.changes.first().summary
    revert(change=season.changes.first(), actor=COMMAND_LINE.because("Wrong match"))
    assert pairings(season, 3) == [[1, 3]]


def test_a_correction_never_redraws_a_round_that_has_begun(tab):
    season = seeded_season()
    bowl(season, 2, SEMI_FINALS)
    SheetClient.captain(match_with(season, 3, 1)).bowl("x")
    preview = preview_of(lambda actor: bowl(season, 2, {4: 210}, actor=actor))
    assert (
        "Final, week 3, teams due. It has been bowled, "
        "so it stays as it was drawn: Team 1, Team 3 → Team 4, Team 3"
    ) in playoff_lines(preview)
    bowl(season, 2, {4: 210})
    assert pairings(season, 3) == [[1, 3]]
    assert "it stays as it was bowled" in tab("playoffs", season).text


def test_a_correction_that_changes_who_qualified_says_so_and_leaves_the_seeds(tab):
    season = seeded_season("roll-off", 2)
    [line] = playoff_lines(preview_of(lambda actor: bowl(season, 1, {3: 185}, actor=actor)))
    assert line.startswith("Qualifiers")
    assert line.endswith("Team 1, Team 2 → Team 1, Team 3")
    bowl(season, 1, {3: 185})
    assert pairings(season, 2) == [[1, 2]]
    assert "The standings now give Team 1 and Team 3" in tab("manage_playoffs", season).text


def test_the_secretary_can_change_the_seeds_until_a_round_is_bowled(tab):
    season = singles_season()
    page = tab("manage_playoffs", season).submit("plan", kind="knockout", teams="3")
    assert "Seed 3" in page.text
    assert "3rd for the year." in page.text
    [first, last] = ids(season, 1, 4)
    assert "already has a higher seed" in page.submit("seeds", seed3=first).text
    page.submit("seeds", seed3=last).apply()
    assert pairings(season, 2) == [[2, 4]]
    assert "Chosen by the secretary" in tab("playoffs", season).text
    bowl(season, 2, {2: 150})
    for write in (lambda: seed(season), lambda: remove_playoffs(season=season, actor=COMMAND_LINE)):
        with pytest.raises(Refused, match="have scores"):
            write()


def test_seeds_from_yesterdays_page_are_questioned(tab):
    season = singles_season()
    plan(season, "roll-off", 2)
    page = tab("manage_playoffs", season)
    bowl(season, 1, {3: 185})
    assert "The standings now give other seeds: Team 1 and Team 3." in page.submit("seeds").text
    assert not season.teams.exclude(seed=None)


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"teams": 5}, "more than the season’s 4 teams"),
        ({"winners_of": "segments"}, "not split"),
        ({"winners_of": "divisions"}, "no team has a division"),
        ({"kind": "stepladder", "third_place": True}, "third place needs a knockout"),
    ],
)
def test_an_impossible_plan_is_refused(options, fault):
    season = singles_season()
    with pytest.raises(Refused, match=fault):
        plan(season, **options)
    assert season.weeks.count() == 1


def test_no_other_change_can_break_the_playoffs():
    season = seeded_season()
    one, two, three, four = ids(season, 1, 2, 3, 4)
    semis = season.weeks.get(number=2)
    with pytest.raises(Refused, match="needs 2 playoff weeks"):
        remove_week(week=season.weeks.last(), actor=COMMAND_LINE)
    with pytest.raises(Refused, match="is in the playoffs"):
        remove_team(team=season.teams.first(), actor=COMMAND_LINE)
    with pytest.raises(Refused, match="only its lanes"):
        set_pairings(
            week=semis, fixtures=[Fixture(1, (one, two)), Fixture(3, (three, four))], actor=COMMAND_LINE
        )
    set_pairings(week=semis, fixtures=[Fixture(9, (one, four)), Fixture(3, (two, three))], actor=COMMAND_LINE)
    assert pairings(season, 2) == [[2, 3], [1, 4]]


def test_a_new_schedule_keeps_the_playoffs_at_its_end():
    season = singles_season()
    plan(season)
    generate_schedule(
        season=season, plan=SchedulePlan(first_date=date(2026, 9, 15), weeks=3), actor=COMMAND_LINE
    )
    assert list(season.weeks.values_list("playoff_name", "date__day")) == [
        *(("", day) for day in (8, 15, 22)),
        ("Semi-finals", 29),
        ("Final", 6),
    ]


def test_a_teams_nights_have_only_the_rounds_that_it_is_due_in():
    season = seeded_season("stepladder", 3)
    result = season_result(season)
    nights = {
        team.number: [each.against for each in team_nights(result, team)][1:] for team in result.facts.teams
    }
    assert nights == {1: ["Final"], 2: ["v Team 3 (Round 1)"], 3: ["v Team 2 (Round 1)"], 4: []}
    set_seeds(season=season, teams=(), actor=COMMAND_LINE)
    assert pairings(season, 2) == []


def test_playoffs_go_on_after_a_trip_through_a_season_file():
    season = singles_season()
    plan(season, third_place=True)
    seed(season)
    bowl(season, 2, SEMI_FINALS)
    text = export_season(season)
    document = json.loads(text)
    document["weeks"][-1]["matches"] = []
    again = import_season(
        file=read_season_file(json.dumps(document).encode()), actor=COMMAND_LINE, replace=True
    )
    assert pairings(again, 3) == [[1, 3], [4, 2]]
    assert export_season(again) == text


def test_seeding_asks_about_a_make_up_that_a_closed_week_left_open():
    season = singles_season()
    week = WeekFactory(season=season)
    match = MatchFactory(week=week, teams=season.teams.all()[:2], date=week.date + timedelta(3))
    closing.close_week(week=week, actor=COMMAND_LINE)
    plan(season, "knockout", 2)
    teams = [side.team_id for side in match.sides.all()]
    preview = preview_of(lambda actor: set_seeds(season=season, teams=teams, actor=actor))
    assert preview.doubts == ["Matches of week 2 are not finished, so the standings may still change."]


def test_closing_a_roll_off_that_a_team_missed_says_who_wins():
    season = seeded_season("roll-off", 4)
    bowl(season, 2, {1: 100, 2: 150, 3: 200})

    def close(actor):
        closing.close_week(week=season.weeks.get(number=2), unfinished="close", actor=actor)

    assert preview_of(close).doubts == [
        "Roll-off: Team 4 have no scores, which counts as a forfeit. Team 3 win."
    ]
    close(COMMAND_LINE)
    assert champions(season_result(season)) == ["Team 3"]
