import io
from datetime import date

from openpyxl import Workbook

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


def read(content, **options):
    return read_scores(content.encode() if isinstance(content, str) else content, ReadOptions(**options))


def asked(content, **options):
    """Each question's key, and the reading that a command would keep."""
    file = read(content, **options)
    assert file.faults == []
    return {question.key: question.usual for question in file.questions}


def totals(content, **options):
    """Each score of a file that leaves nothing open, as a total or as its status."""
    assert all(question.reading for question in read(content, **options).questions)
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
