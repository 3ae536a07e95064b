from decimal import Decimal

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Change, Game, Registration, Roll
from leagues.nights.services.match_changes import set_date
from leagues.nights.services.recaps import save_recap
from leagues.rules.terms import Terms
from leagues.setup.services.rule_changes import change_terms
from tests.captains import CaptainClient, bowl_tonight
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.lanes.test_matches import set_lineup
from tests.leagues.nights.paper import NIGHT, enter, match_of, player_named, points_of, texts_of, typing
from tests.sheets import SheetClient
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


def row(match, position):
    games = Game.objects.filter(side__match=match, side__number=1, position=position).order_by("number")
    return [(str(game.player), game.total) for game in games]


def test_handicaps_totals_and_points_follow_each_box(match):
    captain = CaptainClient(match).fill(NIGHT[:1])
    assert "Ann avg 150 hcp 63 150 150" in captain.text
    assert "Scratch 150 150 Handicap 108 108 108 108 Total 258 258" in captain.text
    captain.fill(NIGHT)
    assert ("Pin Pals 3 pts" in captain.text, "Alley Cats 1 pt " in captain.text) == (True, True)
    assert (texts_of(match), points_of(match)) == (NIGHT, [3, 1])


def test_a_weeks_terms_and_the_leagues_bylaws_hold_on_a_captains_page():
    season = bowl_tonight(doubles_season(rules={"absent_score": 100, "pins_per_point": 200}))
    change_terms(week=season.weeks.get(), terms=Terms(Decimal(2), games=1), actor=COMMAND_LINE)
    enter(match_of(season), ["", "a"])
    captain = CaptainClient(match_of(season))
    for name, score in {"Ann": 250, "Cat": 150, "Dev": 150}.items():
        captain.type(name, 1, score)
    assert "Week 1 Double points 1 game" in captain.text
    assert "Pin Pals 4 pts + 4 bonus" in captain.text
    assert "Total 458 458" in captain.text


def test_history_has_one_line_for_a_team_and_one_for_each_score_that_is_replaced(match):
    captain = CaptainClient(match).fill(NIGHT[:6])
    captain.type("Ann", 1, 151)
    assert [(line.actor[:19], line.summary) for line in Change.objects.order_by("pk")] == [
        ("Captain of Pin Pals", "Week 1: handed in the scores of Pin Pals"),
        ("Captain of Pin Pals", "Ann, game 1: 150 → 151"),
    ]


def test_an_entry_sent_again_does_not_bring_back_a_replaced_score(match):
    captain = CaptainClient(match)
    first = {"id": "first", "box": captain.box("Ann", 1), "score": 150}
    captain.send("score", **first)
    captain.type("Ann", 1, 160)
    assert (captain.send("score", **first), texts_of(match)[0]) == (200, "160")


@pytest.mark.parametrize(
    ("key", "text", "shown"), [("a", "a", "a140"), ("v", "v", "v120"), ("clear", "", "")]
)
def test_a_box_can_be_absent_vacant_or_cleared(match, key, text, shown):
    captain = CaptainClient(match).fill([150])
    assert captain.send(key, box=captain.box("Ann", 1)) == 200
    assert (texts_of(match)[0], captain.shown("shown")) == (text, shown)


@pytest.mark.parametrize("score", ["301", "-1", "1.5", "x", ""])
def test_an_impossible_score_is_refused(match, score):
    captain = CaptainClient(match)
    assert captain.type("Ann", 1, score) == 422
    assert "from 0 to 300" in captain.shown("message")
    assert not any(texts_of(match))


def test_an_unlikely_score_is_marked_for_both_captains(match):
    CaptainClient(match).fill([15])
    assert "Ann, game 1: 15 is 135 under the average of 150" in CaptainClient(match, 2).text


def test_a_late_bowlers_total_is_for_the_frames_that_they_bowled(match):
    ann, ben = player_named("Ann").pk, player_named("Ben").pk
    set_lineup(SheetClient.captain(match), (ann, "6-10"), (ben, "1-10"))
    captain = CaptainClient(match).fill([80])
    assert (texts_of(match)[0], captain.shown("shown")) == ("p80 6-10", "p150")


def test_a_score_that_the_captain_has_not_seen_is_replaced_only_after_a_yes(match):
    captain = CaptainClient(match)
    box = captain.box("Ann", 1)
    enter(match, {0: "170"})
    assert captain.send("score", box=box, score=170) == 200
    assert captain.send("score", box=box, score=171) == 409
    assert captain.shown("message") == "Ann, game 1 already has 170. Replace it with 171?"
    agreed = captain.shown("question")
    enter(match, {0: "172"})
    assert (captain.send("score", box=box, score=171, previewed=agreed), texts_of(match)[0]) == (409, "172")
    captain.send("score", box=box, score=171, previewed=captain.shown("question"))
    assert texts_of(match)[0] == "171"


def test_a_recap_left_open_does_not_replace_a_captains_total(match):
    captain = CaptainClient(match)
    typed = typing(match, ["170", "140"])
    captain.fill([150])
    save_recap(match=match, typed=typed, actor=COMMAND_LINE)
    assert texts_of(match)[:2] == ["150", "140"]


def test_balls_are_replaced_by_a_total_only_after_a_yes_and_stay_if_it_agrees(match):
    sheet = SheetClient.captain(match).bowl("9-" * 19)
    captain = CaptainClient(match)
    assert captain.type("Ann", 1, 90) == 200
    assert captain.type("Ben", 1, 95) == 409
    assert "is being scored ball by ball, and is in frame 9" in captain.shown("message")
    assert Roll.objects.count() == 38
    captain.type("Ben", 1, 95, previewed=captain.shown("question"))
    assert (Roll.objects.count(), texts_of(match)[:4]) == (20, ["90", "", "", "95"])
    assert sheet.bowl(["undo"]).notations()["Ben"] == " ".join(["9-"] * 9)


def test_a_ball_meant_for_a_bowler_who_has_since_been_given_a_total_is_not_the_next_bowlers(match):
    sheet = SheetClient.captain(match)
    head = sheet.state.head
    CaptainClient(match).fill([150])
    assert sheet.send("x", follows=head).status_code == 409


def test_a_total_follows_its_bowler_when_the_order_changes_and_is_refused_when_they_go(match):
    captain, sheet = CaptainClient(match), SheetClient.captain(match)
    anns, bens = captain.box("Ann", 1), captain.box("Ben", 1)
    set_lineup(sheet, ("new", "1-10"), (player_named("Ann").pk, "1-10"), new_name="Eve")
    assert captain.send("score", box=anns, score=150) == 200
    assert captain.send("score", box=bens, score=160) == 422
    assert "Ben is not in the lineup of game 1" in captain.shown("message")
    assert (row(match, 1)[0], row(match, 2)[0]) == (("Eve", None), ("Ann", 150))


def test_a_new_substitute_takes_the_rest_of_the_row_and_scores_typed_for_them(match):
    captain = CaptainClient(match).fill([150])
    box = captain.box("Ann", 2)
    assert captain.send("new", box=box, new_name=" Eve  Low ", new_average=120) == 200
    assert captain.send("score", box=box.replace("Ann", "Eve Low"), score=130) == 200
    assert row(match, 1) == [("Ann", 150), ("Eve Low", 130), ("Eve Low", None)]
    eve = Registration.objects.get(needs_confirming=True)
    assert (eve.entering_average, eve.player.games.first().is_substitute) == (120, True)


def test_a_new_name_that_is_in_the_season_is_asked_about(match):
    RegistrationFactory(season=match.week.season, player__name="Eve")
    captain = CaptainClient(match)
    entry = {"box": captain.box("Ann", 1), "new_name": "eve"}
    assert captain.send("new", **entry) == 409
    assert captain.send("new", **entry, previewed=captain.shown("question")) == 200
    assert (row(match, 1)[0], Registration.objects.count()) == (("Eve", None), 5)


def test_teammates_trade_places_with_their_scores(match):
    captain = CaptainClient(match).fill([150])
    captain.send(f"bowler:{player_named('Ben').pk}", box=captain.box("Ann", 1))
    assert (row(match, 1)[0], row(match, 2)[0]) == (("Ben", None), ("Ann", 150))


def test_a_score_passes_to_a_substitute_only_after_a_yes(match):
    captain = CaptainClient(match).fill([150])
    assert captain.send("new", box=captain.box("Ann", 1), new_name="Eve") == 409
    assert captain.shown("message") == "Ann’s score in game 1, 150, would become Eve’s."
    assert Registration.objects.count() == 4


@pytest.mark.parametrize(("name", "fault"), [("Cat", "two places"), ("Zed", "no longer in this season")])
def test_a_bowler_of_the_other_team_or_another_league_is_refused(match, name, fault):
    RegistrationFactory(player__name="Zed")
    captain = CaptainClient(match)
    assert captain.send(f"bowler:{player_named(name).pk}", box=captain.box("Ann", 1)) == 422
    assert fault in captain.shown("message")


def test_the_first_total_of_a_postponed_match_makes_it_up_today():
    match = match_of(bowl_tonight(doubles_season(weeks=2), week=2))
    set_date(match_id=match.pk, date=None, postponed=True, actor=COMMAND_LINE)
    CaptainClient(match).fill([150])
    match.refresh_from_db()
    assert (match.is_postponed, match.date) == (False, match.week.season.league.today())


def test_with_no_script_each_score_goes_in_the_first_empty_box(match):
    captain = CaptainClient(match)
    tab = Tab(captain.client, captain.url())
    for score in NIGHT:
        tab = tab.submit("score", score=score)
    assert texts_of(match) == NIGHT
    assert "Handed in. Waiting for Alley Cats to confirm." in tab.text
