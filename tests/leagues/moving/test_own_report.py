"""Our own report's PDF moves in to the same standings."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.models import League, Season
from leagues.moving.forms.findings import value_of
from leagues.reports.formats.files import render_file
from leagues.reports.services.publishing import publish_report
from leagues.setup.sheets import read_sheet
from leagues.tables.sources import read_file
from tests.seasons import generated_season
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
TEAMS = ("place", "won", "lost", "unearned", "scratch_pins", "handicap_pins", "high_game", "high_series")
BOWLERS = ("pins", "games", "next_average", "next_handicap", "high_game", "high_series", "points")


def figures(season, week):
    result = season_result(season)
    lines = [line for segment in (True, False) for line in result.standings(week, segment=segment)]
    return (
        [[line.team.number, line.team.name, *(getattr(line, name) for name in TEAMS)] for line in lines],
        {each.bowler.name: [getattr(each, name) for name in BOWLERS] for each in result.bowlers()},
    )


@pytest.mark.parametrize(
    ("plan", "compact"),
    [
        ({"teams": 8, "size": 4, "bowled": 5, "rules": {"individual_game_points": 1}}, False),
        ({"teams": 7, "size": 3, "bowled": 8, "second_segment_from": 7}, False),
        (
            {"teams": 7, "size": 3, "bowled": 4, "rules": {"tie_breaks": ["matches_won", "handicap_pins"]}},
            True,
        ),
    ],
    ids=["match points", "a split season with a bye", "compact"],
)
def test_the_same_standings_and_averages(client, secretary, plan, compact):
    old, week = generated_season(weeks=12, **plan), plan["bowled"]
    League.objects.update(compact_report=compact)
    Season.objects.update(centre="Sunset 24 Lanes", certification_number="123456", president="Ann Lee")
    pdf = SimpleUploadedFile("report.pdf", render_file(publish_report(old, week=week), "pdf"))
    client.force_login(secretary)
    rules = Tab(client, reverse("move_start")).submit(file=pdf).submit("next")
    restarts = [plan["second_segment_from"]] if old.weeks.last().segment > 1 else []
    check = rules.submit(entering_average_games="9").submit(split=value_of({"restarts": restarts}))
    assert "figures agree" in check.text
    check.submit()
    assert figures(Season.objects.exclude(pk=old.pk).get(), None) == figures(old, week)


def test_its_lanes_and_leaders_are_not_taken_for_standings():
    season = generated_season(teams=5, size=3, weeks=12, bowled=4, rules={"individual_game_points": 1})
    sheet = read_sheet(read_file(render_file(publish_report(season), "pdf"), max_rows=1000))
    assert len(sheet.teams) == 5 + 1  # With the substitutes.
    assert not [each.text for each in sheet.questions if "Opponent" in each.text or "improved" in each.text]
