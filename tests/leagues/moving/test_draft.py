"""What the secretary is told that a pasted sheet does not give."""

from decimal import Decimal

import pytest

from leagues.moving.draft.lacks import lacks_of
from leagues.moving.draft.periods import Split
from leagues.moving.draft.season import teams_of
from leagues.rules.settings import Rules
from leagues.setup.sheets import Sheet, SheetTeam, read_sheet

SCRATCH_HIGHS_ONLY = """\
Team Standings
Place\t#\tTeam Name\tPoints Won\tPoints Lost\tHigh Game\tHigh Sers
1\t1\tOwls\t3\t1\t350\t990
2\t2\tFoxes\t1\t3\t320\t900

Team Rosters
Name\tAve\tPins\tGms\tHigh Game\tHigh Sers
1 - Owls
Ann Lee\t160\t480\t3\t170\t480
Bo Diaz\t170\t510\t3\t180\t510
2 - Foxes
Cy Park\t150\t450\t3\t160\t450
Di Shaw\t150\t450\t3\t160\t450
"""


@pytest.mark.parametrize(
    ("settings", "lacking"),
    [
        ({"handicap_percent": 90}, ["bowlers", "teams"]),
        ({"handicap_percent": 90, "handicap_mode": "team-difference"}, ["teams"]),
        ({"handicap_percent": 0}, []),
    ],
)
def test_a_high_is_missed_only_where_the_league_keeps_that_list(settings, lacking):
    lacks = lacks_of(read_sheet(SCRATCH_HIGHS_ONLY), Rules.from_dict({"team_size": 2} | settings), Split())
    assert [each for each in lacks if "no high" in each] == [
        f"The sheet gives the {who} no high handicap game and handicap series, "
        "so those lists will start with next week."
        for who in lacking
    ]


@pytest.mark.parametrize(("won", "lost"), [((5, 3), [3, 5]), ((5, 1), [None, None])])
def test_points_lost_are_worked_out_only_if_every_match_was_bowled(won, lost):
    sheet = Sheet([SheetTeam(str(at), standing={"won": Decimal(each)}) for at, each in enumerate(won)])
    assert [team.standing.get("lost") for team in teams_of(sheet, Rules())] == lost
