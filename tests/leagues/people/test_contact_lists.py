"""Reading a pasted list of contacts."""

import pytest

from leagues.models import Contact, Player
from leagues.people.forms.contact_lists import ContactList
from leagues.people.queries.contacts import Person
from leagues.people.rules.phones import dialled

NAMES = ["Ann Lee", "José O’Neil", "Robert Ray", "Robert Ray Jr.", "Sam Fox", "Sam Fox", "Mo"]
PEOPLE = [Person(Player(pk=pk, name=name), Contact()) for pk, name in enumerate(NAMES, 1)]
ANN = {"Ann Lee": ["ann@example.org", "555-010-0123"]}


def read(text, answers=None):
    return ContactList(text, PEOPLE, answers or {})


def found(reading):
    return {person.player.name: [edit.now for edit in edits] for person, edits in reading.rows()}


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, ann@example.org, 555-010-0123",
        "Lee, Ann, 555-010-0123, ANN@example.org",
        '"Ann Lee" <ann@example.org> 555-010-0123',
        "3\tPin Pals\tann lee\t163\t2026-09-08\tann@example.org\t555-010-0123",
        "Surname;First name;Card;E-mail address;Mobile\nLee;Ann;1234-567890;ann@example.org;555-010-0123",
        "Name,Email,Phone\nLee, Ann,ann@example.org,555-010-0123",
        "Name Email Phone\nAnn Lee ann@example.org 555-010-0123",
        "Name,Email,Phone\nAnn Lee,ann@example.org,n/a\nAnn Lee,,555-010-0123",
    ],
)
def test_layouts(text):
    reading = read(text)
    assert (found(reading), list(reading.questions), reading.left_out) == (ANN, [], [])


def test_a_name_is_sure_in_any_case_accents_or_order():
    reading = read("ONEIL, jose, j@example.org\nRobert Ray jr, r@example.org\nmo, +44 (0)20 7946 0123 x5")
    assert list(found(reading)) == ["José O’Neil", "Robert Ray Jr.", "Mo"]
    assert dialled(*found(reading)["Mo"]) == "+442079460123"


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("Bob Ray, b@example.org", ["3", "4", "nobody"]),
        ("Sam Fox, s@example.org", ["5", "6", "nobody"]),
        ("Mo, Khan, m@example.org", ["7", "nobody"]),
        ("Ann Lee, a@example.org\nAnn Lee, b@example.org", ["a@example.org", "b@example.org"]),
        ("Name,Home phone,Cell\nAnn Lee,5550100123,5550100124", ["1", "2"]),
    ],
)
def test_what_is_unsure_is_asked(text, choices):
    reading = read(text)
    [question] = reading.questions
    assert (list(question.choices), reading.edits, reading.is_answered) == (choices, {}, False)
    assert len(read(text, {question.key: choices[0]}).edits) == 1


def test_no_row_is_left_out_unsaid():
    reading = read("Name,Email,Phone\nZed Quill,z@example.org\nAnn Lee,ann@example\nMo,,5.55E+09\nSam Fox")
    assert [(line.number, why) for line, why in reading.left_out] == [
        (2, "No bowler in this season has a name like that."),
        (3, "“ann@example” is not an email address."),
        (4, "“5.55E+09” is not a phone number."),
        (5, "It has no email address or phone number."),
    ]
