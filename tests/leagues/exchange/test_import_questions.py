"""A file's own questions, on the page and from the command, and what is remembered of the answers."""

from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from leagues.models import Game
from tests.factories import UserFactory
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


def test_a_command_keeps_a_zero_and_two_spellings_but_warns(tmp_path):
    text = "Date,Bowler,Score\n2026-10-06,John Smith,150\n2026-10-13,Jon Smith,0"
    said = run(tmp_path, text)
    assert "--answer zeros=absent" in said
    assert "--answer 'spelling:Jon Smith=one'" in said
    assert stored() == [("John Smith", 1, 150), ("Jon Smith", 1, 0)]
    assert "spelling" not in run(tmp_path, text)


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
    assert "as you said of your last file" in following.text
    following.submit("import")
    assert stored() == [("Иван", 1, 150)] * 2
    assert "as you said" not in upload("A;B;C\n2026-10-20;Ann;150").text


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
