import pytest

from leagues.tables.faults import InvalidSheet
from leagues.tables.questions import Questions
from leagues.tournaments.formats.entry_lists import read_entries
from leagues.tournaments.rules.facts import EventFacts, SquadFacts

SINGLES = EventFacts("singles", "Singles")
DOUBLES = EventFacts("doubles", "Doubles", 2)
FOURS = EventFacts("team", "Team", 4)
EVENTS = [FOURS, DOUBLES, SINGLES]


def read(text, *chosen, answers=(), events=EVENTS):
    """`answers` go to the questions in turn."""
    given = {}
    for answer in answers:
        read_entries(text, chosen, events, asked := Questions(given))
        given[next(each.key for each in asked if not each.answer)] = answer
    return read_entries(text, chosen, events, asked := Questions(given)).entries, list(asked)


def told(entries):
    return [(each.name, *(f"{it.name} {it.average}" for it in each.bowlers)) for each in entries]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee 163\nBen Okafor",
        "1. Ann Lee (163)\n2. Ben Okafor\n",
        "Ann Lee, 163\nBen Okafor",
        "Ann Lee 163\nBen Okafor,\n,\n,",
        "Ann Lee\t163.8\r\nBen Okafor\t-",
        "Name Average\nAnn Lee 163\nBen Okafor 0",
        "Spring Open\n\nAvg;Last name;First name;Email\n163;Lee;Ann;a@example.org\n;Okafor;Ben",
    ],
)
def test_a_list_of_bowlers_needs_no_questions(text):
    entries, asked = read(text, SINGLES)
    assert (told(entries), asked) == ([("", "Ann Lee 163"), ("", "Ben Okafor None")], [])


@pytest.mark.parametrize(
    "text",
    [
        "Team,Bowler,Avg\nOwls,Ann Lee,163\nElks,Cy Fox,150\nOwls,Ben Ode,188\nElks,Di Orr,140",
        "Team,Bowler,Avg\nOwls,Ann Lee,163\n,Ben Ode,188\nElks,Cy Fox,150\n,Di Orr,140",
        "Team,Bowler 1,Bowler 2,Avg 1,Avg 2\nOwls,Ann Lee,Ben Ode,163,188\nElks,Cy Fox,Di Orr,150,140",
        "Owls,Ann Lee,163,Ben Ode,188\nElks,Cy Fox,150,Di Orr,140",
        "Owls\tAnn Lee\t163\nOwls\tBen Ode\t188\nElks\tCy Fox\t150\nElks\tDi Orr\t140",
        "Owls\nAnn Lee 163\nBen Ode 188\n\nElks\nCy Fox 150\nDi Orr 140",
    ],
)
def test_teams_come_a_row_each_or_a_bowler_to_a_row(text):
    assert told(read(text, DOUBLES)[0]) == [
        ("Owls", "Ann Lee 163", "Ben Ode 188"),
        ("Elks", "Cy Fox 150", "Di Orr 140"),
    ]


def test_a_team_is_split_in_order_for_its_smaller_events():
    entries, _ = read("Team,Name\nOwls,Ann\nOwls,Ben\nOwls,Cy\nOwls,Di", *EVENTS)
    assert [each.title for each in entries] == ["Owls", "Ann / Ben", "Cy / Di", "Ann", "Ben", "Cy", "Di"]


def test_rows_name_their_events_squads_lanes_and_divisions():
    events = [DOUBLES, SINGLES._replace(squads=[SquadFacts("a", "Squad A"), SquadFacts("b", "Squad B")])]
    text = "Name,Event,Squad,Lane,Div\nAnn,Singles,B,3,Women\nBen,sgl,Late,,"
    entries, asked = read(text, answers=["singles", "a"], events=events)
    assert [(each.event, each.squad, each.lane, each.division) for each in entries] == [
        ("singles", "b", 3, "Women"),
        ("singles", "a", None, ""),
    ]
    assert [each.text for each in asked] == ["Which event is “sgl”?", "Which squad of Singles is “Late”?"]


def test_columns_that_could_be_two_things_are_asked_about():
    text = "Lee,Ann,163,170\nOde,Ben,188,181"
    assert not read(text, SINGLES)[0]
    entries, _ = read(text, SINGLES, answers=["last", "first", "ignore", "average"])
    assert told(entries) == [("", "Ann Lee 170"), ("", "Ben Ode 181")]


@pytest.mark.parametrize(
    ("text", "event", "fault"),
    [
        (
            "Team,Name\nOwls,Ann\nOwls,Ben\nElks,Cy",
            DOUBLES,
            "row 4: Elks has 1 bowler, but an entry in Doubles",
        ),
        ("Ann 150\nBen 150\n\nCy 150\nDi 150\nEd 150", DOUBLES, "row 4: Cy / Di / Ed has 3 bowlers"),
        ("Name,Avg\nAnn\nBen / Cy", SINGLES, "row 3: Ben / Cy has 2 bowlers"),
        ("Name,Avg\nAnn,163\nBen,1880", SINGLES, "row 3: “1880” is not an average"),
        ("Name,Avg\n,163", SINGLES, "row 2: the average 163 has no name"),
        ("Name,Lane\nAnn,3-4", SINGLES, "row 2: “3-4” is not the number of one lane"),
        (
            "Team,Name,Div\nOwls,Ann,A\nOwls,Ben,B",
            DOUBLES,
            "row 2: one entry’s rows give different divisions",
        ),
    ],
)
def test_a_fault_names_its_row(text, event, fault):
    with pytest.raises(InvalidSheet, match=fault):
        read(text, event)
