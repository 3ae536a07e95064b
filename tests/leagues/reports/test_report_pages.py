import pytest

from leagues.models import League, Player, Report
from leagues.reports.services.publishing import publish_report
from tests.caches import queries_of, query_counts
from tests.copies import built_once
from tests.reporting import bowl, bowled_season, change, pdf_pages

pytestmark = pytest.mark.django_db
BASE = "/seasons/doubles/"
PATHS = [
    "reports/",
    "reports/1/1/",
    "reports/1/1.pdf",
    "reports/1/1.csv",
    "blank-recaps/2/",
    "blank-recaps/2.pdf",
]


@pytest.fixture
@built_once
def season():
    season = bowled_season("amy@example.org", slug="doubles")
    publish_report(season)
    return season


@pytest.mark.parametrize("path", PATHS)
def test_pages_are_as_public_as_the_league_and_show_no_address(client, season, path):
    response = client.get(BASE + path, {"paper": "\0"})
    assert response.status_code == 200
    assert b"amy@" not in response.content
    League.objects.update(is_public=False)
    assert client.get(BASE + path).status_code == 404


@pytest.mark.parametrize("path", ["reports/1/1.pdf", "blank-recaps/2.pdf"])
def test_a_pdf_has_no_policy_that_would_block_the_browsers_viewer(client, season, path):
    response = client.get(BASE + path)
    assert response["Content-Disposition"].startswith("inline")
    assert response["Content-Security-Policy"] == "frame-ancestors 'none'"


@pytest.mark.parametrize("path", ["reports/1/2/", f"reports/{10**30}/1.pdf", f"blank-recaps/{10**30}/"])
def test_what_does_not_exist_is_not_found(client, season, path):
    assert client.get(BASE + path).status_code == 404


def test_an_old_revision_keeps_its_figures_and_points_to_the_new(client, season):
    before = client.get(BASE + "reports/1/1.pdf").content
    bowl(season, 1, {"Ann": [299]})
    publish_report(season)
    page = client.get(BASE + "reports/1/1/").text
    assert ">299<" not in page
    assert f'replaced by <a href="{BASE}reports/1/2/"' in " ".join(page.split())
    assert client.get(BASE + "reports/1/1.pdf").content == before
    assert all(f"{BASE}reports/1/{revision}/" in client.get(BASE + "reports/").text for revision in (1, 2))


def test_the_archive_reads_no_content_and_makes_no_more_queries_as_it_grows(client, season):
    def visit():
        client.get(BASE + "reports/")

    few = query_counts(visit)
    for week in (2, 3):
        bowl(season, week)
        publish_report(season)
    assert query_counts(visit) == few
    assert not any('"content"' in sql or '"snapshot"' in sql for sql in queries_of(visit))


def test_an_empty_archive_says_when_to_come_back(client):
    bowled_season(slug="doubles")
    assert "published by itself at 03:00" in client.get(BASE + "reports/").text


def test_recaps_print_and_the_page_warns_of_missing_characters(client, season):
    assert "font lacks" not in client.get(BASE + "blank-recaps/2/").text
    assert "Ben 170 45" in pdf_pages(client.get(BASE + "blank-recaps/2.pdf").content)[0]
    change(season, Player.objects.filter(name="Ann"), name="ก")
    assert "font lacks" in client.get(BASE + "blank-recaps/2/").text


def test_a_report_from_a_newer_version_is_not_guessed_at(client, season):
    Report.objects.update(content={"version": 2})
    assert client.get(BASE + "reports/1/1/").status_code == 404
