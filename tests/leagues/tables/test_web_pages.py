"""A saved web page gives the rows that a reader sees."""

import pytest

from leagues.tables.faults import InvalidSheet
from leagues.tables.web_page import read_web_page


def cells_of(page):
    return [list(row.cells) for row in read_web_page(page, max_rows=9).rows]


def test_cells_keep_their_columns_beside_those_that_span():
    page = """<table><tr><th rowspan=2>Name<th colspan=2>High<th>Avg
    <tr><th>Game<th>Series<th>now<tr><td>Ann<br>Lee<td><td><b>5</b>67<td>163</table>"""
    assert cells_of(page) == [
        ["Name", "High", "", "Avg"],
        ["", "Game", "Series", "now"],
        ["Ann Lee", "", "567", "163"],
    ]


def test_only_text_that_is_shown_is_read():
    page = "<title>No</title><style>b {}</style><h1>Hook &amp; Eye</h1><script>1 < 2</script><p>Week&nbsp;3"
    assert cells_of(page) == [["Hook & Eye"], ["Week 3"]]


@pytest.mark.parametrize("page", ["<table><tr><td colspan=9999>1", "<p>1" * 999], ids=["wide", "long"])
def test_a_page_past_a_limit_is_refused(page):
    with pytest.raises(InvalidSheet, match="limit"):
        cells_of(page)
