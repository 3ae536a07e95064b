"""A release's database and backups open whole, and everything in them still works."""

import gzip
import json
import re
import subprocess
from itertools import cycle
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.postgres import programs_dir
from tests.releases.make import NOTICE, SEASON, SLUG, standings
from tests.releases.released import RELEASES, assert_holds, assert_same_file, stored
from tests.releases.tournament import TOURNAMENT
from tests.releases.visitor import PASSWORD, Visitor
from tests.stored import column


def put_database(site, release):
    """As the release left it, for today's code to upgrade."""
    site.data_dir.mkdir()
    with ZipFile(release / "backup-postgresql.zip") as backup:
        backup.extract("secret_key", site.data_dir)
        dump = backup.extract("bowling.pgdump", site.folder)
    if url := site.env.get("DATABASE_URL"):
        subprocess.run([programs_dir() / "pg_restore", "--no-owner", f"--dbname={url}", dump], check=True)
    else:
        database = gzip.decompress((release / "bowling.sqlite3.gz").read_bytes())
        (site.data_dir / "bowling.sqlite3").write_bytes(database)


def signed_in_long_ago(site, facts, who):
    visitor = Visitor(site.url)
    visitor.cookies = dict(facts["cookies"][who])
    return visitor


def check_downloads(site, release, facts):
    secretary = signed_in_long_ago(site, facts, "secretary")
    for name in ("standings.json", "standings.csv", "season.json"):
        assert_same_file(secretary.open(f"{SEASON}downloads/{name}").text, release / name)
    assert secretary.open(f"{SEASON}reports/3/1.csv").text.encode() == (release / "report.csv").read_bytes()


def check_tournament_and_people(site, release, facts):
    """Since 1.2.0."""
    admin = Visitor(site.url).sign_in("admin")
    assert_same_file(admin.open(f"{TOURNAMENT}tournament.json").text, release / "tournament.json")
    assert NOTICE in admin.open(SEASON).text
    assert '"America/Chicago" selected' in admin.open("/site/settings/").text
    assert "Night Owls" in Visitor(site.url).open(facts["links"]["sign_up"]).text


def check_commands(site, release):
    assert_same_file(site.manage("export_scores").stdout, release / "scores.csv")
    for books in release.glob("treasury.*"):
        assert_same_file(site.manage("treasury", SLUG, f"--format={books.suffix[1:]}").stdout, books)
    assert "all agree" in site.manage("verify").stdout


def check_addresses(site, facts):
    visitor = Visitor(site.url).sign_in("admin")
    assert [address for address in facts["addresses"] if visitor.request(address).status != 200] == []


def check_taking_back(site, facts):
    secretary = signed_in_long_ago(site, facts, "secretary")

    def revert(change):
        secretary.open(f"{SEASON}history/").submit(to=f"/{change}/revert/").confirm("After the upgrade")

    revert(facts["correction"]["id"])
    assert_holds(standings(site), facts["correction"]["standings_before"])
    site.manage("undo_import", facts["import"]["number"])
    assert_holds(standings(site), facts["import"]["standings_before"])
    site.manage("undo_import", facts["practice_import"])
    assert column(site, "SELECT id FROM leagues_game WHERE batch_id IS NOT NULL") == []

    for change in facts["decisions"]:
        revert(change)
    season = json.loads(secretary.open(f"{SEASON}downloads/season.json").text)
    assert season["rules"]["handicap_max"] is None
    assert re.findall(r"_override|forfeit\b|2026-10-02", json.dumps(season)) == []


def check_links(site, facts):
    links = facts["links"]
    assert Visitor(site.url).request(SEASON).status == 404
    assert "Pin Pals" in Visitor(site.url).open(links["league"]).open(SEASON).text
    assert "Maya" in Visitor(site.url).open(links["watch"]).text
    assert "Night Owls" in Visitor(site.url).open(links["unsubscribe"]).text

    captain = Visitor(site.url).open_link(links["match"])
    assert (captain.side("turn"), captain.press("/")) == ("Ann, frame 1, ball 2", 200)
    friend = Visitor(site.url).open_link(links["casual"])
    assert (friend.side("turn"), friend.press("/")) == ("Maya, frame 1, ball 2", 200)
    owner = signed_in_long_ago(site, facts, "friends")
    assert owner.open(facts["casual"] + "share/").links() == [links["watch"], links["casual"]]

    assert "Ben" in Visitor(site.url).join(links["invitation"], "ben").text
    assert "Ann" in Visitor(site.url).sign_in("ann").open("/account/").text
    new_password = {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2}
    assert "new password is set" in Visitor(site.url).open(links["reset"]).submit(**new_password).text


def each_release_on(*databases):
    """The releases take turns at these, so that between the two tests each is upgraded once on both."""
    cases = list(zip(cycle(databases), RELEASES))
    return pytest.mark.parametrize(
        ("blank_site", "release"),
        cases,
        ids=lambda each: getattr(each, "name", each),
        indirect=["blank_site"],
    )


@each_release_on("sqlite", "postgresql")
def test_a_database(release, blank_site):
    site, facts = blank_site, stored(release / "site.json")
    put_database(site, release)
    with site:
        check_downloads(site, release, facts)
        check_commands(site, release)
        check_addresses(site, facts)
        if (release / "tournament.json").exists():
            check_tournament_and_people(site, release, facts)
        check_links(site, facts)
        check_taking_back(site, facts)
    assert "Traceback" not in site.log


@each_release_on("postgresql", "sqlite")
def test_a_backup(release, blank_site):
    """Once restored it is the database above, so its figures and its secret key are what is left to check."""
    site, facts = blank_site, stored(release / "site.json")
    site.manage("restore", release / f"backup-{'postgresql' if 'DATABASE_URL' in site.env else 'sqlite'}.zip")
    with site:
        check_downloads(site, release, facts)
        assert Visitor(site.url).open_link(facts["links"]["casual"]).press("/") == 200


@pytest.mark.parametrize("blank_site", ["postgresql"], indirect=True)
def test_the_oldest_sqlite_backup_moves_into_postgresql(blank_site):
    release = Path(__file__).parent / "1.0.0"
    blank_site.manage("restore", release / "backup-sqlite.zip")
    check_commands(blank_site, release)
