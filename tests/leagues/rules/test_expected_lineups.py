from leagues.rules.facts import ABSENT, BOWLED, VACANT
from leagues.rules.match.expected import Expected, expected_lineups

HOME, AWAY = 1, 2
ANN, BEN, RESERVE, CAT, SUE = range(11, 16)


def lineups(out, rosters=None, **options):
    rosters = rosters or {HOME: [ANN, BEN, RESERVE], AWAY: [CAT]}
    return expected_lineups(rosters, 2, out, **{"may_be_decided": False} | options)


def test_a_substitute_has_the_place_of_the_bowler_who_is_out_or_else_they_are_absent():
    assert lineups({BEN: SUE, CAT: None}) == {
        HOME: [Expected(ANN), Expected(SUE, BOWLED, is_substitute=True, replaces=BEN)],
        AWAY: [Expected(CAT, ABSENT), Expected(None, VACANT)],
    }


def test_a_reserve_who_stands_in_is_no_substitute():
    assert lineups({ANN: RESERVE})[HOME][0] == Expected(RESERVE, BOWLED, is_substitute=False, replaces=ANN)


def test_nobody_is_in_a_match_twice():
    assert lineups({ANN: CAT})[HOME][0] == Expected(ANN, ABSENT)
    assert lineups({ANN: SUE}, taken=[SUE])[HOME][0] == Expected(ANN, ABSENT)
    assert lineups({ANN: SUE, BEN: SUE})[HOME][1] == Expected(BEN, ABSENT)


def test_absences_alone_do_not_decide_a_match_ahead():
    everyone, bye = {ANN: None, BEN: None}, {HOME: [ANN, BEN]}
    assert lineups(everyone, bye)[HOME] == [Expected(ANN), Expected(BEN)]
    assert lineups(everyone, bye, may_be_decided=True)[HOME] == [Expected(ANN, ABSENT), Expected(BEN, ABSENT)]
