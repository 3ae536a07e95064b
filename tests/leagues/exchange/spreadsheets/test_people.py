"""Names within one file."""

import pytest

from tests.leagues.exchange.spreadsheets.samples import asked, games, read


def weekly(*names):
    return "Date,Bowler,Score\n" + "".join(
        f'2026-10-0{day},"{name}",150\n' for day, name in enumerate(names, 1)
    )


@pytest.mark.parametrize(
    "other", ["Jon Smith", "J. Smith", "Smith, John", "Jöhn Smith", "Jack Smith", "John Smith Jr."]
)
def test_two_spellings_are_one_person_or_two_as_the_user_says(other):
    text, key = weekly(other, "John Smith", "John Smith"), f"spelling:{other}"
    assert asked(text) == [key]
    assert {name for name, *_ in games(text, answers={key: "two"})} == {other, "John Smith"}
    assert {name for name, *_ in games(text, answers={key: "one"})} == {"John Smith"}


def test_like_names_that_are_plainly_two_people_get_no_question():
    assert asked(weekly("Bowler 1", "Bowler 2")) == []
    assert asked("Date,Bowler,Score\n2026-10-13,Jon Smith,150\n2026-10-13,John Smith,160") == []


@pytest.mark.parametrize("teams", [("Otters", "Wrens"), ("", "")])
def test_two_people_with_one_name_can_be_kept_apart(teams):
    night = "2026-10-0{0},{1},Sam Reed,150,151\n2026-10-0{0},{2},Sam Reed,190,191\n2026-10-0{0},,Kim,99,99\n"
    text = "Date,Team,Bowler,G1,G2\n" + night.format(1, *teams) + night.format(8, *teams)
    assert asked(text) == ["namesake:Sam Reed"]
    by_person = {}
    for game in read(text, answers={"namesake:Sam Reed": "two"}).games:
        by_person.setdefault(game.person, []).append((game.number, game.score.total))
    assert list(by_person.values())[:2] == [[(1, 150), (2, 151)] * 2, [(1, 190), (2, 191)] * 2]


def test_two_sessions_on_one_date_make_no_namesakes():
    assert asked("Date,Bowler,G1,G2\n" + "2026-10-13,Ann,150,151\n2026-10-13,Ben,160,161\n" * 2) == []


def test_a_name_twice_on_a_date_that_is_written_in_two_ways():
    text = "Date,Bowler,G1,G2\n2026-10-13,Ann,150,151\n2026-10-13,Ben,160,161\n13 Oct 2026,Ann,99,98"
    assert asked(text) == ["namesake:Ann"]


def test_a_few_names_twice_are_no_second_session():
    text = "Date,Bowler,G1,G2\n" + "".join(f"2026-10-13,{name},150,151\n" for name in "AABBCDE")
    assert asked(text) == ["namesake:A", "namesake:B"]
