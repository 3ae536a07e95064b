"""Leagues whose first week here is week 17, and whose teams carried in 20 and 40 points."""

from datetime import timedelta

import pytest
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.standings_export import standings_data
from leagues.reports.printout.teams import standings_sections
from leagues.setup.queries.schedule import position_fixtures
from leagues.setup.services import schedule
from tests.factories import FIRST_NIGHT, RegistrationFactory, SeasonFactory, TeamFactory, UserFactory
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


def moved(*, earlier=0, **plan):
    season = SeasonFactory(rules={"individual_game_points": 1})
    for won in (20, 40):
        TeamFactory(season=season, carried_won=won, carried_earlier_won=earlier)
    season.weeks.create(number=17, date=FIRST_NIGHT)
    generate(season, **plan)
    return season


def generate(season, **plan):
    plan = schedule.SchedulePlan(first_date=FIRST_NIGHT, weeks=18, **plan)
    schedule.generate_schedule(season=season, plan=plan, actor=COMMAND_LINE)


def tables(season):
    """The segment's number, and the points that the leader has in it and in the year."""
    season.refresh_from_db()
    data = standings_data(season_result(season))
    segment = data.get("segment")
    return segment and (segment["number"], segment["teams"][0]["won"], data["teams"][0]["won"])


def restart(season, restarts):
    same = {"date": FIRST_NIGHT, "move_later": False, "is_position_round": False}
    schedule.update_week(week=season.weeks.first(), **same, restarts=restarts, actor=COMMAND_LINE)


@pytest.mark.parametrize(("earlier", "expected"), [(0, (2, 0, 40)), (5, (3, 0, 45))])
def test_a_restart_in_the_first_week_ends_the_carried_segment_once(earlier, expected):
    season = moved(earlier=earlier, restarts={17})
    assert tables(season) == expected
    for restarts in ({17}, ()):
        generate(season, restarts=restarts)
        assert tables(season) == expected


def test_a_position_round_at_the_restart_follows_the_segment_that_ended():
    season = moved(restarts={17}, position_rounds={17})
    first, second = season.teams.order_by("-carried_earlier_won")
    assert [each.teams for each in position_fixtures(season.weeks.first())] == [(first.pk, second.pk)]


def test_the_restart_is_taken_back_only_while_the_segments_can_be_told_apart():
    season = moved()
    restart(season, True)
    assert tables(season) == (2, 0, 40)
    restart(season, False)
    assert tables(season) is None
    with pytest.raises(Refused, match="carried in as one"):
        restart(moved(earlier=5, restarts={17}), False)


def test_carried_points_stay_in_their_segment_when_its_last_week_is_removed():
    season = moved(restarts={18})
    schedule.remove_week(week=season.weeks.first(), actor=COMMAND_LINE)
    assert tables(season) == (2, 0, 40)
    assert season.weeks.get().date == FIRST_NIGHT + timedelta(weeks=1)


def test_a_report_prints_both_tables():
    result = season_result(moved(earlier=5))
    titles = [section.title for section in standings_sections(result, result.weeks[17])]
    assert titles == ["Team standings, second half", "Team standings, year to date"]


def test_the_secretary_corrects_what_was_carried_in(client):
    season, secretary = moved(), UserFactory()
    season.league.secretaries.add(secretary)
    client.force_login(secretary)
    team, bowler = season.teams.last(), RegistrationFactory(season=season, carried_pins=450, carried_games=3)

    def page(name, *args, **query):
        return Tab(client, reverse(name, args=[season.slug, *args], query=query))

    page("edit_team", team.pk).submit(carried_earlier_won="7.5")
    page("edit_bowler", bowler.pk).submit(carried_points="4.5")
    page("edit_week", 17).submit(segment="3")

    assert tables(season) == (3, 40, 47.5)
    assert "Segment 3" in page("standings").text
    assert "7.5 won" in page("team_working", team.number).text.replace("½", ".5")
    assert "earlier" not in page("team_working", team.number, segment=1).text
    assert "4.5 carried in" in page("bowler_working", bowler.player_id).text.replace("½", ".5")
