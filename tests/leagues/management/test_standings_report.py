import pytest
from django.core.management import CommandError, call_command

from leagues.models import Change, Delivery, Report, Season
from tests.factories import doubles_season
from tests.reporting import bowl, bowled_season, change, pdf_pages

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return bowled_season("amy@example.org", "bob@example.org", slug="doubles")


@pytest.fixture
def report(capsys):
    def run(*arguments):
        call_command("standings_report", *arguments)
        return [line.removeprefix("doubles: ") for line in capsys.readouterr().out.splitlines()]

    return run


def test_a_second_run_adds_and_sends_nothing(season, smtp, report):
    assert report() == ["published week 1, revision 1.", "2 sent."]
    changes = Change.objects.count()
    assert report() == ["week 1 has not changed."]
    assert (Report.objects.count(), len(smtp.log), Change.objects.count()) == (1, 2, changes)


def test_out_writes_three_files_even_when_nothing_changed(season, report, tmp_path):
    assert report()[-1] == "mail is off. An administrator can turn it on in Site settings."
    bowl(season, 2)
    report("--season", "doubles", "--week", "1", "--out", str(tmp_path / "new"))
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == [f"doubles-week-01-r1.{kind}" for kind in ("csv", "html", "pdf")]
    assert "Week 1 of 3" in pdf_pages(files[2].read_bytes())[0]


def test_a_dry_run_says_what_it_would_do(season, smtp, report):
    assert report("--dry-run") == ["would publish week 1, revision 1.", "would send 2."]
    assert (Report.objects.count(), Delivery.objects.count(), smtp.log) == (0, 0, [])
    report()
    bowl(season, 2, {"Ann": [150]})
    assert report("--dry-run") == [
        "would publish week 2, revision 1 (provisional, so not mailed).",
        "would send 0.",
    ]


def test_archived_and_unbowled_seasons_are_skipped(report):
    bowled_season(slug="doubles", is_archived=True)
    assert report() == ["There are no seasons to report."]
    assert report("--season", "doubles") == ["archived, so skipped."]
    doubles_season(slug="new")
    assert report() == ["new: no results yet."]
    assert not Report.objects.exists()


def test_a_bad_address_or_league_stops_nothing_else_but_fails_the_command(smtp, report, capsys):
    broken = bowled_season(slug="broken")
    change(broken, Season.objects.all(), rules={"team_size": 0})
    bowled_season("amy@example.org", "bob@example.org", slug="doubles")
    smtp.refused = {"amy@example.org"}
    with pytest.raises(CommandError, match="2 failed"):
        report()
    errors = capsys.readouterr().err
    assert "broken: InvalidRules: team_size" in errors
    assert "doubles: amy@example.org: Refused: 550" in errors
    assert smtp.log == [("bob@example.org", "week 1 standings")]


def test_a_folder_that_cannot_be_written_does_not_stop_the_mail(season, smtp, report, tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError):
        report("--out", str(tmp_path / "file"))
    assert "cannot write to" in capsys.readouterr().err
    assert len(smtp.log) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--season nope", "no season 'nope'. The seasons here: doubles"),
        ("--week 0", "1 or more"),
        (f"--season doubles --week {10**30}", "no results in week"),
    ],
)
def test_bad_arguments_are_named(season, report, capsys, arguments, message):
    with pytest.raises(CommandError) as error:
        report(*arguments.split())
    assert message in str(error.value) + capsys.readouterr().err
