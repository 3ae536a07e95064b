import pytest
from hypothesis import given
from hypothesis import strategies as st

from leagues.setup.sheets import SheetBowler, read_sheet

TEAMS = {"Pin Pals": [("Ann Lee", 163), ("Ben O'Hara", None)], "Club 300": [("Çat Díaz", 98)]}


def read_rosters(text, **options):
    sheet = read_sheet(text, **options)
    assert sheet.is_ready, (sheet.faults, [each.text for each in sheet.questions if not each.reading])
    return sheet.teams


def read(text, **options):
    teams = read_rosters(text, **options)
    return {team.name: [(one.name, one.entering_average) for one in team.bowlers] for team in teams}


@pytest.mark.parametrize(
    "text",
    [
        "Pin Pals\nAnn Lee 163\nBen O'Hara\n\nClub 300\nÇat Díaz 98",
        "\ufeff\r\nPin  Pals \r\nAnn\xa0Lee, 163\r\nBen O'Hara\r\n \r\n\r\nClub 300\r\nÇat Díaz (98)\r\n",
        "Pin Pals:\nAnn Lee - 163\nBen O'Hara\nClub 300:\nÇat Díaz: 98",
        "Pin Pals\n  Ann Lee 163\n\n  Ben O'Hara\nClub 300\n\tÇat Díaz 98",
        "Pin Pals\n1. Ann Lee 163\n2. Ben O'Hara\nClub 300\n• Çat Díaz 98",
        "Pin Pals\t\nAnn Lee\t163\nBen O'Hara\tnew\n\t\nClub 300\t\nÇat Díaz\t98",
        "Team 1: Pin Pals\nAnn Lee 163\n Ben O'Hara\nClub 300:\nÇat Díaz 98",
        "Pin Pals: Ann Lee 163, Ben O'Hara\nClub 300: Çat Díaz, 98",
        "Pin Pals\tAnn Lee\t163\n\tBen O'Hara\t\nClub 300\tÇat Díaz\t98",
        "1\tPin Pals\tAnn Lee\t163\n1\tPin Pals\tBen O'Hara\t0\n2\tClub 300\tÇat Díaz\t98",
        "```csv\nTeam,Name,Avg\nPin Pals,Ann Lee,163\n,Ben O'Hara\nClub 300,Çat Díaz,98\nTotal,,261\n```",
        "Jugador\tPromedio\tEquipo\nAnn Lee\tbk163\tPin Pals\nBen O'Hara\t\tPin Pals\nÇat Díaz\t98\tClub 300",
        "Name\tAvg\nPin Pals\t\nAnn Lee\t163\nBen O'Hara\t-\nVacant\t120\nClub 300\t\nÇat Díaz\t98",
        "Pin Pals\nName\tAvg\nAnn Lee\t163\nBen O'Hara\t0\n\nClub 300\nName\tAvg\nÇat Díaz\t98",
        "Team      Bowler      Avg\nPin Pals  Ann Lee     163\nPin "
        "Pals  Ben O'Hara\nClub 300  Çat Díaz    98",
        "Ann Lee\tPin Pals\t163\nBen O'Hara\tPin Pals\nÇat Díaz\tClub 300\t98",
        "Teams\nPin Pals\nAnn Lee bk163\nBen O'Hara\nVACANT 120\n\nClub 300\nÇat Díaz 98",
        "Pin Pals, Ann Lee, 163, Ben O'Hara\nClub 300, Çat Díaz, 98",
        'Rosters\n\nAvg.,Bowler,Phone,Team name\n163.67,"Ann Lee",555,Pin Pals\n-,Ben O\'Hara,,pin pals\n'
        "98,Çat Díaz,,Club 300",
        "Team;First name;Last name;Average\nPin Pals;Ann;Lee;163,5\n;Ben;O'Hara\nClub 300;Çat;Díaz;98",
        "| Team | Name | Avg |\n|---|---|---|\n| Pin Pals | Ann Lee | 163 |\n| | Ben O'Hara | |\n"
        "| Club 300 | Çat Díaz | 98 |",
    ],
)
def test_the_same_teams_however_they_are_written(text):
    assert read(text) == TEAMS


def test_names_may_have_commas_and_small_numbers():
    assert read("Pin Pals\nLee, Ann, 163\nBowler 2") == {"Pin Pals": [("Lee, Ann", 163), ("Bowler 2", None)]}


def test_in_singles_each_bowler_is_a_team():
    assert read("Ann 163\nBen\nSubs\nCat 120", singles=True) == {
        "Ann": [("Ann", 163)],
        "Ben": [("Ben", None)],
        "Substitutes": [("Cat", 120)],
    }


def test_a_mid_season_sheet_carries_pins_and_games():
    [team] = read_rosters("Team #\tName\tAvg\tBook\tDiv\tPins\tGames\n4\tAnn\t163\t150\tSeniors\t1,470\t9")
    assert (team.name, team.bowlers) == ("Team 4", [SheetBowler(1, "Ann", 150, "Seniors", 1470, 9)])


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (
            "A\nAnn 363\nBen 15o\nann",
            ["Line 2: '363' is not the", "Line 3: '15o'", "Line 4: 'ann' is also on"],
        ),
        ("A\nAnn -150\n170", ["Line 2: '-150' is not the average", "Line 3: '170' is not a bowler"]),
        ("Ann, 163", ["Line 1: 'Ann, 163' looks like a bowler"]),
        ("Name,Avg\nAnn,163\n,170", ["Row 2: 'Ann' has no team", "Row 3: "]),
        ("Team,Name,Pins,Games\nA,Ann,901,3\nA,Ben,,3", ["Row 2: these pins cannot", "Row 3: these pins"]),
        (f"Team,Name,Div\nA,{'n' * 101},{'d' * 41}", ["Row 2: a name has 1 to 100 characters, and a div"]),
        (" \n,,\n", ["No teams"]),
        ("\n\n".join(f"T{number}" for number in range(65)), ["at most 64 teams"]),
        ("A\n" + "\n".join(f"B{number}" for number in range(901)), ["at most 900"]),
        ("x" * 2001, ["Row 1: this line is too long"]),
        ("x\n" * 50_001, ["paste it in parts"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_fault_is_named_with_its_line(text, faults):
    sheet = read_sheet(text)
    stops = [*sheet.faults, *(each.text for each in sheet.questions if not each.reading)]
    assert len(stops) == len(faults), stops
    assert all(part in stop for part, stop in zip(faults, stops, strict=True)), stops


pieces = st.sampled_from(
    [*'\t\n,;|:"( -\0²', "Team", "Name", "Avg", "Ann", "163", "1", "Subs", "Won", "Lost", "Pins", "½", "\x85"]
)


@given(st.lists(pieces, max_size=30).map("".join), st.booleans())
def test_any_text_is_read_to_storable_names_or_refused(text, singles):
    if (sheet := read_sheet(text, singles=singles)).is_ready:
        for team in sheet.teams:
            assert all(one.name and one.name.isprintable() for one in [team, *team.bowlers])
