from datetime import date

import pytest

from tests.leagues.exchange.spreadsheets.samples import DAY, faults, read


def sheet(*dates):
    return "Date;Bowler;Score\n" + "".join(f"{each};Ann;150\n" for each in dates)


def dates(*written, **options):
    file = read(sheet(*written), **options)
    assert file.faults == []
    return [game.date for game in file.games]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2026-10-13",
            "2026/10/13",
            "20261013",
            "10132026",
            "46308",
            "46308.8125",
            "13.10.2026",
            "10-13-26",
        ),
        *("2026-10-13T19:30:00Z", "2026-10-13 19:30:00.5+02:00", "10/13/2026 7:30 PM", "10/13/2026 7pm EDT"),
        *("Oct 13, 2026", "13-Oct-26", "Tuesday, October 13th 2026", "13. Oktober 2026", "2026 Oct 13"),
        *("Week 6 - 10/13/2026", "1791849600000", "1791849600000.0", "1791892800"),
    ],
)
def test_spellings(text):
    assert dates(text) == [DAY]


def test_one_date_settles_the_whole_file():
    assert dates("03/04/2026", "25/04/2026")[0] == date(2026, 4, 3)
    assert dates("03/04/2026", "04/25/2026")[0] == date(2026, 3, 4)
    assert dates("04/04/99") == [date(1999, 4, 4)]


def test_an_unsettled_order_is_refused_until_it_is_given():
    [fault] = faults(sheet("2026-01-30", "03/04/2026"))
    assert fault.startswith("row 3: '03/04/2026' could be 3 April 2026 or 4 March 2026")
    assert "--date-order" in fault
    assert dates("03/04/2026", date_order="mdy") == [date(2026, 3, 4)]


def test_a_short_year_in_front_is_not_taken_for_the_day():
    assert "--date-order ymd" in faults(sheet("26-10-06", "26-10-13"))[0]
    assert dates("26-10-13", date_order="ymd") == [DAY]


def test_orders_that_contradict_each_other():
    assert "row 2" in faults(sheet("25/04/2026", "04/26/2026"))[0]
    assert (
        "'25/04/2026' is not a date with the month first" in faults(sheet("25/04/2026"), date_order="mdy")[0]
    )


@pytest.mark.parametrize("text", ["10/13", "Oct 2026", "2026-13-01", "0001-01-01", "soon", "9" * 70, "1/2/3"])
def test_what_is_not_a_date(text):
    assert "is not a date" in faults(sheet(text))[0]
