import pytest

from tests.leagues.exchange.spreadsheets.samples import (
    BOXES,
    DAY,
    NOTATION,
    RUN,
    TOTAL,
    asked,
    ball_headings,
    faults,
    frame_headings,
    games,
    pdf,
    printed,
    read,
    web_page,
    workbook,
)

TWO = [("Zoë Ray", 13, 1, 150), ("Zoë Ray", 13, 2, 150)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Bowler,Score\n2026-10-13,Zoë Ray,150\n2026-10-13,ZOË  ray,150.0",
        "SCORE;player_name;Game Date;Lane\n150,0;Zoë Ray;13.10.2026;4\n150;Zoë Ray;13.10.2026;4",
        "Name\tDate\tGame #\tPins\nZoë Ray\t10/13/26\tGame 1\t150\nZoë Ray\t10/13/26\t2nd\t150",
        "Name,Date,Game,Score\nZoë Ray,10/13/26,0,150\nZoë Ray,10/13/26,1,150",
        "Date,Name,Hdcp,Score,Scratch,Total" + "\n2026-10-13,Zoë Ray,9,159,150,159" * 2,
        "Date,First Name,Last Name,Gm1,Gm2,Gm3,Series\n2026-10-13,Zoë,Ray,150,150,,300",
        "Date,Name,Surname,1st Game,Game Two,Total\n2026-10-13,Zoë,Ray,150,150,300",
        "Date,Bowler,G1,G2\n2026-10-13,Zoë Ray,1.5E+02,１５０",
        "Date,Bowler,1,2,3,Total\n2026-10-13,Zoë Ray,150,150,-,300",
        "Date,Bowler,Game 1,Game 1 (Hdcp),Game 2 (scratch)\n2026-10-13,Zoë Ray,150,170,150",
        "Date,Bowler,Game\n2026-10-13,Zoë Ray,150\n2026-10-13,Zoë Ray,150",
        "Date,Bowler,Game,Score\n2026-10-13,Zoë Ray,practice,150\n2026-10-13,Zoë Ray,league,150",
        "Player,Name,Date,G1,G2\n17,Zoë Ray,2026-10-13,150,150",
        "Year,Month,Day,Bowler,G1,G2\n2026,Oct,13,Zoë Ray,150,150",
        "Year,Date,Bowler,G1,G2\n2026,13-Oct,Zoë Ray,150,150",
        "Week,Bowler,G1,G2\n10/13/2026,Zoë Ray,150,150",
        "| Date | Bowler | G1 | G2 |\n|---|---|---:|---:|\n| 2026-10-13 | Zoë Ray | 150 | 150 |",
        "Date        Bowler     Game 1  Game 2\n2026-10-13  Zoë Ray    150     150",
        "sep=;\nScores, all of them;;\n\nDate;Bowler;G1;G2\n;;\n2026-10-13;Zoë Ray;150;150\n",
        "Week 6: 13 October 2026\nBowler,G1,G2\nZoë Ray,150,150",
        "Date,Bowler,Score\n2026-10-13,Zoë Ray,150\nDATE,Bowler,Score\n2026-10-13,Zoë Ray,150",
        "Date,Bowler,Score\n2026-10-13,Zoë Ray,150\nScore,Name,Date\n150,Zoë Ray,2026-10-13",
        'Date,Bowler,G1,G2,Notes\n2026-10-13,Zoë Ray,150,150,"dry,\nthen\noily"',
        "Score,Date,Bowler\n150,2026-10-13,Zoë Ray\n150,2026-10-13,Zoë Ray\nKept by the club",
    ],
)
def test_one_night_written_many_ways(text):
    assert games(text) == TWO


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    assert games(f"Date,Bowler,G1,G2{ending}2026-10-13,Zoë Ray,150,150".encode(encoding)) == TWO


@pytest.mark.parametrize(
    "row",
    [
        ",Total,290,300,",
        "2026-10-13,Team Totals:,290,300,",
        "Max,,150,160,",
        ",,290,300,",
        ",,145.0,150.5,",
        ",,145,150,Average",
        "2026-10-13,Vacant,120,120,",
    ],
)
def test_rows_of_totals_are_not_games(row):
    text = f"Date,Bowler,G1,G2,Note\n2026-10-13,Max,150,160\n2026-10-13,Average Joe,140,140\n{row}"
    assert [total for *_, total in games(text)] == [150, 160, 140, 140]


def test_a_name_that_may_label_averages_is_asked_about_unless_it_has_an_id():
    rows = "2026-10-13,Ann,150\n2026-10-13,Joe Average,140,joe\n2026-10-13,Total,290\n2026-10-20,Total,0"
    file = read(f"Date,Bowler,Score\n{rows}")
    assert [question.key for question in file.questions] == ["row:Joe Average"]
    assert file.notes[0] == "Names taken for totals or vacancies: 'Joe Average', 'Total'."
    assert file.rows[-1] == "3 of totals, averages or vacancies (row 3, row 4, row 5)"
    assert [total for *_, total in games(f"Date,Bowler,Score,bowler_id\n{rows}")] == [150, 140]


def test_only_the_first_names_taken_for_totals_are_listed():
    rows = "".join(f"\n2026-10-13,Team {number} total,290" for number in range(1, 24))
    assert read(f"Date,Bowler,Score\n2026-10-13,Ann,150{rows}").notes[-1].endswith("20 total' and 3 more.")


def test_dates_and_names_written_once_for_a_block():
    text = "Date,Bowler,Score\n2026-10-13,Ann,100\n,,110\n,Ben,120\n2026-10-20,,\n,Ann,130\n,,140"
    assert games(text) == [
        *[("Ann", 13, 1, 100), ("Ann", 13, 2, 110), ("Ben", 13, 1, 120)],
        *[("Ann", 20, 1, 130), ("Ann", 20, 2, 140)],
    ]
    assert "Rows that take their date from above: 4." in read(text).notes


def test_a_gap_in_a_column_that_repeats_itself_is_a_fault():
    text = "Date,Bowler,Score\n2026-10-13,Ann,100\n2026-10-13,Ann,101\n,Ann,102\n2026-10-20,,103"
    assert faults(text) == [
        "row 4: the date is missing: fill it in, or give one for such rows (--date)",
        "row 5: the bowler's name is missing",
    ]


def test_absent_vacant_and_empty_games_keep_their_numbers():
    text = "Date,Bowler,Score\n" + "".join(
        f"2026-10-13,Ann,{s}\n" for s in ("a153", "B 153", "v120", "", "99")
    )
    assert [game[2:] for game in games(text)] == [(1, "absent"), (2, "absent"), (3, "vacant"), (5, 99)]


def test_a_second_series_on_one_date_is_numbered_on():
    text = "Date,G1,G2\n2026-10-13,100,\n2026-10-13,120,130"
    assert [game[2] for game in games(text, bowler="Ann")] == [1, 3, 4]


def test_every_fault_is_listed_with_its_row_and_value():
    text = "Date,Bowler,G1,G2\n2026-10-13,Ann,310,15o\n\n2026-02-30,Ann,150,-5\n2026-10-13,Ben,1.000,99.5"
    found = faults(text)
    assert [fault.split(" is ")[0] for fault in found] == [
        *["row 2: '310'", "row 2: '15o'", "row 4: '-5'"],
        *["row 4: '2026-02-30'", "row 5: '1.000'", "row 5: '99.5'"],
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Date,Bowler,Score\n", "no games"),
        ("Date,Score\n2026-10-13,150", "--bowler"),
        ("Bowler,Score\nAnn,150", "--date"),
        ("Date,Bowler,Series\n2026-10-13,Ann,450", "no column of scores"),
        ("Date,Bowler,Score,Score\n2026-10-13,Ann,150,160", "could both be"),
        (
            "Date,Bowler,Frame,Score\n2026-10-13,Ann,1,9\n2026-10-13,Ann,2,18",
            "neither marks nor running totals",
        ),
        (
            "Date,Bowler,Game,Score\n2026-10-13,Ann,1,99\n2026-10-13,Ann,last,99",
            "'last' is not a game number",
        ),
        ("Date,Bowler,Score,Scoring\n2026-10-13,Ann,99,candlepin", "'candlepin' is not a scoring variant"),
        (f"Date,Bowler,Score\n2026-10-13,{'n' * 101},99", "not a name of 1 to 100"),
        (
            'Date,Name,Score,Note\n2026-10-13,Ann,99,"hm\n2026-10-13,Ben,98,\n2026-10-13,Cat,97,',
            "never closed",
        ),
        ('Date,Name,Score,Note\n2026-10-13,Ann,99,"hm\n2026-10-13,Ben,98,', "never closed"),
        ('{"league": "Tuesday"}', "this is a season file"),
        (b"\xd0\xcf\x11\xe0rest", "damaged or has a password"),
        (b"\x00\x01\x02\x03\x04\x05\x06", "binary"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    assert cause in faults(text)[0]


def test_columns_can_be_assigned_by_heading_or_letter():
    assert games("On,Ann,Ben\n2026-10-13,150,160", columns={"on": "date", "B": "named", "Ben": "named"}) == [
        ("Ann", 13, 1, 150),
        ("Ben", 13, 1, 160),
    ]
    assert games("2026-10-13,Ann,150", columns={"B": "bowler", "C": "score"}) == [("Ann", 13, 1, 150)]
    assert "no column 'Z'" in faults("Date,Bowler,Score\n2026-10-13,Ann,150", columns={"Z": "score"})[0]


def test_another_programs_ids_tell_namesakes_apart():
    text = "Player ID,Name,Date,Score\n1,Ann,2026-10-13,150\n2,Ann,2026-10-13,160"
    first, second = (game.person for game in read(text).games)
    assert first.key != second.key
    assert read(text).games[0].person == first


@pytest.mark.parametrize(
    "text",
    [
        f"Ann: {NOTATION}",
        "1\nAnn\n10\n8 2\n9 0\n10\n10\n7 3\n8 1\n10\n9 1\n10 10 8",
        "1\nAnn\n10\n08 02\n09 00\n10\n10\n07 03\n08 01\n10\n09 01\n10 10 08",
        "".join(f"Ann {int(pins):02}\n" for pins in RUN.split(",")),
        "Name,Pins\n"
        + "".join(f"Ann,{n}\n" for n in (10, 8, 2, 9, 0, 10, 10, 7, 3, 8, 1, 10, 9, 1, 10, 10, 8)),
        f"bowler,score,scoring,frames\nAnn,{TOTAL},standard,{NOTATION}",
    ],
)
def test_the_files_of_score_file(text):
    assert games(text, date=DAY) == [("Ann", 13, 1, TOTAL)]
    assert "--date" in faults(text)[0]


def test_a_bad_card_gets_the_faults_of_score_file():
    assert faults("1\nAnn\n" + "7 2\n" * 9 + "7 4", date=DAY)[0].startswith("line 12: Ann, frame 10")


def test_a_bad_ball_on_each_line_is_not_taken_for_low_scores():
    assert "more than 10 pins" in faults("Name,Pins\n" + "Ann,7\n" * 20, date=DAY)[0]


@pytest.mark.parametrize(
    "save", [web_page, lambda rows: pdf(printed(rows[:3], [14]), printed(rows[3:], [14]))]
)
def test_an_ordinary_table_as_a_web_page_or_on_two_pages_of_a_pdf(save):
    rows = [
        ["Club night"],
        ["Date", "Bowler", "Game 1", "Game 2", "Game 3", "Absent"],
        ["Oct 13, 2026", "Zoë Ray", 150, "", 99, ""],
        ["Oct 20, 2026", "Ben", "", 140, "", "Y"],
    ]
    assert games(save(rows)) == [("Zoë Ray", 13, 1, 150), ("Zoë Ray", 13, 3, 99), ("Ben", 20, 2, "absent")]


def test_a_worksheet_for_each_week():
    night = [["Bowler", "G1", "G2"], ["Ann", 150, 160]]
    dated = workbook(**{"13 Oct 2026": night, "Week 2 - 20.10.2026": night})
    assert [game[1:3] for game in games(dated)] == [(13, 1), (13, 2), (20, 1), (20, 2)]
    file = read(workbook(**{"Week 1": night, "W2": night}), is_for_season=True)
    assert [game.week for game in file.games] == [1, 1, 2, 2]
    assert asked(workbook(**{"13 Oct 2026": night, "Later": night})) == ["undated:Later"]
    titled = [["Doubles", "Date:", "20 Oct 2026", "Lanes 1-2"], *night]
    assert games(workbook(A=titled))[0] == ("Ann", 20, 1, 150)


def test_a_worksheet_of_games_whose_headings_are_not_known_is_not_left_out_unasked():
    known, unknown = [["Bowler", "G1", "G2"], ["Ann", 150, 160]], [["Namn", "S1", "S2"], ["Ann", 99, 120]]
    assert asked(workbook(**{"13 Oct 2026": known, "20 Oct 2026": unknown})) == ["unread:20 Oct 2026"]


@pytest.mark.parametrize("cells", ["#REF!,150,", "=Roster!A2,150,", "Ann,,#N/A"])
def test_an_error_in_place_of_a_name_or_a_games_balls_is_a_fault(cells):
    [fault] = faults(f"Date,Bowler,Score,Frames\n{DAY},Ben,,{NOTATION}\n{DAY},{cells}")
    assert "mend any error" in fault


@pytest.mark.parametrize(
    "text",
    [
        ",2026-10-13,,2026-10-20\nBowler,G1,G2,G1,G2,Average\nAnn,150,160,,170,160\nBen,99,,,,99",
        "Bowler,2026-10-13,,2026-10-20\n,G1,G2,G1,G2\nAnn,150,160,,170\nBen,99",
        "Name,2026-10-13,,2026-10-20\n,1,2,1,2\nAnn,150,160,,170\nBen,99",
        "Bowler,2026-10-13 G1,2026-10-13 G2,2026-10-20 G1,2026-10-20 G2\nAnn,150,160,,170\nBen,99",
        ",,13 Oct 2026,,,20 Oct 2026\nBowler,1,2,Total,1,2,Total\nAnn,150,160,310,,170,170\nBen,99,,99",
    ],
)
def test_games_repeated_under_each_date(text):
    assert games(text) == [("Ann", 13, 1, 150), ("Ann", 13, 2, 160), ("Ben", 13, 1, 99), ("Ann", 20, 2, 170)]
    assert asked(text) == []


def test_games_under_a_missing_date_do_not_take_the_one_before():
    text = ",2026-10-13,,2026-10-20\nBowler,G1,G2,G1,G2,G1,G2\nAnn,1,2,3,4,5,6"
    assert "is not a date" in faults(text)[0]


@pytest.mark.parametrize(
    "frames",
    [
        "10,8 / 2,9 / 0,10,10,7/3,8 / 1,10,9 / 1,10 / 10 / 8",
        "X /,8 / /,9 / -,10 /,X,7 / /,8 / 1,X,9 / 1,X / X / 8",
    ],
)
def test_a_slash_between_the_balls_of_a_frame(frames):
    assert games(f"Date,Bowler,{frame_headings()}\n{DAY},Ann,{frames}") == [("Ann", 13, 1, TOTAL)]


@pytest.mark.parametrize("heading", ["F{} Ball {} Player", "F{}B{}BowlerName"])
def test_a_name_beside_each_ball(heading):
    text = f"Date,{ball_headings(heading)},{ball_headings()}\n{DAY},{'Ann,' * 20}{{}},{BOXES}"
    assert games(text.format("")) == [("Ann", 13, 1, TOTAL)]
    assert (asked(text.format("Ben")), games(text.format("Ben"))) == (["baker"], [])
