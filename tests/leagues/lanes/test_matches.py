from functools import partial

import pytest
from django.test import Client

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.lanes.queries.live_match import score_live_match
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.models import Match, Registration
from leagues.nights.services.match_changes import override_handicap
from tests.caches import query_counts
from tests.factories import doubles_season
from tests.sheets import SheetClient, message, page_text
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db

NINETIES = "9-" * 20


@pytest.fixture
def match():
    return Match.objects.get(week__season=doubles_season(rules={"games_per_night": 2}))


def player(name):
    return Registration.objects.get(player__name=name).player_id


def lineup_url(captain, number):
    return f"{captain.url('sheet_lineup', captain.side)}?game={number}"


def open_lineup(captain, number=1):
    return Tab(captain.client, lineup_url(captain, number)).value("guard")


def set_lineup(captain, first, second, number=1, **fields):
    data = {"who_1": first[0], "how_1": first[1], "who_2": second[0], "how_2": second[1]}
    data["guard"] = open_lineup(captain, number)
    return captain.client.post(lineup_url(captain, number), data | fields, follow=True)


def test_each_team_has_its_own_turn_and_undo(match):
    home, away = SheetClient.captain(match, 1), SheetClient.captain(match, 2)
    head = away.state.head
    home.bowl("x7")
    assert away.send("9", follows=head).status_code == 200
    home.bowl(["undo"])
    assert (home.notations(), away.notations()) == ({"Ann": "X", "Ben": ""}, {"Cat": "9", "Dev": ""})


def test_a_link_scores_its_own_side_and_two_links_score_both(match):
    home = SheetClient.captain(match, 1)
    assert SheetClient(home.key, home.client, side=2).send("x").status_code == 403
    assert SheetClient.captain(match, 2, home.client).send("x").status_code == 200
    assert home.send("x").status_code == 200


def test_the_sheet_shows_handicaps_totals_points_and_pins_needed(match):
    home, away = SheetClient.captain(match, 1), SheetClient.captain(match, 2)
    home.bowl(NINETIES)
    text = away.text()
    assert "avg 150 · hcp 63" in text
    assert "180 + 108 handicap 288" in text
    assert "Needs 199 to take the game" in text
    away.bowl(NINETIES)
    assert "Pin Pals 1 pt Game 1 won" in home.text("sheet_tv")
    home.bowl(["next", *NINETIES])
    assert "last game of the night" in message(home.send("next"))
    away.bowl(["next", *NINETIES])
    assert "Pin Pals 3, Alley Cats 0" in home.text()


def test_only_a_ball_that_finishes_a_game_outdates_the_season(match):
    def revision():
        return Match.objects.get().week.season.revision

    home = SheetClient.captain(match)
    before = revision()
    home.bowl("x" * 20)
    assert revision() == before
    home.bowl("x")
    assert revision() != before


def test_a_finished_game_and_then_an_override_both_reach_the_sheet(match):
    Registration.objects.filter(player__name="Ann").update(entering_average=None)
    home = SheetClient.captain(match)
    assert "Ann new · hcp 90" in home.text()
    home.bowl(NINETIES)
    assert "Ann avg 90 provisional · hcp 117" in home.text()
    override_handicap(
        side_id=home.state.id,
        player_id=player("Ann"),
        handicap=40,
        actor=COMMAND_LINE.because("Book average"),
    )
    assert "Ann avg 90 provisional · hcp 40" in home.text()


def test_a_closed_match_takes_no_more_balls(match, secretary):
    home, client = SheetClient.captain(match), Client()
    match.week.season.league.secretaries.add(secretary)
    client.force_login(secretary)
    Match.objects.update(is_closed=True)
    assert home.send("x").status_code == 403
    assert "closed" in message(SheetClient(home.key, client).send("x"))


def test_a_private_match_is_hidden_from_strangers_and_the_board(client):
    match = Match.objects.get(week__season=doubles_season(league__is_public=False))
    home = SheetClient.captain(match).bowl("x")
    assert client.get(home.url()).status_code == 404
    assert "Pin Pals" not in client.get("/board/").text


def test_a_public_match_joins_the_board_with_its_first_ball(match, client):
    home = SheetClient.captain(match)
    assert "Pin Pals" not in client.get("/board/").text
    home.bowl("x")
    assert "Pin Pals v Alley Cats" in client.get("/board/").text
    assert "Pin Pals v Alley Cats" in home.client.get("/").text


def test_balls_move_with_their_bowler_when_the_order_changes(match):
    home = SheetClient.captain(match).bowl("x")
    set_lineup(home, (player("Ben"), "1-10"), (player("Ann"), "1-10"), later_too="on")
    assert list(home.notations().items()) == [("Ben", ""), ("Ann", "X")]
    assert home.game(1, 2).player.name == "Ben"


def test_a_lineup_page_left_open_cannot_hand_a_substitutes_balls_to_someone_else(match):
    home = SheetClient.captain(match)
    seen = open_lineup(home)
    set_lineup(home, ("new", "1-10"), (player("Ben"), "1-10"), new_name="Eve")
    home.bowl("x")

    response = set_lineup(home, (player("Ann"), "1-10"), (player("Ben"), "absent"), guard=seen)
    assert home.notations() == {"Eve": "X", "Ben": ""}
    assert "this has changed since you opened the page" in page_text(response)
    assert response.context["form"]["who_1"].value() == str(player("Ann"))


def test_balls_bowled_while_the_lineup_page_is_open_do_not_outdate_it(match):
    home = SheetClient.captain(match)
    seen = open_lineup(home)
    home.bowl("x")
    set_lineup(home, (player("Ann"), "1-10"), (player("Ben"), "absent"), guard=seen)
    assert home.game(2).status == "absent"


def test_a_correction_begun_before_the_order_changed_does_not_land_on_another_bowler(match):
    home = SheetClient.captain(match).bowl("xx")
    set_lineup(home, (player("Ben"), "1-10"), (player("Ann"), "1-10"))
    response = home.correct(1, "X", "9/", player=player("Ann"))
    assert home.notations() == {"Ben": "X", "Ann": "X"}
    assert "Another device changed the lineup" in page_text(response)


def test_an_absentee_and_a_vacancy_are_skipped_and_scored(match):
    home = SheetClient.captain(match)
    set_lineup(home, (player("Ann"), "absent"), (player("Ben"), "1-10"))
    assert "140 Absent" in home.bowl("x").text()
    set_lineup(home, ("", "1-10"), (player("Ben"), "1-10"))
    assert "120 Vacant" in home.text()
    assert home.game(1, 2).status == "bowled"


def test_a_late_bowler_scores_a_tenth_of_the_absent_score_for_each_frame_missed(match):
    home = SheetClient.captain(match)
    set_lineup(home, (player("Ann"), "9-10"), (player("Ben"), "absent"), later_too="on")
    home.bowl("9-9-")
    assert list(home.game().rolls.values_list("frame", flat=True).distinct().order_by("frame")) == [9, 10]
    assert f"hcp 63 {18 + 140 * 8 // 10}" in home.text()
    assert home.game(1, 2).status == "bowled"


def test_a_substitute_added_on_the_spot_is_flagged(match):
    home = SheetClient.captain(match)
    set_lineup(home, ("new", "1-10"), (player("Ben"), "1-10"), number=2, new_name="Eve", new_average=120)
    registration = Registration.objects.get(player__name="Eve")
    assert (registration.needs_confirming, registration.team) == (True, None)
    assert "Eve sub · avg 120 · hcp 90" in home.text(game=2)
    assert home.game(1, 1).player.name == "Ann"


@pytest.mark.parametrize(
    ("first", "how", "fault"),
    [
        ("", "1-10", "already has a score"),
        ("Ann", "absent", "cannot have a score"),
        ("Cat", "1-10", "two places"),
        ("new", "1-10", "new substitute’s name"),
    ],
)
def test_a_lineup_that_would_lose_a_score_or_cannot_be_is_refused(match, first, how, fault):
    home = SheetClient.captain(match).bowl("x")
    who = player(first) if first.istitle() else first
    assert fault in page_text(set_lineup(home, (who, how), (player("Ben"), "1-10")))
    assert home.notations() == {"Ann": "X", "Ben": ""}


def test_the_live_sheet_agrees_with_the_season_replay_and_keeps_its_query_count():
    season = doubles_season(weeks=4, rules={"games_per_night": 1, "entering_average_games": 2})
    Registration.objects.filter(player__name="Ann").update(entering_average=None)
    counts = set()
    for match in Match.objects.order_by("week__number"):
        home, away = SheetClient.captain(match, 1), SheetClient.captain(match, 2)
        counts.add(query_counts(partial(home.send, "x")))
        home.bowl("x" * 22)
        away.bowl(f"{match.week.number}-" * 20)
        _, live = score_live_match(load_sheet(find_sheet(home.key)))
        replayed = season_result(season).matches[match.pk]
        for ours, theirs in zip(live.sides, replayed.sides, strict=True):
            assert (ours.points, ours.handicap_pins) == (theirs.points, theirs.handicap_pins)
    assert len(counts) == 1


def test_a_new_substitute_for_an_absentee_bowls(match):
    home = SheetClient.captain(match)
    set_lineup(home, (player("Ann"), "absent"), (player("Ben"), "1-10"), later_too="on")
    set_lineup(home, ("new", "absent"), (player("Ben"), "1-10"), number=2, new_name="Eve")
    assert (home.game(1, 2).player.name, home.game(1, 2).status) == ("Eve", "bowled")


def test_teams_in_different_games_are_each_labelled_with_theirs(match):
    home = SheetClient.captain(match).bowl(NINETIES)
    assert "Pin Pals game" not in home.text()
    home.bowl(["next"])
    assert "Pin Pals game 2" in home.text()
    assert "Alley Cats game 1" in home.text()
