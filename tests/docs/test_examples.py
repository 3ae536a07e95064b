"""The docs' examples give what the docs say."""

import doctest
import io
import json
import re
import shlex
from datetime import date
from pathlib import Path
from uuid import UUID

import pytest
from django.core.management import CommandError, call_command

from leagues.models import Game
from leagues.moving.schedule_text import read_schedule
from leagues.setup.sheets import read_sheet
from scoring.readers import read_games
from tests.docs.manual import PAGES, blocks, name_of, prose
from tests.factories import RegistrationFactory, TeamFactory
from tests.leagues.exchange.season_samples import with_value
from tests.leagues.exchange.spreadsheets.samples import workbook
from tests.server import ROOT

DOCS = ROOT / "docs"


def run(*arguments):
    """All that a command prints, its refusal included."""
    printed = io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=printed, stderr=printed)
    except CommandError as error:
        printed.write(f"CommandError: {error}\n")
    return printed.getvalue()


def sessions(page, command):
    """The arguments of each console example of a command, and the output shown."""
    example = re.compile(rf"^\$ .*\b({command} .*)\n((?:[^$\n].*\n)*)", re.MULTILINE)
    return [
        (shlex.split(line), shown)
        for block in blocks(page, "console")
        for line, shown in example.findall(block)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=name_of)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, None
    )
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


def test_scoring_the_sample_file(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = [each for page in PAGES for each in sessions(page, "score_file") if each[1]]
    assert examples
    for arguments, shown in examples:
        assert run(*arguments) == shown


def test_the_card_is_the_start_and_end_of_a_real_one():
    start, end = blocks(DOCS / "files.md", "text", under="Card")[0].split("...\n")
    games = read_games((start + "9 0\n" * 14 + end).encode())
    assert [(each.name, each.game.score) for each in games] == [("Maya", 130), ("Tomás", 110)]


def test_a_game_on_each_line():
    games = read_games(blocks(DOCS / "files.md", "text", under="A game on each line")[0].encode())
    assert [(each.name, each.game.score) for each in games] == [
        ("Maya", 190),
        ("Tomás", 158),
        ("Rao, Priya", 177),
    ]


def test_a_ball_on_each_line():
    start = blocks(DOCS / "files.md", "text", under="A ball on each line")[0]
    games = read_games((start + "Maya 0\nTomás 0\n" * 18).encode())
    assert [(each.name, each.game.score) for each in games] == [("Maya", 10), ("Tomás", 7)]


def test_faults_in_a_card(tmp_path):
    lines = (ROOT / "input.txt").read_text("utf-8").splitlines()
    lines[8], lines[31] = "8 4", "7 3"
    (tmp_path / "card.txt").write_text("\n".join(lines), "utf-8")
    assert blocks(DOCS / "files.md", "text", under="Faults")[0] in run("score_file", tmp_path / "card.txt")


def test_pasted_rosters():
    def read(text):
        teams = read_sheet(text).teams
        return {team.name: [(each.name, each.entering_average) for each in team.bowlers] for team in teams}

    [listed], [table] = (
        blocks(DOCS / page, "text") for page in ("guides/first-season.md", "league-setup.md")
    )
    pin_pals = {"Pin Pals": [("Ann Lee", 163), ("Ben Okafor", None)]}
    assert read(table) == pin_pals
    alley_cats = {"Alley Cats": [("Cat Diaz", 188), ("Dev Rao", 141)]}
    assert read(listed) == pin_pals | alley_cats
    assert read(re.search("`(Alley Cats: .*?)`", prose(DOCS / "league-setup.md"))[1]) == alley_cats


def test_moving_a_league():
    text, schedule = blocks(DOCS / "moving.md", "text")
    sheet = read_sheet(text)
    assert [(team.number, team.standing["won"], len(team.bowlers)) for team in sheet.teams] == [
        (2, 30.5, 2),
        (1, 17.5, 2),
    ]
    weeks = read_schedule(schedule, dict(enumerate("ABCD", 1)), first_week=13, first_date=date(2026, 12, 1))
    assert [len(week.fixtures) for week in weeks] == [2, 0]


@pytest.mark.django_db
class TestWithADatabase:
    @pytest.fixture(autouse=True)
    def _in_an_empty_folder(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)

    def test_the_season_file(self):
        Path("friday.json").write_text(blocks(DOCS / "season-file.md", "json")[0], "utf-8")
        assert "Imported Friday Singles, Spring 2027" in run("import_season", "friday.json")
        bowlers = json.loads(run("standings", "friday-2027", "--format=json"))["bowlers"]
        assert {each["id"]: each["games"] for each in bowlers} == {"mo": 2, "li": 1}

    def test_faults_in_a_season_file(self):
        season = with_value(("bowlers", 3, "entering_avg"), 140)
        season["weeks"].append(
            {"number": 3, "date": "2027-03-18", "matches": [{"lane": 1, "sides": [{"team": 1}, {"team": 9}]}]}
        )
        Path("spring.json").write_text(json.dumps(season))
        assert run("import_season", "spring.json") == blocks(DOCS / "season-file.md", "text")[0]

    def test_importing_a_workbook(self):
        rows = [
            ["Date", "Bowler", "Game 1", "Game 2", "Total"],
            ["2026-10-06", "Ann", 150, 160, 310],
            ["2026-10-06", "Ben", 120, 130, 250],
            ["2026-10-13", "Cat", 170, 180, 350],
            ["2026-10-20", "Ann", 140, 150, 290],
        ]
        Path("club.xlsx").write_bytes(workbook(Scores=rows))
        [(arguments, shown)] = sessions(DOCS / "import-export.md", "import_scores")
        assert re.sub(r"\d+$", "1", run(*arguments)) == shown
        assert Game.objects.count() == 8

    def test_a_question_about_a_name(self):
        known = RegistrationFactory(
            player__name="John Smith",
            player__uid=UUID("3f2a91c0".ljust(32, "0")),
            season__name="2026",
            season__league__name="Tuesday Mixed",
        )
        known.team = TeamFactory(season=known.season, name="Pin Pals")
        known.save()
        Path("club.csv").write_text("Date,Bowler,Score\n2026-10-06,Jon Smith,150\n")
        shown = blocks(DOCS / "import-export.md", "text", under="Names")[0]
        assert " ".join(shown.split()) in run("import_scores", "club.csv")
