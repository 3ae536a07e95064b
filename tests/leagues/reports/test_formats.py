import csv
import io
import unicodedata

import pytest
from hypothesis import given, strategies
from pypdf import PdfReader

from leagues.models import League, Player, Season
from leagues.reports.formats.files import render_file
from leagues.reports.formats.pdf.fonts import REGULAR, printable, width, wrap
from leagues.reports.services.publishing import draft_report
from tests.reporting import bowled_season, change, pdf_pages, printout_of, tables
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


def renamed(**names):
    season = bowled_season(report_message="Dues are <b>owed</b>.\n\nThank you.", slug="doubles")
    for old, new in names.items():
        change(season, Player.objects.filter(name=old), name=new)
    return draft_report(season)


def test_the_figures_can_be_read_back_out_of_the_pdf():
    report = renamed(Ann="Łukasz", Ben=unicodedata.normalize("NFD", "Nguyễn"), Dev="Жан\u200bна")
    text = " ".join(pdf_pages(render_file(report, "pdf")))
    for expected in (
        "Week 1 of 3",
        "1 1 Pin Pals 2½ 1½ 0 62.5 320 108 1334 1010 390 1010",
        "Łukasz 163 bk150 63 490 3 200 490 150 140 200 490",
        "Nguyễn 173 bk170 45",
        "Жанна 175 bk180 36 350 2 180 180 170 a170 520",
        "Dues are <b>owed</b>. Thank you.",
    ):
        assert expected in text
    assert "font lacks" not in text


def test_chinese_japanese_korean_and_shekels_are_embedded():
    # One after the other, as each PDF has a font of its own characters.
    for name in ("张伟 ₪5", "葛\U000e0100城 さくら", "김민준"):
        content = render_file(renamed(Ann=name), "pdf")
        text = " ".join(pdf_pages(content))
        assert f"{name.replace(chr(0xE0100), '')} 163" in text
        assert "?" not in text
        fonts = PdfReader(io.BytesIO(content)).pages[0]["/Resources"]["/Font"].values()
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
        Season.objects.filter(slug="doubles").update(slug=name)


@pytest.mark.parametrize(("teams", "games"), [(28, 3), (4, 6)])
def test_the_compact_sheet_fits_five_pages_and_keeps_each_row_on_a_line(teams, games):
    season = generated_season(teams=teams, size=5, weeks=2, bowled=1, rules={"games_per_night": games})
    change(season, League.objects.all(), compact_report=True)
    long = season.registrations.filter(team__number=4).first().player_id
    change(season, Player.objects.filter(pk=long), name="Wolfgang Wolfeschlegelstein-Hausen")
    report = draft_report(season)
    pages = pdf_pages(render_file(report, "pdf"))
    assert len(pages) <= 5
    for row in (row for table in tables(printout_of(report), "Rosters").values() for row in table):
        printed = row if games == 3 else [*row[:8], row[-1]]
        assert " ".join(filter(None, printed)) in " ".join(pages)


def test_the_pdf_owns_up_to_characters_that_it_lacks():
    text = " ".join(pdf_pages(render_file(renamed(Ann="ก Ann"), "pdf", site_url="https://lanes.example")))
    assert "? Ann 163" in text
    assert "print the web page: https://lanes.example/seasons/doubles/reports/1/1/" in text


@pytest.mark.parametrize(("paper", "size"), [("letter", [612, 792]), ("a4", [595, 842])])
def test_a_large_league_loses_no_row_and_stays_on_the_paper(paper, size):
    season = generated_season(teams=64, size=2, weeks=2, bowled=1, rules={"games_per_night": 6})
    change(season, season.teams.filter(number__lt=9), name="Wolfeschlegelstein-Hausen & Sons " * 3)
    report = draft_report(season)
    content = render_file(report, "pdf", paper=paper)
    pages = pdf_pages(content)
    rows = [row for table in tables(printout_of(report), "Rosters").values() for row in table]
    assert len(rows) >= 128
    assert all(" ".join(filter(None, row)) in " ".join(pages) for row in rows)
    assert pages[1].startswith("Place No. Team Won")
    assert pages[-1].endswith(f"Page {len(pages)} of {len(pages)}")
    places = []
    for page in PdfReader(io.BytesIO(content)).pages:
        assert [round(side) for side in page.mediabox[2:]] == size
        page.extract_text(visitor_operand_before=lambda op, args, *_: op == b"Tm" and places.append(args[4:]))
    assert all(30 < x < size[0] - 34 and 30 < y < size[1] - 30 for x, y in places if x or y)


def test_the_same_report_makes_the_same_pdf():
    report = renamed(Ann="李 Ann")
    assert render_file(report, "pdf") == render_file(report, "pdf")


@given(strategies.text("Wi -李ễ\n", max_size=60), strategies.integers(12, 120))
def test_wrapping_fits_and_loses_nothing(text, room):
    lines = wrap(text, REGULAR, 9, room)
    assert all(width(line, REGULAR, 9) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == printable(text).replace(" ", "")


def test_csv_has_plain_numbers_and_no_formulas():
    rows = list(csv.reader(io.StringIO(render_file(renamed(Ann="=1+1"), "csv").decode("utf-8-sig"))))
    assert rows[0][1:4] == ["Autumn 2026", "Week 1 of 3", "2026-09-08"]
    assert rows[4][:7] == ["1", "1", "Pin Pals", "2.5", "1.5", "0", "62.5"]
    assert ["'=1+1", "200"] in rows
    assert ["Ben", "173", "170"] in [row[:3] for row in rows]
    assert ["Dues are <b>owed</b>.\n\nThank you."] in rows


def test_the_html_file_stands_alone_and_keeps_names_as_text():
    html = render_file(renamed(Ann="<i>Ann</i>"), "html").decode()
    assert "&lt;i&gt;Ann" in html
    assert "@media print" in html
    assert not any(markup in html for markup in ("<i>", "<b>", "<link", "<script"))
