import pytest

from leagues.rules.money.amounts import Currency
from leagues.rules.pots.checks import pot_faults, prize_doubt, why_barred
from leagues.rules.pots.facts import PotFacts
from tests.pots import terms

NAMES = {player: f"B{player}" for player in range(1, 2100)}
FULL = list(range(1, 9))


@pytest.mark.parametrize(
    ("pot_terms", "facts", "path", "text"),
    [
        (terms(games=(1, 2, 4)), {}, ("games",), "there is no game 4 in a night of 3 games"),
        (terms(games=(1, 2)), {}, ("games",), "brackets take 3 games, not 2"),
        (terms("high", games=(2, 2)), {}, ("games",), "game 2 is listed twice"),
        (terms("high", best=4), {}, ("best",), "the best 4 cannot be taken from 3 games"),
        (terms("high"), {"entries": {1: 2}}, ("entries", 1), "B1 can have at most 1 entry"),
        (terms("high"), {"entries": dict.fromkeys(NAMES, 1)}, ("entries",), "at most 2,000 entrants"),
        (terms(), {"entries": dict.fromkeys(range(1, 10), 2000)}, ("entries",), "at most 2,000 brackets"),
        (terms("high"), {"draw": []}, ("draw",), "only brackets and mystery doubles have a draw"),
        (terms(), {"draw": [FULL[:7]]}, ("draw", 0), "a bracket has 8 places, not 7"),
        (terms(), {"draw": [[*FULL[:7], None]]}, ("draw", 0), "this pot has no byes"),
        (terms(byes=True), {"draw": [[*FULL[:6], None, None]]}, ("draw", 0), "one bye at most"),
        (terms(), {"draw": [[*FULL[:7], 1]]}, ("draw", 0), "B1 is in this bracket twice"),
        (terms(), {"draw": [[*FULL[:7], 9]]}, ("draw",), "B9 has 1 place, but bought 0 entries"),
    ],
)
def test_a_fault_names_its_place(pot_terms, facts, path, text):
    pot = PotFacts(pot_terms, dict.fromkeys(FULL, 1))._replace(**facts)
    fault = next(pot_faults(pot, 3, NAMES))
    assert fault.path == path
    assert text in fault.text


@pytest.mark.parametrize(
    ("pot_terms", "doubt"),
    [
        (terms(prizes=(3000, 1000)), ""),
        (terms(prizes=(3000, 1001)), "come to $40.01, but each bracket takes only $40.00"),
        (terms("high", prizes=("70%", "30%")), ""),
        (terms("high", prizes=("70%", 2000)), "come to $55.00, but 10 bowlers would pay only $50.00"),
    ],
)
def test_prizes_above_the_takings_are_asked_about(pot_terms, doubt):
    asked = prize_doubt(pot_terms, 10, Currency("USD"))
    assert doubt in asked if doubt else not asked


@pytest.mark.parametrize(
    ("limits", "bowler", "why"),
    [
        ({}, {"is_junior": True}, "a junior"),
        ({"fee": 0}, {"is_junior": True}, "a junior"),
        ({"fee": 0, "prizes": ()}, {"is_junior": True}, ""),
        ({"division": "Senior"}, {}, "only for the Senior division"),
        ({"division": "Senior"}, {"division": "senior"}, ""),
        ({"lowest_average": 150, "highest_average": 150}, {}, ""),
        ({"lowest_average": 151}, {}, "151 and up"),
        ({"highest_average": 149}, {}, "up to 149"),
        ({"highest_average": 149}, {"average": None}, "none yet"),
    ],
)
def test_who_may_enter(limits, bowler, why):
    told = why_barred(terms(**limits), **{"is_junior": False, "division": "", "average": 150} | bowler)
    assert why in told if why else not told
