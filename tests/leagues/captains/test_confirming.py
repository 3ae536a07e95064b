import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Match
from leagues.nights.services.match_changes import set_forfeit
from tests.captains import CaptainClient, bowl_tonight, hand_in_of
from tests.factories import doubles_season
from tests.leagues.nights.paper import NIGHT, enter, match_of
from tests.seasons import generated_season
from tests.sheets import SheetClient
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


def state(match):
    hand_in = hand_in_of(match)
    return hand_in.state, [team.name for team in hand_in.awaited]


def week_page(match, secretary):
    client = Client()
    client.force_login(secretary)
    return Tab(client, reverse("week", args=[match.week.season.slug, match.week.number]))


def confirmed(match):
    enter(match, ["150"] * len(CaptainClient(match).boxes))
    home, away = CaptainClient(match), CaptainClient(match, 2)
    assert (home.confirm(), away.confirm()) == (200, 200)
    return home, away


def test_one_captain_enters_both_teams_and_the_other_confirms(match):
    home = CaptainClient(match).fill(NIGHT[:-1])
    assert state(match)[0] == "missing"
    assert home.confirm() == 422
    home.fill(NIGHT)
    assert state(match) == ("handed in", ["Alley Cats"])
    home.confirm()
    assert state(match) == ("handed in", ["Alley Cats"])
    CaptainClient(match, 2).confirm()
    assert state(match) == ("confirmed", [])


def test_when_each_enters_their_own_team_each_confirms_the_others(match):
    home, away = CaptainClient(match).fill(NIGHT[:6]), CaptainClient(match, 2).fill(NIGHT[6:])
    away.confirm()
    assert state(match) == ("handed in", ["Pin Pals"])
    home.look().confirm()
    assert state(match) == ("confirmed", [])


@pytest.mark.parametrize(
    ("change", "awaited"),
    [
        (lambda match: CaptainClient(match).type("Cat", 1, 99), ["Alley Cats"]),
        (lambda match: CaptainClient(match, 2).type("Cat", 1, 99), ["Pin Pals"]),
        (lambda match: enter(match, {0: "a"}), ["Pin Pals", "Alley Cats"]),
    ],
)
def test_any_change_needs_confirming_again(match, change, awaited):
    confirmed(match)
    change(match)
    assert state(match) == ("handed in", awaited)


def test_a_corrected_frame_needs_confirming_again(match):
    sheet = SheetClient.captain(match).bowl("9-" * 20)
    enter(match, dict(enumerate(NIGHT)) | {0: "90", 3: "90"})
    for side in (1, 2):
        CaptainClient(match, side).confirm()
    assert state(match)[0] == "confirmed"
    sheet.correct(1, "9-", "8-")
    assert state(match)[0] == "handed in"


def test_scores_that_changed_since_the_captain_looked_are_not_confirmed(match):
    home = CaptainClient(match).fill(NIGHT)
    away = CaptainClient(match, 2)
    home.type("Ann", 1, 250)
    assert away.confirm() == 422
    assert state(match) == ("handed in", ["Alley Cats"])


def test_a_dispute_stands_until_a_score_changes_and_is_shown_until_all_agree(match, secretary):
    home, away = confirmed(match)
    assert away.send("dispute", note=" ") == 422
    away.send("dispute", note="Ann bowled <b>105</b>")
    home.look().confirm()
    assert state(match)[0] == "disputed"
    assert "Alley Cats dispute the scores: Ann bowled <b>105</b>" in week_page(match, secretary).text
    home.type("Ann", 1, 105)
    assert state(match) == ("handed in", ["Alley Cats"])
    assert "Ann bowled" in away.look().text
    away.confirm()
    assert (state(match)[0], "Ann bowled" in away.text) == ("confirmed", False)


def test_a_dispute_is_not_ended_by_the_rest_of_the_scores_coming_in(match):
    home = CaptainClient(match).fill(NIGHT[:3])
    CaptainClient(match, 2).send("dispute", note="Ann bowled 105")
    home.fill(NIGHT)
    assert state(match)[0] == "disputed"


def test_a_team_that_forfeits_has_nothing_to_confirm(match):
    set_forfeit(side_id=match.sides.get(number=2).pk, forfeit=True, actor=COMMAND_LINE)
    CaptainClient(match).fill(NIGHT[:6])
    assert state(match) == ("confirmed", [])


def test_the_secretary_closes_the_matches_that_are_still_confirmed(secretary):
    season = bowl_tonight(generated_season(teams=10, size=1, weeks=2, bowled=0))
    season.league.secretaries.add(secretary)
    first, second, disputed, handed_in, _ = Match.objects.filter(week__season=season, week__number=1)
    confirmed(first)
    changing, _ = confirmed(second)
    confirmed(disputed)[1].send("dispute", note="No")
    CaptainClient(handed_in).fill([150] * 6)
    page = week_page(first, secretary)
    assert "2 confirmed 1 disputed 1 handed in 1 missing Close 2 confirmed matches" in page.text

    changing.look().fill([151])
    closed = page.submit(route="close_confirmed")
    assert "Closed 1 confirmed match. The rest had been changed" in closed.text
    assert list(Match.objects.filter(is_closed=True)) == [first]


def test_closing_a_week_with_a_dispute_asks_first(match, secretary):
    confirmed(match)[1].send("dispute", note="Ann bowled 105")
    asked = week_page(match, secretary).submit(route="close_week")
    assert (asked.is_preview, "Ann bowled 105" in asked.text) == (True, True)
    assert "Week 1 is closed" in asked.submit().text


def test_a_league_with_no_team_links_sees_no_hand_in(secretary):
    match = match_of(doubles_season(league__secretary=secretary))
    enter(match)
    assert "handed in" not in week_page(match, secretary).text.lower()
