"""A file's series, averages and totals, set against its games."""

import pytest

from tests.leagues.exchange.spreadsheets.samples import DAY, asked, faults, read, totals

A = "absent"


def sheet(headings, *rows):
    return f"Date,Bowler,{headings}\n" + "".join(
        f"2026-10-{day:02},Ann,{row}\n" for day, row in enumerate(rows, 1)
    )


@pytest.mark.parametrize("heading", ["SS", "Series", "Total", "Scratch Total"])
def test_equal_games_beside_a_series_of_0_are_absences(heading):
    text = sheet(f"G1,G2,{heading}", "150,160,310", "155,155,0", "140,140,280")
    assert totals(text) == [150, 160, A, A, 140, 140]
    assert asked(text) == []


def test_a_series_that_disagrees_must_be_answered():
    text = sheet("G1,G2,G3,Series", "150,160,170,480", "158,160,170,515", "100,110,120,330")
    [question] = read(text).questions
    assert question.key == "series"
    assert "row 3: 158 + 160 + 170 = 488, not 515" in question.text
    assert totals(text, answers={"series": "ignore"})[3] == totals(text, columns={"Series": ""})[3] == 158


def test_a_game_that_the_series_leaves_out_may_be_an_absence():
    text = sheet("G1,G2,G3,SS", "150,160,170,480", "145,160,171,331")
    assert asked(text) == ["left-out"]
    assert totals(text, answers={"left-out": A})[3:] == [A, 160, 171]


def test_equal_games_with_no_series_are_asked_about():
    text = sheet("G1,G2,SS", "150,160,310", "145,145,")
    assert asked(text) == ["no-series"]
    assert totals(text, answers={"no-series": A}) == [150, 160, A, A]


@pytest.mark.parametrize(
    ("headings", "rows"),
    [
        ("G1,G2,Hdcp,Total", ["150,160,20,350", "140,140,0,280"]),
        ("G1,G2,Hdcp,Total", ["150,160,41,351", "140,140,45,325"]),
        ("G1,G2,Total", ["150,160,350", "140,140,324", "99,98,220"]),
        ("G1,G2,Total", ["150,160,3", "140,140,0"]),
        ("G1,G2,Avg", ["150,160,171", "140,140,bk171"]),
        ("G1,G2,Avg", ["150,160,155", "140,140,147.5"]),
        ("G1,G2,Avg", ["150,160,155", "140,140,140"]),
        ("Score,Series", ["150,150", "160,160", "140,140", "140,"]),
        ("Scratch,Hdcp,Total", ["150,9,159", "160,9,169", "140,9,149", "140,9,149"]),
    ],
)
def test_figures_that_mean_something_else_stop_nothing(headings, rows):
    assert totals(sheet(headings, *rows))[:4] == [150, 160, 140, 140]


def test_absent_scores_may_be_in_the_series_or_not():
    assert asked(sheet("G1,G2,SS", "a150,160,310", "a150,160,160", "a,160,305", "a150,a150,0")) == []


@pytest.mark.parametrize("series", [("310", ""), ("", "310"), ("310", "310"), ("150", "310")])
def test_a_series_over_rows_of_one_game_each(series):
    night = "2026-10-0{0},Ann,1,150,{1}\n2026-10-0{0},Ann,2,{3},{2}\n"
    text = "Date,Bowler,Game,Score,Series\n" + night.format(1, *series, 160) + night.format(2, *series, 160)
    assert asked(text) == []
    assert asked(text + night.format(3, *series, 106)) == ["series"]


def test_a_nightly_average_is_checked():
    rows = ["150,160,155", "100,111,105.5", "170,180,175", "120,130,125"]
    assert totals(sheet("G1,G2,Avg", *rows, "140,140,0"), answers={"no-average": A})[-2:] == [A, A]
    assert asked(sheet("G1,G2,Avg", *rows, "158,160,172")) == ["average"]


@pytest.mark.parametrize(
    "text",
    [
        sheet("G1,G2,Hdcp,Scratch Series", "170,180,20,310"),
        sheet("Game 1 with handicap,Game 2 (incl. HC),Hdcp", "170,180,20"),
        sheet("G1,G2,Hdcp,Includes handicap?", "170,180,20,Y"),
    ],
)
def test_games_with_handicap_in_them_are_never_taken_as_scratch(text):
    assert asked(text) == ["handicap"]
    assert totals(text, answers={"handicap": "subtract"}) == [150, 160]
    assert totals(text, answers={"handicap": "scratch"}) == [170, 180]


def test_a_last_row_of_whole_averages():
    text = "Date,G1,G2,G3\n2026-10-06,150,171,139\n2026-10-13,163,144,182\n,156,157,160"
    assert len(totals(text, bowler="Ann")) == 6


def test_one_figure_that_could_be_an_average_or_a_game():
    text = "Date,Score\n2026-10-06,150\n2026-10-13,160\n,155"
    assert asked(text, bowler="Ann") == ["unlabelled"]
    assert totals(text, bowler="Ann", answers={"unlabelled": "averages"}) == [150, 160]
    assert totals(text, bowler="Ann", answers={"unlabelled": "games"}) == [150, 160, 155]


def test_every_row_and_column_is_accounted_for():
    text = (
        "Club\nDate,Bowler,Score,Lane\n2026-10-06,Ann,150,3\n2026-10-06,Ben,,3\n2026-10-06,Cy,9,3\n,Total,195"
    )
    file = read(text)
    assert file.rows == [
        "2 with scores",
        "2 of titles or headings",
        "1 with no score (row 4)",
        "1 of totals, averages or vacancies (row 6)",
    ]
    assert file.ignored == ["Lane"]


@pytest.mark.parametrize(("row", "questions"), [("290,301", []), ("330,341", []), ("290,310", ["totals"])])
def test_a_row_of_totals_must_be_the_sums_with_or_without_a_handicap(row, questions):
    text = f"Date,Bowler,G1,G2\n2026-10-06,Ann,150,160\n2026-10-06,Ben,140,141\n,Total,{row}"
    assert asked(text) == questions


@pytest.mark.parametrize("series", [("0", "0"), ("=SUM(C2:D2)", "=SUM(C3:D3)"), ("310", "#REF!")])
def test_a_series_that_was_never_calculated_shows_no_absence(series):
    text = sheet("G1,G2,Series", f"150,160,{series[0]}", f"140,140,{series[1]}")
    assert asked(text)[0] == "uncalculated"
    assert A not in [game.score.status for game in read(text).games]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Gms,Pins,Ave\nAnn,30,4800,160",
        "Name,Games,Total\nAnn,2,290\nBen,2,251",
        "Bowler,Average\nAnn,160\nBen,171",
        "Date,Name,Games,Pinfall\n2026-10-13,Ann,3,480",
    ],
)
def test_season_totals_are_told_where_to_go(text):
    [fault] = faults(text, date=DAY)
    assert "season totals" in fault
    assert "Move a league here" in fault


@pytest.mark.parametrize("absence", ["140,140,140", "a140,a140,a140", "0,0,0"])
@pytest.mark.parametrize("last", ["164,164,150", "178,171,161"])
def test_a_last_row_of_averages_or_highs_that_leaves_out_an_absence(absence, last):
    text = f"Date,G1,G2,G3\n2026-10-06,150,171,139\n2026-10-13,{absence}\n2026-10-20,178,157,161\n,{last}"
    assert len(totals(text, bowler="Ann", answers={"zeros": A})) == 9


def test_an_undated_row_that_could_be_games_is_never_dropped_or_kept_unseen():
    start = "Date,G1,G2,G3\n2026-10-06,150,160,170\n"
    assert asked(start + ",99,98,97", bowler="Ann") == ["unlabelled"]
    assert asked(start + ",160,170,150\n,155,165,160\n2026-10-13,1,2,3", bowler="Ann") == ["unlabelled"]


def test_a_game_under_a_mistyped_heading_is_not_lost():
    text = sheet("G1,G2,Gmae 3,Series", "150,160,171,481", "141,152,133,426", "180,131,155,466")
    assert asked(text) == ["series"]
    assert len(totals(text, columns={"E": "game-3"})) == 9


def test_a_game_column_beside_its_total_with_handicap_is_the_score():
    assert totals(sheet("Game,Hdcp,Total", "150,20,170", "140,33,173")) == [150, 140]


def test_a_title_that_speaks_of_handicap_is_asked_about():
    assert asked("Scores include handicap\n" + sheet("G1,G2", "170,180")) == ["handicap"]


def test_a_file_that_leaves_whole_absences_out_of_its_series_explains_part_of_a_night_too():
    text = sheet("G1,G2,G3,SS,Change", "171,158,190,519,10", "163,170,180,350,2", "163,163,163,0,0")
    assert totals(text) == [171, 158, 190, A, 170, 180, A, A, A]
    assert totals(sheet("G1,G2,G3,SS", "171,158,190,519", "163,163,180,180"))[3:] == [A, A, 180]
