"""A printout as a PDF. Importing this loads ReportLab, so callers import it only when they need it."""

import io
import threading
from collections.abc import Iterator

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from leagues.reports.formats.pdf.blocks import (
    CREAM,
    INK,
    RED,
    SOFT,
    Block,
    Fill,
    Style,
    Text,
    lines_of,
    overlay,
    paginate,
    right_aligned,
    stack,
)
from leagues.reports.formats.pdf.bracket import bracket_blocks, small_bracket_blocks
from leagues.reports.formats.pdf.cards import card_block
from leagues.reports.formats.pdf.fonts import BOLD, REGULAR, fonts_for, lacks_characters, runs
from leagues.reports.formats.pdf.tables import key_to, table_blocks
from leagues.reports.printout.playoffs import bracket_of, small_bracket_of
from leagues.reports.printout.value import (
    BRACKET,
    CARDS,
    LEADERS,
    RECAP,
    SMALL_BRACKETS,
    STANDINGS,
    SUMS,
    Printout,
    Section,
    Table,
)

_PAPERS = {"letter": LETTER, "a4": A4}
_MARGIN = 34
_FOOTER = 14
_SMALL = Style(REGULAR, 7.5, SOFT)
_PARTICULARS = Style(REGULAR, 8.5, SOFT)
_BODY = Style(REGULAR, 9)
# The share of a page up to which a section is kept on one page.
_KEPT_WHOLE = {RECAP: 0.8, LEADERS: 0.5, SUMS: 0.5}
# A bracket that takes more of a page than this is set as tables.
_TALLEST_BRACKET = 0.88
# ReportLab reads each font through one file position, shared by every thread.
_one_at_a_time = threading.Lock()


def render_pdf(printout: Printout, paper: str, page_url: str = "") -> bytes:
    """A printout as a PDF. Its web page, `page_url`, is offered if the font lacks a character."""
    page_width, page_height = _PAPERS[paper]
    room, height = page_width - 2 * _MARGIN, page_height - 2 * _MARGIN - _FOOTER
    out = io.BytesIO()
    with _one_at_a_time:
        pages = paginate(_blocks(printout, room, height, page_url), height)
        canvas = Canvas(out, _PAPERS[paper], invariant=True, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
        when = printout.occasion or f"week {printout.week}"
        canvas.setTitle(f"{printout.league}: {printout.title.lower()}, {when}")
        canvas.setAuthor(printout.league)
        canvas.setSubject(printout.season)
        footers = [_footer(printout, f"Page {at + 1} of {len(pages)}", room) for at in range(len(pages))]
        with fonts_for(text.text for block in (*pages, *footers) for text in block.texts):
            for page, footer in zip(pages, footers, strict=True):
                _draw(canvas, page, page_height - _MARGIN)
                _draw(canvas, footer, _MARGIN + _SMALL.leading)
                canvas.showPage()
            canvas.save()
    return out.getvalue()


def _blocks(printout: Printout, room: float, height: float, page_url: str) -> Iterator[Block]:
    yield _masthead(printout, room)
    particulars = stack(lines_of(printout.particulars, _PARTICULARS, room))
    if printout.particulars:
        yield from (Block(3), particulars)
    if lacks_characters(printout):
        warning = "A ? stands for a character that this PDF’s font lacks. To see it, print the web page"
        yield Block(4)
        yield from lines_of(f"{warning}: {page_url}" if page_url else f"{warning}.", _SMALL, room)
    if printout.message:
        yield Block(8)
        yield from _message(printout.message, room)
    standings = [table for each in printout.sections if each.kind == STANDINGS for table in each.tables]
    for section in printout.sections:
        if section.kind == CARDS:
            whose = " · ".join([printout.league, printout.season, printout.date_text])
            yield card_block(section, whose, room, height)
            continue
        blocks = _section(section, room, height, standings if section.kind == STANDINGS else [])
        if section.kind in _KEPT_WHOLE:
            blocks = _whole(blocks, height * _KEPT_WHOLE[section.kind])
        footnote = " ".join(filter(None, [section.footnote, key_to(section)]))
        remarks = lines_of(footnote, _SMALL, room) if footnote else []
        yield Block(11)
        start = stack([_title(section.title, room), *remarks, Block(2 if remarks else 0), *blocks[:1]])
        # Recaps are handed out page by page, so each page has the particulars.
        is_loose = section.kind == RECAP and printout.particulars
        yield start._replace(heading=stack([particulars, Block(6)])) if is_loose else start
        yield from blocks[1:]
    for note in printout.notes:
        first, *rest = _whole([_bulleted(line, room) for line in note.lines], height / 4)
        yield from (Block(11), stack([_title(note.title, room), first]), *rest)


def _section(section: Section, room: float, height: float, peers: list[Table]) -> list[Block]:
    if section.kind == SMALL_BRACKETS:
        brackets = [(table.title, small_bracket_of(table)) for table in section.tables]
        return small_bracket_blocks(brackets, section.across, room)
    if section.kind == BRACKET:
        blocks = bracket_blocks(bracket_of(section), room)
        if all(block.height <= height * _TALLEST_BRACKET for block in blocks):
            return blocks
        section = section._replace(across=2)
    return list(table_blocks(section, room, height, peers))


def _whole(blocks: list[Block], most: float) -> list[Block]:
    return [stack(blocks)] if sum(block.height for block in blocks) <= most else blocks


def _masthead(printout: Printout, room: float) -> Block:
    left = room - 170
    name = Style(BOLD, 21 if Style(BOLD, 21).width(printout.league) <= left else 15)
    title = stack(
        [
            *lines_of(printout.league, name, left),
            *lines_of(f"{printout.season} · {printout.title}", Style(REGULAR, 11, SOFT), left),
        ]
    )
    when = [
        right_aligned(room, 5, printout.week_text, Style(BOLD, 16)),
        right_aligned(room, 24.8, printout.date_text, Style(REGULAR, 11, SOFT)),
    ]
    if printout.status:
        hint = ": see the notes" if printout.notes else ""
        status = printout.status + (": scores in it were taken back" if printout.withdrawn else hint)
        when.append(right_aligned(room, 39, status, Style(BOLD, 9, RED)))
    top = overlay([(0, 0, title), (0, 0, Block(50 if printout.status else 38, when))])
    return stack([top, Block(7.5, fills=[Fill(0, 4, room, 2, INK), Fill(0, 6.8, room, 0.7, RED)])])


def _message(message: str, room: float) -> Iterator[Block]:
    lines = [line for text in message.splitlines() for line in lines_of(text, _BODY, room - 18, x=10)]
    label = lines_of("From the secretary", Style(BOLD, 9), room, x=10)
    for line in [Block(4), *label, *lines, Block(4)]:
        # The slight overlap leaves no seam between lines.
        height = line.height + 0.4
        yield line._replace(fills=[Fill(0, 0, room, height, CREAM), Fill(0, 0, 2.5, height, RED)])


def _title(title: str, room: float) -> Block:
    return stack([*lines_of(title, Style(BOLD, 11.5), room), Block(1.4)])


def _bulleted(line: str, room: float) -> Block:
    bullet = Block(0, [Text(1, 0, "•", _BODY)])
    return stack([bullet, *lines_of(line, _BODY, room - 9, x=9), Block(1)])


def _footer(printout: Printout, page: str, room: float) -> Block:
    parts = [printout.league, printout.week_text, printout.date_text, printout.status]
    label = stack(lines_of(" · ".join(filter(None, parts)), _SMALL, room - 60))
    return label._replace(texts=[*label.texts, right_aligned(room, 0, page, _SMALL)])


def _draw(canvas: Canvas, block: Block, top: float) -> None:
    for fill in block.fills:
        canvas.setFillColor(fill.colour)
        canvas.rect(_MARGIN + fill.x, top - fill.y, fill.width, -fill.height, stroke=0, fill=1)
    pen, colour, face = canvas.beginText(), "", ("", 0.0)
    for x, y, text, style in block.texts:
        if style.colour != colour:
            pen.setFillColor(colour := style.colour)
        pen.setTextOrigin(_MARGIN + x, top - y - style.size * 0.9)
        for number, (font, run) in enumerate(parts := runs(text, style.font), 1):
            if (font, style.size) != face:
                face = font, style.size
                pen.setFont(*face)
            # `textOut` measures its text, which only a run that another follows needs.
            (pen.textLine if number == len(parts) else pen.textOut)(run)
    canvas.drawText(pen)
