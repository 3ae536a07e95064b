"""A season with more games than the log can hold. The limit is made small here."""

import io
import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from bowlingsite.backups import archive
from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.services import season_files
from leagues.models import Game, Report
from tests.leagues.exchange.season_samples import GAME, read, sample, with_value
from tests.site.tabs import Tab

# A backup sees only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)
CORRECTED = with_value(GAME, 1)


@pytest.fixture(autouse=True)
def season(monkeypatch, settings, tmp_path):
    monkeypatch.setattr(season_files, "MOST_GAMES_LOGGED", 3)
    settings.DATA_DIR = tmp_path
    return season_files.import_season(file=read(sample()), actor=COMMAND_LINE)


@pytest.fixture
def replace(tmp_path):
    def run(document, *options):
        path, printed = tmp_path / "season.json", io.StringIO()
        path.write_text(json.dumps(document))
        call_command("import_season", path, "--replace", *options, stdout=printed)
        return printed.getvalue()

    return run


def backups(folder):
    return list(folder.glob("backups/*"))


def totals_in(backup):
    archive.unpack(backup, backup.parent.parent)
    if (dump := backup.parent.parent / "bowling.pgdump").exists():
        command = ["pg_restore", "--data-only", "--table=leagues_game", "--file=-", dump]
        copy = re.search(
            r"\((.*)\) FROM stdin;\n((?s:.*))\n\\\.", subprocess.check_output(command, text=True)
        )
        cells = [row.split("\t")[copy[1].split(", ").index("total")] for row in copy[2].splitlines()]
        return {int(cell) if cell.isdigit() else None for cell in cells}
    with closing(sqlite3.connect(backup.parent.parent / "bowling.sqlite3")) as database:
        return {total for (total,) in database.execute("SELECT total FROM leagues_game")}


def totals():
    return set(Game.objects.values_list("total", flat=True))


def test_the_command_says_what_follows_and_backs_up_what_it_replaces(replace, tmp_path):
    before = totals()
    assert "Zoë Müller" in replace(CORRECTED, "--dry-run")
    assert (totals(), backups(tmp_path)) == (before, [])
    printed = replace(CORRECTED)
    [backup] = backups(tmp_path)
    assert "Zoë Müller" in printed
    assert str(backup) in printed
    assert totals_in(backup) == before != totals()


def test_so_does_the_page(client, secretary, season, tmp_path):
    season.league.secretaries.add(secretary)
    client.force_login(secretary)
    before, file = totals(), SimpleUploadedFile("season.json", json.dumps(CORRECTED).encode())
    preview = Tab(client, "/import/").submit(**{"season-file": file}).submit("replace")
    assert "Averages" in preview.text
    assert "backed up first" in preview.text
    assert backups(tmp_path) == []
    done = preview.apply()
    [backup] = backups(tmp_path)
    assert backup.name in done.text
    assert totals_in(backup) == before != totals()


def test_reports_of_weeks_that_lose_their_results_are_withdrawn(replace, season):
    report = Report.objects.create(season=season, week=1, content={})
    replace(with_value(("weeks", 0, "matches"), []))
    report.refresh_from_db()
    assert report.withdrawn_at


def test_nothing_is_replaced_without_its_backup(replace, tmp_path):
    before = totals()
    (tmp_path / "backups").write_text("")
    with pytest.raises(CommandError, match="could not be backed up"):
        replace(CORRECTED)
    assert totals() == before
