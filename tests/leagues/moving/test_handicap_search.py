from fractions import Fraction

from leagues.moving.rules.handicap_search import SheetHandicap, find_handicap_rules, in_words
from leagues.rules.averages import handicap_for
from leagues.rules.settings import Rules

AVERAGES = [121, 134, 139, 147, 152, 158, 163, 171, 176, 185, 193, 204]


def rows_under(averages=AVERAGES, division="", **settings):
    rules = Rules(**settings)
    return [
        SheetHandicap(f"{division}{each}", each, handicap_for(rules, each), division) for each in averages
    ]


def words(rows):
    search = find_handicap_rules(rows, Rules())
    return [in_words(Rules.from_dict(each.settings)) for each in search.candidates], search


def test_the_percent_basis_rounding_and_maximum_are_found():
    rows = rows_under(
        handicap_percent=Fraction(200, 3), handicap_basis=210, handicap_rounding="nearest", handicap_max=45
    )
    found, search = words(rows)
    assert found[0] == "66 2/3% of 210, at most 45, rounded to the nearest pin"
    assert search.candidates[0].explained == len(rows)


def test_negative_handicaps_and_scratch():
    rows = rows_under(handicap_percent=80, handicap_basis=180, handicap_negative=True)
    assert words(rows)[0][0] == "80% of 180, rounded down, with negative handicaps"
    assert words(rows_under(handicap_percent=0))[0][0] == "Scratch: no handicap"


def test_where_several_fit_the_plainest_comes_first():
    found, search = words(rows_under([150, 160]))
    assert (found[0], search.ties > 1) == ("90% of 220, rounded down", True)
    assert words(rows_under(range(120, 200)))[1].ties == 1


def test_a_row_that_no_rule_explains_is_listed():
    found, search = words([*rows_under(), slip := SheetHandicap("Slip", 150, 36)])
    assert (found[0], search.candidates[0].misses) == ("90% of 220, rounded down", [(slip, 63)])


def test_divisions_get_their_own_rules_only_where_one_does_not_fit():
    main = rows_under(handicap_max=60)
    seniors = rows_under(AVERAGES[:8], "Seniors", handicap_percent=100, handicap_basis=200)
    found, search = words(main + seniors)
    assert found[0] == "90% of 220, at most 60, rounded down; Seniors: 100% of 200, at most 300"
    assert search.candidates[0].misses == []
    assert (
        words(main + rows_under(division="Seniors", handicap_max=60))[0][0]
        == "90% of 220, at most 60, rounded down"
    )


def test_no_rows_give_no_rule():
    assert find_handicap_rules([], Rules()).candidates == []
