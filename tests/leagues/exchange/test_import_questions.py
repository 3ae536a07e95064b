"""A file's own questions, on the page and from the command, and what is remembered of the answers."""

from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from leagues.exchange.season_file.writer import export_season
from leagues.models import Game
from tests.factories import UserFactory, doubles_season
from tests.leagues.exchange.importing import stored
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db

HEADINGS = "Date,Bowler,G1,G2,Series\n"


@pytest.fixture
def upload(client):
    client.force_login(UserFactory(administrator=True))

    def preview(text, encoding="utf-8"):
        return Tab(client, "/import/").submit(
            "import", file=SimpleUploadedFile("scores.csv", text.encode(encoding))
        )

    return preview


def answer(tab, value):
    [name] = [name for form in tab.forms for name in form.kinds if name.startswith("answer-")]
    return tab.submit("import", **{name: value})


def run(tmp_path, text, *flags):
    (path := tmp_path / "scores.csv").write_text(text)
    errors = StringIO()
    try:
        call_command("import_scores", path, *flags, stdout=StringIO(), stderr=errors)
    except CommandError as error:
        errors.write(str(error))
    return errors.getvalue()


def test_a_command_stops_at_a_contradiction_and_names_the_flag(tmp_path):
    text = HEADINGS + "2026-10-06,Ann,150,160,310\n2026-10-13,Ann,158,160,345"
    said = run(tmp_path, text)
    assert ("--answer series=ignore" in said, "Nothing was imported" in said, stored()) == (True, True, [])
    assert run(tmp_path, text, "--answer", "series=ignore") == ""
    assert len(stored()) == 4


def test_a_command_takes_no_reading_for_granted(tmp_path):
    text = "Date,Bowler,Score\n2026-10-06,John Smith,150\n2026-10-13,Jon Smith,0"
    said = run(tmp_path, text)
    assert ("--answer zeros=absent" in said, "--answer 'spelling:Jon Smith=one'" in said) == (True, True)
    assert stored() == []
    assert run(tmp_path, text, "--answer", "zeros=bowled", "--all-new") == ""
    assert stored() == [("John Smith", 1, 150), ("Jon Smith", 1, 0)]
    assert "spelling" not in run(tmp_path, text)


def test_two_spellings_that_were_joined_stay_so(tmp_path):
    head = "Date,Bowler,Score\n"
    run(
        tmp_path,
        head + "2026-10-06,John Smith,150\n2026-10-13,Jon Smith,160",
        "--answer=spelling:Jon Smith=one",
    )
    assert run(tmp_path, head + "2026-10-20,Jon Smith,170") == ""
    assert [name for name, *_ in stored()] == ["John Smith"] * 3


def test_a_league_remembers_names_and_columns_for_the_command_and_the_page(tmp_path, client):
    season, other = doubles_season(weeks=3), doubles_season()
    week, into = "Week,Wer,G1,G2,G3\n{},Annie,150,160,170", f"--season={season.slug}"
    answers = (
        "--column=Wer=bowler",
        f"--match=Annie={season.registrations.get(player__name='Ann').player.uid}",
    )
    assert run(tmp_path, week.format(1), into, *answers, "--dry-run") == ""
    assert "no column of names" in run(tmp_path, week.format(1), into)
    assert run(tmp_path, week.format(1), into, *answers) == run(tmp_path, week.format(2), into) == ""
    assert "no column of names" in run(tmp_path, week.format(1), f"--season={other.slug}")
    client.force_login(UserFactory(administrator=True))
    file = SimpleUploadedFile("scores.csv", week.format(3).encode())
    done = Tab(client, "/import/").submit("import", file=file, season=season.slug).submit("import")
    assert "this match will still lack scores for Ben (games 1, 2, 3)" in done.text
    assert [name for name, *_ in stored(total__isnull=False)] == ["Ann"] * 9


def test_scoring_a_file_asks_before_it_shows_any_figures(client):
    def file():
        return {"score-file": SimpleUploadedFile("a.csv", f"{HEADINGS}2026-10-06,Ann,150,0,150".encode())}

    page = Tab(client, "/import/").submit("score", **file())
    assert "Nothing was stored" not in page.text
    [name] = [name for form in page.forms for name in form.kinds if name.startswith("answer-")]
    assert "1 game. Nothing was stored" in page.submit("score", **file(), **{name: "skip"}).text


def test_a_file_in_the_wrong_box_is_taken_for_what_it_is(upload, client, tmp_path):
    whole, scores = export_season(doubles_season()), HEADINGS + "2026-10-06,Ann Ray,150,160,310"
    assert "Replace the season" in upload(whole).text
    assert "use import_season" in run(tmp_path, whole)
    with pytest.raises(CommandError, match="use import_season"):
        call_command("score_file", str(tmp_path / "scores.csv"))
    file = SimpleUploadedFile("scores.csv", scores.encode())
    page = Tab(client, "/import/").submit(**{"season-file": file})
    assert "This is a sheet of scores" in page.text
    assert "New games" in page.submit(season="-").text
    (path := tmp_path / "scores.csv").write_text(scores)
    with pytest.raises(CommandError, match="use import_scores"):
        call_command("import_season", path)


def test_the_page_stores_no_zero_unasked(upload):
    preview = upload(HEADINGS + "2026-10-06,Ann,150,0,150").submit("import")
    assert stored() == []
    assert "2 games added" in answer(preview, "bowled").text


def test_an_answer_that_changes_the_games_is_shown_first(upload):
    preview = answer(upload(HEADINGS + "2026-10-06,Ann,150,0,150"), "skip")
    assert stored() == []
    preview.submit("import")
    assert stored() == [("Ann", 1, 150)]


def test_columns_letters_and_the_encoding_are_remembered_for_the_same_headings(upload):
    week = "День;Кто;Очки\n2026-10-{};Иван;s150"
    roles = {"column-A": "date", "column-B": "bowler", "column-C": "score"}
    readable = upload(week.format("06"), "cp1251").submit("update", encoding="cp1251")
    answer(readable.submit("update", **roles), "bowled").submit("import")
    following = upload(week.format("13"), "cp1251")
    assert "Your answers for the last file" in following.text
    following.submit("import")
    assert stored() == [("Иван", 1, 150)] * 2
    assert "Your answers for the last file" not in upload("A;B;C\n2026-10-20;Ann;150").text


def test_trusting_one_files_games_is_not_remembered(upload):
    text = HEADINGS + "2026-10-{0},Ann,150,160,310\n2026-10-{0},Ben,158,160,345"
    answer(upload(text.format("06")), "ignore").submit("import")
    upload(text.format("13")).submit("import")
    assert Game.objects.count() == 4


def test_garbled_names_are_not_imported_and_the_page_asks_for_the_encoding(upload):
    page = upload("Date,Bowler,Score\n2026-10-13,Иван Петров,150", "cp1251")
    assert "'Èâàí' is no name" in page.text
    with pytest.raises(LookupError):
        page.fill("import")
    assert "Иван Петров" in page.submit("update", encoding="cp1251").text


def test_a_row_of_several_games_is_previewed_as_a_recap_prints_it(upload):
    page = upload("Date,Team,Bowler,G1,G2,G3\n2026-10-06,Otters,Ann,150,a140,171")
    assert "6 Oct 2026 · Otters Ann 150 absent 171" in page.text
