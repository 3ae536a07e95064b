import pytest
from django.core.management import CommandError, call_command

from leagues.models import Game, ImportBatch, Player
from tests.factories import PlayerFactory, PracticeGameFactory, doubles_season
from tests.leagues.exchange.importing import stored

pytestmark = pytest.mark.django_db

SHEET = "Date,Bowler,Score,Lane\n2026-09-08,Jon Smith,150,7"


@pytest.fixture
def run(tmp_path):
    def import_scores(text, *arguments):
        path = tmp_path / "scores.csv"
        path.write_text(text, "utf-8")
        call_command("import_scores", path, *arguments)

    return import_scores


def test_a_dry_run_stores_nothing(run, capfd):
    run(SHEET, "--dry-run")
    assert (
        "Columns ignored: Lane.\nDates: 2026-09-08 to 2026-09-08.\nGames for practice: 1 new"
        in capfd.readouterr().out
    )
    assert not Player.objects.exists()


def test_options_say_what_the_file_does_not(run):
    run(
        "Pts,On\n150,03/04/26\n160,",
        "--bowler=Ann",
        "--column=On=date",
        "--date-order=dmy",
        "--date=2026-04-03",
    )
    assert stored(date="2026-04-03") == [("Ann", 1, 150), ("Ann", 2, 160)]


def test_faults_go_to_standard_error_and_nothing_is_stored(run, capfd):
    with pytest.raises(CommandError, match="Nothing was imported"):
        run(SHEET + "\n2026-09-08,Ann,\x1b[2J")
    assert capfd.readouterr().err == "row 3: '\\x1b[2J' is not a score from 0 to 300\n"
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("flag", "names"),
    [
        ("--match=jon smith=John Smith", ["John Smith"]),
        ("--match=Jon Smith={id}", ["John Smith"]),
        ("--new=Jon Smith", ["Jon Smith"]),
        ("--all-new", ["Jon Smith"]),
        ("--skip=Jon Smith", []),
    ],
)
def test_flags_answer_a_question_and_can_be_given_again(run, capfd, flag, names):
    short_id = str(PlayerFactory(name="John Smith").uid)[:8]
    with pytest.raises(CommandError):
        run(SHEET)
    assert f'--match "Jon Smith={short_id}"' in capfd.readouterr().err
    for _ in range(2):
        run(SHEET, flag.format(id=short_id))
    assert [name for name, *_ in stored()] == names


def test_a_conflict_names_its_flag(run, capfd):
    PracticeGameFactory(player__name="Jon Smith", total=140)
    with pytest.raises(CommandError):
        run(SHEET)
    assert "stored as 140, but the file has 150: choose with --on-conflict" in capfd.readouterr().err
    run(SHEET, "--on-conflict=replace")
    assert stored() == [("Jon Smith", 1, 150)]


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--date=03/04/2026", "YYYY-MM-DD"),
        ("--column=Lane=pins", "is not one of"),
        ("--match=Jon", "each side"),
        ("--match=Jon Smith=Nobody at all", "no bowler's name or id"),
        ("--skip=Nobody", "no 'Nobody' in the file"),
        ("--season=none", "no season"),
    ],
)
def test_bad_options(run, flag, message):
    with pytest.raises(CommandError, match=message):
        run(SHEET, flag)


def test_files_that_cannot_be_opened(tmp_path):
    with pytest.raises(CommandError, match="not found"):
        call_command("import_scores", tmp_path / "none.csv")
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export_scores", "--out", tmp_path)


def test_export_list_and_undo(run, capfd):
    season = doubles_season()
    PracticeGameFactory()
    run(SHEET.replace("Jon Smith", "Ann"), "--season", season.slug)
    number = ImportBatch.objects.get().pk
    assert f"undo_import {number}" in capfd.readouterr().out
    call_command("export_scores", "--season", season.slug)
    assert [line[:20] for line in capfd.readouterr().out.splitlines()[1:]] == ["2026-09-08,Ann,1,150"]
    call_command("undo_import")
    assert "scores.csv into League" in capfd.readouterr().out
    call_command("undo_import", number)
    assert not season.games.exists()
    for again, message in ((number, "already"), (10**30, "no import")):
        with pytest.raises(CommandError, match=message):
            call_command("undo_import", again)
