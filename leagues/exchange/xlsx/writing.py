"""Writes rows as an XLSX workbook (ECMA-376). openpyxl and XlsxWriter both take ten times as long."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice
from string import ascii_uppercase
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from leagues.tables.rows import LAST_ROW

Cell = str | int | Decimal | datetime.date | None

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINK = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_DAY_ZERO = datetime.date(1899, 12, 30)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ROWS_PER_WRITE = 1000
# Style 1 is for dates, and 2 for two decimals. The rest is the least that a workbook has.
_STYLES = (
    f'<styleSheet {_MAIN}><numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>'
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders>'
    '<cellStyleXfs count="1"><xf/></cellStyleXfs>'
    '<cellXfs count="3"><xf xfId="0"/><xf xfId="0" numFmtId="164" applyNumberFormat="1"/>'
    '<xf xfId="0" numFmtId="2" applyNumberFormat="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


def write_workbook(
    out: IO[bytes], title: str, widths: Mapping[str, int], rows: Iterator[Sequence[Cell]]
) -> None:
    """`widths` is by heading, for up to 26 columns. Rows that overflow a worksheet go on in another."""
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        titles: list[str] = []
        while (first := list(islice(rows, 1))) or not titles:
            titles.append(f"{title} {len(titles) + 1}" if titles else title)
            own = chain([list(widths)], first, islice(rows, LAST_ROW - 2))
            with archive.open(f"xl/worksheets/sheet{len(titles)}.xml", "w") as part:
                for text in _worksheet(widths.values(), own):
                    part.write(text.encode())
        for name, xml in _other_parts(titles).items():
            archive.writestr(name, _DECLARATION + xml)


def _worksheet(widths: Iterable[int], rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    columns = (
        f'<col min="{n}" max="{n}" width="{width}" customWidth="1"/>' for n, width in enumerate(widths, 1)
    )
    yield (
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{''.join(columns)}</cols><sheetData>"
    )
    lines = (_row(number, cells) for number, cells in enumerate(rows, 1))
    while some := "".join(islice(lines, _ROWS_PER_WRITE)):
        yield _NOT_IN_XML.sub(" ", some)
    yield "</sheetData></worksheet>"


def _row(number: int, cells: Sequence[Cell]) -> str:
    parts = []
    for letter, value in zip(ascii_uppercase, cells, strict=False):
        if isinstance(value, str):  # Never a formula, whatever it starts with.
            text = f'<is><t xml:space="preserve">{escape(value)}</t></is>'
            parts.append(f'<c r="{letter}{number}" t="inlineStr">{text}</c>')
        elif isinstance(value, datetime.date):
            parts.append(f'<c r="{letter}{number}" s="1"><v>{(value - _DAY_ZERO).days}</v></c>')
        elif isinstance(value, Decimal) and value.as_tuple().exponent == -2:
            parts.append(f'<c r="{letter}{number}" s="2"><v>{value}</v></c>')
        elif value is not None:
            parts.append(f'<c r="{letter}{number}"><v>{value}</v></c>')
    return f'<row r="{number}">{"".join(parts)}</row>'


def _other_parts(titles: Sequence[str]) -> dict[str, str]:
    kinds = {f"worksheets/sheet{number}.xml": "worksheet" for number in range(1, len(titles) + 1)}
    kinds["styles.xml"] = "styles"
    types = (
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in (kinds | {"workbook.xml": "sheet.main"}).items()
    )
    sheets = (f'<sheet name="{title}" sheetId="{n}" r:id="rId{n}"/>' for n, title in enumerate(titles, 1))
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{"".join(types)}</Types>'
        ),
        "_rels/.rels": _links({"xl/workbook.xml": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": _links(kinds),
        "xl/workbook.xml": (
            f'<workbook {_MAIN} xmlns:r="{_LINK}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{''.join(sheets)}</sheets></workbook>"
        ),
        "xl/styles.xml": _STYLES,
    }


def _links(kinds: Mapping[str, str]) -> str:
    links = (
        f'<Relationship Id="rId{number}" Type="{_LINK}/{kind}" Target="{target}"/>'
        for number, (target, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(links)}</Relationships>'
