"""The files that a release wrote are read whole."""

import io
import json

import pytest
from django.core.management import call_command

from leagues.exchange.season_file.reader import read_season_file
from leagues.models import Report
from tests.factories import SeasonFactory
from tests.releases import tournament
from tests.releases.make import SLUG
from tests.releases.released import (
    RELEASES,
    assert_holds,
    assert_same_file,
    each_release,
    each_release_with,
    read,
    stored,
)

pytestmark = pytest.mark.django_db


def run(*arguments):
    printed = io.StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


@each_release
def test_a_season_file(release):
    run("import_season", release / "season.json")
    assert_same_file(run("export_season", SLUG), release / "season.json")
    for kind in ("json", "csv"):
        assert_same_file(run("standings", SLUG, "--format", kind), release / f"standings.{kind}")
    for books in release.glob("treasury.*"):
        assert_same_file(run("treasury", SLUG, "--format", books.suffix[1:]), books)
    for pots in release.glob("side-action.json"):
        assert_same_file(run("side_action", SLUG, "--week=2", "--format=json"), pots)


@each_release_with("tournament.json")
def test_a_tournament_file(release):
    run("import_tournament", release / "tournament.json")
    assert_same_file(run("export_tournament", tournament.SLUG), release / "tournament.json")
    assert_same_file(run("tournament", tournament.SLUG, "--format=json"), release / "results.json")


@each_release
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_score_export(release, kind, tmp_path):
    def games(rows):
        """Imported with no season, they are practice games."""
        own = ("date", "bowler", "game", "score", "frames", "scoring", "guest", "pins_left", "bowler_id")
        return sorted([row[column] for column in own] for row in rows)

    run("import_scores", release / f"scores.{kind}")
    run("export_scores", "--out", tmp_path / "scores.csv")
    assert games(stored(tmp_path / "scores.csv")) == games(stored(release / "scores.csv"))


@each_release
def test_a_published_report(release, client):
    report = Report.objects.create(season=SeasonFactory(), week=3, content=stored(release / "report.json"))
    address = report.get_absolute_url().removesuffix("/")
    assert client.get(f"{address}.csv").content == (release / "report.csv").read_bytes()
    assert "Ivy Newcomer" in client.get(f"{address}/").text
    assert client.get(f"{address}.pdf").content.startswith(b"%PDF")


@each_release
@pytest.mark.parametrize("kind", ["json", "csv"])
def test_a_score_file(release, kind):
    printed = run("score_file", release / "games.txt", "--format", kind)
    assert_holds(read(printed, f".{kind}"), stored(release / f"games.{kind}"))


@pytest.mark.parametrize("release", RELEASES[:2], ids=lambda folder: folder.name)
def test_a_match_that_was_reopened_in_a_closed_week_stays_open(release):
    """Since 1.2.0, a file says so."""
    document = stored(release / "season.json")
    del document["weeks"][0]["matches"][0]["closed"]
    [week, *_] = read_season_file(json.dumps(document).encode()).facts.weeks
    assert (week.closed, week.matches[0].closed) == (True, False)
