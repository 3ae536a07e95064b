"""A season's ordinary upsets: a team leaves, it snows, and the season ends with matches owed."""

from collections import Counter
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Season, Team
from leagues.nights.services.match_changes import set_date
from leagues.reports.services.publishing import publish_report
from leagues.setup.queries.schedule import fixtures_of
from leagues.setup.services import pairings, schedule, seasons, teams
from tests.factories import LeagueFactory, UserFactory
from tests.leagues.nights.paper import enter, match_of
from tests.seasons import generated_season
from tests.site.league import SampleLeague, undone
from tests.site.permissions import PERMISSIONS
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


@pytest.fixture
def tab(client):
    client.force_login(UserFactory(administrator=True))
    return lambda route, *arguments: Tab(client, reverse(route, args=arguments))


@pytest.mark.parametrize("count", [4, 5])
def test_a_withdrawal_is_stored_with_its_week_and_undone_whole(tab, count):
    season = generated_season(teams=count, weeks=6, bowled=2)
    before, team = export_season(season), season.teams.first()
    assert "Withdrawn from week 3" in tab("edit_team", season.slug, team.pk).submit(route="remove_team").text
    assert "Withdrawn" in tab("standings", season.slug).text
    assert "Withdrawn from week 3" in tab("team", season.slug, team.number).text
    tab("edit_team", season.slug, team.pk).submit(route="reinstate_team")
    assert export_season(season) == before


def test_a_team_comes_back_to_a_season_that_has_moved_on():
    season = generated_season(weeks=6, bowled=1)
    team, other = season.teams.all()[:2]
    moved = team.roster.first()
    teams.remove_team(team=team, actor=COMMAND_LINE)
    season.registrations.filter(pk=moved.pk).update(team=other)
    plan = schedule.SchedulePlan(first_date=date(2026, 9, 15), weeks=6)
    schedule.generate_schedule(season=season, plan=plan, actor=COMMAND_LINE)
    teams.reinstate_team(team=team, actor=COMMAND_LINE)
    assert team.roster.count() == 3
    assert not any(match.bye for match in season_result(season).matches.values())


def test_a_withdrawn_team_is_not_carried_over_but_its_bowlers_are(tab):
    season = generated_season(bowled=1)
    team = season.teams.first()
    teams.remove_team(team=team, actor=COMMAND_LINE)
    page = tab("next_season", season.slug)
    assert f"not carried over: {team}" in page.text
    page.submit(name="2027")
    new = Season.objects.get(name="2027")
    assert (new.teams.count(), new.registrations.count()) == (3, season.registrations.count())


@pytest.mark.parametrize("key", ["withdrawn_week", "left out, as by the first release"])
def test_a_season_file_keeps_a_withdrawal(key):
    season = generated_season(bowled=1)
    teams.remove_team(team=season.teams.first(), actor=COMMAND_LINE)
    text = export_season(season)
    assert '"withdrawn_week": 2' in text
    text = text if key == "withdrawn_week" else text.replace('"withdrawn_week": 2', '"withdrawn_week": null')
    import_season(file=read_season_file(text.encode()), replace=True, actor=COMMAND_LINE)
    assert list(Team.objects.values_list("withdrawn_week", flat=True)) == [2, None, None, None]


@pytest.mark.parametrize(
    ("page", "form", "archived"),
    [
        ("next_season", {"name": "2027"}, [False, False]),
        ("season_settings", {"route": "archive_season"}, [True]),
    ],
)
def test_the_end_of_a_season_warns_of_postponed_matches(tab, page, form, archived):
    season = generated_season(bowled=2)
    match = match_of(season, 3)
    set_date(match_id=match.pk, date=None, postponed=True, actor=COMMAND_LINE)
    title = season_result(season).matches[match.pk].title
    opened = tab(page, season.slug)
    asked = opened.submit(**form)
    assert (title in opened.text, f"{title} (week 3)" in asked.text) == (True, True)
    assert Season.objects.get().is_archived is False
    asked.submit()
    assert list(Season.objects.values_list("is_archived", flat=True)) == archived


def test_the_admin_archives_no_season_until_its_question_is_answered(tab):
    first, second = generated_season(bowled=2), generated_season(bowled=2)
    set_date(match_id=match_of(second, 3).pk, date=None, postponed=True, actor=COMMAND_LINE)
    asked = tab("admin:leagues_season_changelist").submit("archive", _selected_action=[first.pk, second.pk])
    assert not Season.objects.filter(is_archived=True).exists()
    asked.submit()
    assert not Season.objects.filter(is_archived=False).exists()


def test_a_schedule_remade_after_a_withdrawal_repeats_no_meeting_early():
    season = generated_season(teams=8, size=1, weeks=7, bowled=3)
    teams.remove_team(team=season.teams.get(number=3), actor=COMMAND_LINE)
    plan = schedule.SchedulePlan(first_date=date(2026, 9, 29), weeks=7)
    schedule.generate_schedule(season=season, plan=plan, actor=COMMAND_LINE)
    met = Counter(frozenset(each.teams) for week in season.weeks.all() for each in fixtures_of(week).values())
    assert max(met.values()) == 1


def test_a_snow_night_moves_the_season_later_and_keeps_its_nights_off(tab):
    season = generated_season(weeks=4, bowled=1)
    plan = schedule.SchedulePlan(first_date=date(2026, 9, 15), weeks=4, holidays=[date(2026, 9, 22)])
    schedule.generate_schedule(season=season, plan=plan, actor=COMMAND_LINE)
    assert "week 2 is now on 29 Sep 2026" in tab("week", season.slug, 2).submit("move").text
    assert [f"{week.date:%d %b}" for week in season.weeks.all()] == ["08 Sep", "29 Sep", "06 Oct", "13 Oct"]
    import_season(file=read_season_file(export_season(season).encode()), replace=True, actor=COMMAND_LINE)
    for page in ("schedule", "edit_schedule"):
        assert "Called off Tue 15 Sep 2026 Night off Tue 22 Sep 2026 Week 2" in tab(page, season.slug).text


def test_a_night_cut_short_has_its_unfinished_matches_postponed_in_one_step(tab):
    season = generated_season(size=2, bowled=1)
    enter(match_of(season, 2))
    tab("week", season.slug, 2).submit("postpone")
    assert [match.postponed for match in season_result(season).weeks[2].matches] == [False, True]


def test_an_unpaired_position_round_says_what_it_waits_for_wherever_it_shows(tab):
    season = generated_season(weeks=4, bowled=2, position_rounds=(4,))
    slug = season.slug
    pages = [("schedule", slug), ("edit_schedule", slug), ("team", slug, 1)]
    pages += [(route, slug, 4) for route in ("week", "edit_week", "lane_cards", "blank_recaps")]
    assert [page for page in pages if "Waiting for the results of week 3" not in tab(*page).text] == []

    season = generated_season(weeks=4, bowled=3, position_rounds=(4,))
    pairings.set_pairings(week=season.weeks.last(), fixtures=[], actor=COMMAND_LINE)
    report = publish_report(season)
    for page in [("season_manage", season.slug), ("report", season.slug, report.week, 1)]:
        assert "Waiting for the secretary to pair" in tab(*page).text


@pytest.mark.slow
def test_an_archived_season_offers_nothing_that_it_would_refuse():
    league = SampleLeague()
    seasons.set_archived(season=league.season, archived=True, actor=COMMAND_LINE)
    client, refused = league.client("secretary"), []
    for name, address in league.addresses.items():
        for form in Tab(client, address).forms if PERMISSIONS[name]["GET"] and "pdf" not in name else ():
            for target, button in form.buttons[:3] if form.method == "POST" else ():
                with undone(client):
                    reply = client.post(target, form.values | form.several | button)
                if reply.get("Refusal-Code") in ("archived", "closed"):
                    refused.append(f"{name}: {target} {button}")
    assert refused == []
    assert "Handicap" in Tab(client, league.addresses["season_rules"]).text


def test_a_strangers_empty_list_of_leagues_says_what_to_do():
    LeagueFactory(is_public=False)
    text = Tab(Client(), reverse("league_list")).text
    assert "ask its secretary for the link" in text
    assert "Create a league" not in text
    assert "run.py" not in text
