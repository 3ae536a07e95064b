"""Letters, and the columns that change what a score is."""

import pytest

from tests.leagues.exchange.spreadsheets.samples import asked, faults, games, read, totals

A = "absent"


def sheet(headings, *rows):
    return f"Date,Bowler,{headings}\n" + "".join(
        f"2026-10-13,Kim {at},{row}\n" for at, row in enumerate(rows)
    )


def scores(text, **options):
    return [(game.score.status, game.score.total) for game in read(text, **options).games]


def test_the_letters_before_a_score():
    assert scores(sheet("-1-,-2-,-3-,-4-,-5-", "x142,P150,i133,d120,099")) == [
        *[("extra", 142), ("pacer", 150), ("injured", 133), ("dummy", None), ("bowled", 99)]
    ]
    assert "'x310' is not a score" in faults(sheet("Score", "x310"))[0]


def test_an_unknown_letter_is_asked_about_once():
    text = sheet("G1,G2", "s150,S160", "s140,100")
    assert asked(text) == ["letter:s"]
    assert totals(text, answers={"letter:s": "bowled"}) == [150, 160, 140, 100]
    assert totals(text, answers={"LETTER:S": A}) == [A, A, A, 100]
    assert totals(text, answers={"letter:s": "skip"}) == [100]
    assert not read(text, answers={"letter:s": "nonsense"}).questions[0].answer


@pytest.mark.parametrize(
    ("heading", "bowled", "absent"),
    [
        ("Absent?", "N", "Y"),
        ("Blind", "", "x"),
        ("is_blind", "FALSE", "TRUE"),
        ("Absent (Y/N)", "0", "1"),
        ("Present", "yes", "no"),
        ("Bowled?", "Y", "N"),
        ("Status", "Bowled", "Blind"),
        ("Score type", "", "ABSENT"),
        ("Notes", "late, oily", "absent"),
    ],
)
def test_a_column_that_marks_absences(heading, bowled, absent):
    text = sheet(f"G1,G2,{heading}", f'150,160,"{bowled}"', f"140,140,{absent}", f",,{absent}")
    assert totals(text) == [150, 160, A, A, A, A]
    assert asked(text) == []


@pytest.mark.parametrize("headings", ["G1,Abs,G2,Abs", "G1,Game 1 Blind,G2,Blind 2"])
def test_a_mark_for_each_game(headings):
    assert totals(sheet(headings, "140,Y,160,N")) == [A, 160]


def test_pacers_and_substitutes():
    file = read(sheet("Score,Pacer,Sub", "150,Y,", "160,N,Y", "170,,N"))
    assert [(game.score.status, game.score.is_substitute) for game in file.games] == [
        *[("pacer", None), ("bowled", True), ("bowled", False)]
    ]


def test_a_name_under_sub_could_be_either_bowler():
    text = sheet("Score,Sub", "150,Joe Ray")
    assert asked(text) == ["column:Sub"]
    assert games(text, answers={"column:Sub": "bowled"})[0][0] == "Joe Ray"


@pytest.mark.parametrize(
    ("heading", "rows", "questions"),
    [
        ("Status", ["150,160,Friendly"], ["word:friendly"]),
        ("Status", ["150,160,Away", "140,140,Away"], ["word:away"]),
        ("Status", ["150,160,P", "140,141,A"], ["word:p", "word:a"]),
        ("Absent", ["150,160,maybe"], ["word:maybe"]),
        ("Blind", ["150,160,145", "150,160,171"], ["word:blind number"]),
        ("Notes", ["140,140,used a blind score"], ["word:used a blind score"]),
        ("Opponent", ["150,160,Blind"], ["word:blind"]),
        ("Counts", ["150,160,Y", "140,140,N"], ["word:counts n"]),
        ("Games", ["150,160,2", "140,140,0"], ["word:games 0"]),
        ("Lane", ["150,160,3", "140,140,4"], []),
        ("Q", ["150,160,0.0", "140,140,1.0"], ["word:q 1.0"]),
        ("Q", ["150,160,0", "140,140,-1"], ["word:q -1"]),
        ("Q", ["150,160,ok", "140,140,"], ["word:q empty"]),
        ("Q", ["140,140,Y"], ["word:q y"]),
        ("Q", ["150,160,home", "151,160,home", "99,120,late", "140,140,away"], ["word:q away"]),
        ("Absent", ["150,160,no", "140,140,#N/A"], ["word:#n/a"]),
        ("Type", ["150,160,A", "140,141,B"], ["word:a", "word:b"]),
        ("Absent", ["150,160,Y"], ["marked-absent"]),
        ("Abs", ["150,160,1", "150,160,2"], []),
    ],
)
def test_a_word_that_may_change_what_the_scores_are_is_asked_about(heading, rows, questions):
    text = sheet(f"G1,G2,{heading}", *rows)
    assert asked(text) == questions
    assert asked(text, columns={heading: ""}) == []


def test_zeros_are_what_the_user_says():
    text = sheet("G1,G2", "150,0")
    assert asked(text) == ["zeros"]
    assert scores(text, answers={"zeros": "bowled"}) == [("bowled", 150), ("bowled", 0)]
    assert totals(text, answers={"zeros": A}) == [150, A]
    assert totals(text, answers={"zeros": "skip"}) == [150]


def test_a_sign_or_a_later_letter_is_asked_about_too():
    assert asked(sheet("G1,G2,G3", "140*,(140),150p")) == ["letter:*", "letter:()", "letter:p"]


@pytest.mark.parametrize(
    "row",
    [
        "Bob Ray (blind),140",
        "BLIND (Bob Ray),140",
        "Blind - Bob Ray,140",
        "Bob Ray ABSENT,140",
        "Bob Ray (abs),",
    ],
)
def test_an_absence_written_with_the_name(row):
    assert games(f"Date,Bowler,Score\n2026-10-13,{row}") == [("Bob Ray", 13, 1, A)]


def test_a_last_name_is_no_tag():
    assert games("Date,Bowler,Score\n2026-10-13,Eva Blind,140") == [("Eva Blind", 13, 1, 140)]


@pytest.mark.parametrize("name", ["Bob Ray (sub)", "Sub: Bob Ray"])
def test_a_substitute_written_with_the_name(name):
    [game] = read(f"Date,Bowler,Score\n2026-10-13,{name},140").games
    assert (game.person.name, game.score.is_substitute) == ("Bob Ray", True)


@pytest.mark.parametrize(("bowled", "away"), [("0", "1"), ("nein", "ja"), ("", "*"), ("x", "")])
def test_a_flag_with_an_unknown_heading_beside_equal_games_in_rows_of_their_own(bowled, away):
    rows = [
        ("Ann", 150, bowled),
        ("Ann", 161, bowled),
        ("Ben", 140, away),
        ("Ben", 140, away),
        ("Cy", 99, away),
    ]
    text = "Date,Bowler,Score,Fehlt\n" + "".join("2026-10-13,{},{},{}\n".format(*row) for row in rows)
    [key] = asked(text)
    assert totals(text, answers={key: A}) == [150, 161, A, A, A]


def test_a_flag_beside_two_equal_games_of_three():
    assert asked(sheet("G1,G2,G3,Q", "150,160,170,N", "140,140,181,Y")) == ["word:q y"]


def test_a_flag_that_mostly_stands_beside_different_games_is_not_asked_about():
    assert asked(sheet("G1,G2,Paid", "150,160,Y", "140,140,Y", "130,120,Y", "99,98,N")) == []


@pytest.mark.parametrize(
    ("row", "meant"),
    [("absent,,", [A, A, A]), (",ABSENT,", [A, A, A]), ("150,blind,", [150, A, A]), ("a140,,", [A])],
)
def test_absent_written_once_holds_for_the_empty_games(row, meant):
    assert totals(sheet("G1,G2,G3", row)) == meant
