import pytest

from leagues.people.rules.sign_ups import (
    Applicant,
    Details,
    Known,
    Matcher,
    contact_values,
    possible_teams,
    the_sure_one,
    the_sure_team,
)

ANN = Known(1, "Ann Lee", "Pin Pals", details=Details("lees@example.org", "555 0100"), team_now=7)
TOM = Known(2, "Tom Lee", "Pin Pals")
SAMS = [Known(3, "Sam Reed", "Alley Cats"), Known(4, "Sam Reed", "Owls")]
MATCHER = Matcher([ANN, TOM, *SAMS])


@pytest.mark.parametrize(
    ("applicant", "team", "could_be", "sure"),
    [
        (Applicant("Zora Quill", email="zora@example.org"), "Pin Pals", [], None),
        (Applicant("Ann Lee"), "", [ANN], None),
        (Applicant("ann lee", email="LEES@example.org"), "", [ANN], ANN),
        (Applicant("Ann Lee", phone="555-0100"), "", [ANN], ANN),
        (Applicant("Ann Lee"), "pin pals", [ANN], ANN),
        (Applicant("Ann Okafor", email="lees@example.org"), "Pin Pals", [ANN], None),
        (Applicant("Ann Lee Jr.", email="lees@example.org"), "Pin Pals", [ANN], None),
        (Applicant("Thomas Lee"), "Pin Pals", [TOM], None),
        (Applicant("Sam Reed"), "", SAMS, None),
        (Applicant("Sam Reed"), "Owls", SAMS[::-1], SAMS[1]),
    ],
)
def test_a_bowler_is_sure_only_by_the_same_name_and_one_more_sign(applicant, team, could_be, sure):
    candidates = MATCHER.candidates(applicant, team)
    assert ([each.known for each in candidates], the_sure_one(candidates)) == (could_be, sure)


@pytest.mark.parametrize(
    ("team", "bowler", "possible", "sure"),
    [
        ("PIN PALS", "Ann Lee", [7], 7),
        ("Pin Pals", "Zora Quill", [7], None),
        ("Split Ends", "Ann Lee", [7], None),
        ("Split Ends", "Zora Quill", [], None),
    ],
)
def test_a_team_is_sure_only_by_its_name_and_one_of_its_bowlers(team, bowler, possible, sure):
    asked = (team, {7: "Pin Pals", 8: "Owls"}, MATCHER.candidates(Applicant(bowler), team))
    assert (possible_teams(*asked), the_sure_team(*asked)) == (possible, sure)


@pytest.mark.parametrize(
    ("typed", "stored", "may_replace", "values"),
    [
        (("a@x.org", ""), ("", ""), False, {"email": "a@x.org", "is_shared": True}),
        (("", ""), ("a@x.org", ""), False, {}),
        (("b@x.org", ""), ("a@x.org", ""), False, {}),
        (("b@x.org", "555 0100"), ("", "555 0100"), False, {}),
        (("b@x.org", ""), ("a@x.org", ""), True, {"email": "b@x.org", "is_shared": True}),
        (("A@x.org", ""), ("a@x.org", ""), False, {"is_shared": True}),
        (("a@x.org", ""), ("a@x.org", "555 0100"), False, {}),
    ],
)
def test_stored_details_are_changed_only_by_choice_and_shared_only_if_given(
    typed, stored, may_replace, values
):
    applicant = Applicant("Ann", None, *typed, is_shared=True)
    assert contact_values(applicant, Details(*stored), may_replace=may_replace) == values
