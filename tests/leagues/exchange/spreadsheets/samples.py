import io
import re
from datetime import date

from openpyxl import Workbook
from reportlab.pdfgen.canvas import Canvas

from leagues.exchange.spreadsheets import ReadOptions, read_scores

DAY = date(2026, 10, 13)
NOTATION = "X 8/ 9- X X 7/ 81 X 9/ XX8"
FRAMES = NOTATION.split()
BOXES = "10,,8,2,9,0,10,,10,,7,3,8,1,10,,9,1,10,10,8"
RUN = "10,8,2,9,0,10,10,7,3,8,1,10,9,1,10,10,8"
TOTAL = 190


def ball_headings(spelling="f{}_t{}"):
    boxes = [(frame, ball) for frame in range(1, 11) for ball in (1, 2)] + [(10, 3)]
    return ",".join(spelling.format(*box) for box in boxes)


def frame_headings(spelling="Frame {}"):
    return ",".join(spelling.format(frame) for frame in range(1, 11))


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in worksheets.items():
        worksheet = book.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def web_page(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"


def printed(rows, widths=(18, 7)):
    """In columns of spaces, the first wider than the rest."""
    return "\n".join(
        "".join(str(cell).ljust(widths[min(at, len(widths) - 1)] - 2) + "  " for at, cell in enumerate(row))
        for row in rows
    )


def pdf(*pages):
    """Each page is a text whose spaces place its words."""
    canvas = Canvas(out := io.BytesIO(), pagesize=(900, 700))
    for page in pages:
        canvas.setFont("Helvetica", 8)
        for number, line in enumerate(page.split("\n")):
            for phrase in re.finditer(r"\S+(?: \S+)*", line):
                canvas.drawString(20 + 5 * phrase.start(), 680 - 12 * number, phrase[0])
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def read(content, **options):
    return read_scores(content.encode() if isinstance(content, str) else content, ReadOptions(**options))


def asked(content, **options):
    """The keys of the file's questions."""
    file = read(content, **options)
    assert file.faults == []
    return [question.key for question in file.questions]


def totals(content, **options):
    """Each score of a file that leaves nothing open, as a total or as its status."""
    assert all(question.answer for question in read(content, **options).questions)
    return [total for *_, total in games(content, **options)]


def games(content, **options):
    """(name, day of the month, number, total or status) for each game of a file that must be faultless."""
    file = read(content, **options)
    assert file.faults == []
    return [
        (game.person.name, game.date.day, game.number, game.score.total or game.score.status)
        for game in file.games
    ]


def faults(content, **options):
    return [str(fault) for fault in read(content, **options).faults]
