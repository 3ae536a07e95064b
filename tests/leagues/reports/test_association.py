import datetime
import json

import pytest
from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Game, League, Match, Player, Season
from leagues.reports.formats.files import render_file
from leagues.reports.printout.association import honours_section
from leagues.reports.services.association import save_particulars
from leagues.reports.services.publishing import publish_report
from leagues.setup.services.seasons import start_next_season
from tests.factories import doubles_season
from tests.reporting import bowl, bowled_season, change, notes, pdf_pages
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
PARTICULARS = {"centre": "Sunset Lanes", "certification_number": "0042", "vice_president": "Bo <Lee>"}
LINE = "Centre: Sunset Lanes · Certification number: 0042 · Vice-president: Bo <Lee>"


@pytest.fixture
def season(client, secretary):
    client.force_login(secretary)
    return bowled_season(league__secretary=secretary)


def page(client, season):
    return Tab(client, reverse("association", args=[season.slug]))


def box(name):
    return f"number-{Player.objects.get(name=name).pk}"


def numbers(season):
    return dict(
        season.registrations.exclude(association_number="").values_list("player__name", "association_number")
    )


def honours(season):
    section = honours_section(season, season_result(season))
    return [" | ".join(row) for table in section.tables for row in table.shown]


def test_the_particulars_head_each_sheet_and_leave_published_ones_alone(client, season):
    earlier = publish_report(season)
    page(client, season).submit("save", **PARTICULARS)
    report = publish_report(season)
    assert notes(report)["Changes since the last report"] == ["Updated: The heading."]
    assert "Sunset" not in render_file(earlier, "html").decode()
    assert LINE in Tab(client, report.get_absolute_url()).text
    assert LINE in render_file(report, "csv").decode()
    for name, *arguments in (
        ["report_pdf", 1, 2],
        ["blank_recaps_pdf", 2],
        ["final_averages_pdf"],
        ["association_pdf"],
    ):
        assert LINE in pdf_pages(client.get(reverse(name, args=[season.slug, *arguments])).content)[0]


def test_final_averages_go_by_surname_with_the_particulars_after_their_columns(client, season):
    save_particulars(season, particulars={"centre": "=Sunset"}, actor=COMMAND_LINE)
    change(season, Player.objects.filter(name="Dev"), name="Dev Abbott Jr.")
    content = client.get(reverse("final_averages_csv", args=[season.slug])).content
    assert content.decode("utf-8-sig").splitlines()[:2] == [
        "Bowler,Association number,Team,Games,Pins,Average,Centre",
        "Dev Abbott Jr.,,Alley Cats,2,350,175,'=Sunset",
    ]


def test_the_particulars_reach_the_next_season_and_another_site():
    season = doubles_season(league__compact_report=True, **PARTICULARS)
    following = start_next_season(season=season, name="Next", with_substitutes=False, actor=COMMAND_LINE)
    document = json.loads(export_season(following)) | {"slug": "copy", "league": "Another"}
    copy = import_season(file=read_season_file(json.dumps(document).encode()), actor=COMMAND_LINE)
    assert Season.objects.values(*PARTICULARS).get(pk=copy.pk) == PARTICULARS
    assert League.objects.get(name="Another").compact_report


def test_honour_scores_have_their_date_lanes_and_number():
    season = doubles_season()
    season.registrations.filter(player__name="Ann").update(association_number="12-345")
    bowl(season, 1, {"Ann": [250, 300, 250], "Ben": [299, 250, 250], "Cat": [300, 290, "absent"]})
    assert honours(season) == [
        "Ann | 300 game | 300 in game 2 | 8 Sep 2026 | 1–2 | 12-345",
        "Ann | 800 series | 800 (250, 300, 250) | 8 Sep 2026 | 1–2 | 12-345",
        "Cat | 300 game | 300 in game 1 | 8 Sep 2026 | 1–2 | None yet",
    ]


@pytest.mark.parametrize(("week", "count"), [({"in_averages": False}, 1), ({"scoring": "no-tap-9"}, 0)])
def test_a_pre_bowled_honour_score_says_so_unless_its_week_is_no_tap(week, count):
    season = doubles_season()
    season.weeks.update(**week)
    Match.objects.update(date=datetime.date(2026, 9, 5))
    bowl(season, 1, {"Ann": [300]})
    assert [row.split(" | ")[3] for row in honours(season)] == ["5 Sep 2026, pre-bowled"] * count


@pytest.mark.parametrize(
    "fields", [{"scoring": "no-tap-9"}, {"status": "partial", "first_frame": 2}, {"status": "injured"}]
)
def test_only_a_game_bowled_whole_under_standard_scoring_is_honoured(fields):
    season = doubles_season()
    bowl(season, 1, {"Ann": [280, 300, 280]})
    change(season, Game.objects.filter(total=300), **fields)
    assert honours(season) == []


def test_a_series_is_three_games_on_a_longer_night():
    season = doubles_season(rules={"games_per_night": 6})
    bowl(season, 1, {"Ann": [100, 280, 280, 280, 100, 100], "Ben": [100, 100, 100, 270, 270, 270]})
    assert [row.split(" | ")[2] for row in honours(season)] == ["810 (270, 270, 270)"]


def test_numbers_are_filled_in_several_at_once(client, season):
    assert "Type at least one number" in page(client, season).submit("number").text
    saved = page(client, season).submit("number", **{box("Ann"): " 01-2 ", box("Cat"): "01-3"})
    assert "Saved 2 numbers" in saved.text
    assert numbers(season) == {"Ann": "01-2", "Cat": "01-3"}
    [text] = pdf_pages(client.get(reverse("association_pdf", args=[season.slug])).content)
    assert "Bowler Team Ben Pin Pals Dev Alley Cats" in text


def test_a_number_is_not_shared_or_overwritten_unseen(client, season):
    old = page(client, season)
    page(client, season).submit("number", **{box("Ann"): "77"})
    assert "changed since you opened" in old.submit("number", **{box("Ann"): "88"}).text
    asked = page(client, season).submit("number", **{box("Ben"): "77"})
    assert "Ben and Ann would both have the number 77" in asked.text
    assert numbers(season) == {"Ann": "77"}
