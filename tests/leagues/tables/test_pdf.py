"""A PDF gives its words with their places, or a message that says why it cannot."""

import io

import pytest
from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas

from leagues.tables import pdf
from leagues.tables.faults import InvalidSheet
from leagues.tables.pdf_words import read_pages


def drawn(draw, *, pages=1, **options):
    file = io.BytesIO()
    canvas = Canvas(file, (400, 400), **options)
    for _ in range(pages):
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def two_rows(canvas):
    """Drawn by columns, from the right."""
    for x, cells in ((200, ("163", "9")), (20, ("Zoë O’Brien", "Ben"))):
        for at, text in enumerate(cells):
            canvas.drawString(x, 300 - 14 * at, text)


def overprinted(canvas):
    for shift in (0, 0.4):
        canvas.translate(shift, 0)
        two_rows(canvas)


def turned():
    def on_its_side(canvas):
        canvas.translate(400, 0)
        canvas.rotate(90)
        two_rows(canvas)

    writer, file = PdfWriter(clone_from=io.BytesIO(drawn(on_its_side))), io.BytesIO()
    writer.pages[0].rotate(90)
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize("make", [lambda: drawn(two_rows), lambda: drawn(overprinted), turned])
def test_words_come_in_rows_from_the_left_and_once_each(make):
    [table] = pdf.tables_of([page.words for page in read_pages(make())])
    assert [row.cells for row in table.rows] == [["Zoë", "O’Brien", "163"], ["Ben", "9"]]
    assert table.rows[0].edges[-1].left == table.rows[1].edges[-1].left


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: drawn(lambda canvas: canvas.rect(9, 9, 99, 99)), "is a scan"),
        (lambda: drawn(two_rows, encrypt="secret"), "has a password"),
        (lambda: drawn(two_rows)[:300], "is damaged"),
        (lambda: drawn(two_rows, pages=41), "has 41 pages: the limit is 40"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(make, cause):
    with pytest.raises(InvalidSheet, match=cause):
        pdf.read_pdf(make())


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_WORDS", "holds too much"), ("_SECONDS", "takes too long")]
)
def test_a_pdf_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(pdf, limit, 0)
    with pytest.raises(InvalidSheet, match=cause):
        pdf.read_pdf(drawn(two_rows))
