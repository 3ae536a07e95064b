from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.exchange.season_file.writer import stored_season
from leagues.exchange.services.season_files import import_season
from leagues.models import Game, Match, Season
from leagues.nights.services.closing import close_week
from leagues.nights.services.match_changes import set_date
from tests.captains import CaptainClient, bowl_tonight, link_of
from tests.factories import doubles_season
from tests.leagues.nights.paper import NIGHT, enter, match_of, texts_of
from tests.seasons import generated_season
from tests.sheets import SheetClient, page_text
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db


def lands_on(team):
    return page_text(Client().get(link_of(team), follow=True))


def test_the_link_opens_on_tonights_match_with_the_roster_filled_in():
    season = bowl_tonight(doubles_season(weeks=3), week=2)
    text = lands_on(season.teams.last())
    assert "Week 2" in text
    assert text.index("Cat ") < text.index("Dev ") < text.index("Ann ")


def test_the_morning_after_it_opens_on_last_night_until_that_is_confirmed():
    season = bowl_tonight(doubles_season(weeks=2), week=1 + 1 / 7)
    home = CaptainClient(match_of(season)).fill(NIGHT)
    assert "Totals: Pin Pals v Alley Cats, week 1" in page_text(home.landed)
    CaptainClient(match_of(season), 2).confirm()
    text = lands_on(home.team)
    assert ("Next:" in text, "Week 2" in text, "Confirmed" in text) == (True, True, True)


def test_only_the_very_next_match_can_be_opened_early(match):
    later = match_of(match.week.season, 2)
    early = CaptainClient(later)
    assert "This match opens on" in early.text
    SheetClient.captain(later)
    assert early.look().type("Ann", 1, 150) == 422
    enter(match)
    close_week(week=match.week, actor=COMMAND_LINE)
    assert "Open it early" in lands_on(early.team)
    assert early.look().type("Ann", 1, 150) == 200


@pytest.mark.parametrize("key", ["score", "a", "v", "clear", "new", "confirm", "dispute"])
@pytest.mark.parametrize("unfinished", ["close", "postpone"])
def test_nothing_changes_a_closed_week(match, key, unfinished):
    captain = CaptainClient(match).fill(NIGHT[:2])
    fields = {"box": captain.box("Ann", 1), "score": 99, "new_name": "Eve", "note": "No"}
    close_week(week=match.week, actor=COMMAND_LINE, unfinished=unfinished)
    before = list(Game.objects.order_by("pk").values())
    assert (captain.send(key, **fields), captain.page["Refusal-Code"]) == (422, "closed")
    assert list(Game.objects.order_by("pk").values()) == before
    captain.client.get(captain.url("totals_to_sheet"))
    assert SheetClient(match.sheet.key, captain.client).send("x").status_code == 403


def test_a_captain_who_was_scoring_ball_by_ball_stops_when_the_week_closes(match):
    captain = CaptainClient(match)
    captain.client.get(captain.url("totals_to_sheet"))
    sheet, lane_card = SheetClient(match.sheet.key, captain.client).bowl("x"), SheetClient.captain(match)
    close_week(week=match.week, actor=COMMAND_LINE, unfinished="postpone")
    assert (sheet.send("x").status_code, lane_card.send("x").status_code) == (403, 200)


def test_a_make_up_of_a_closed_week_opens_on_the_day_that_the_secretary_gave_it():
    season = bowl_tonight(doubles_season(weeks=2), week=1 + 3 / 7)
    match, today = match_of(season), season.league.today()
    close_week(week=match.week, actor=COMMAND_LINE, unfinished="postpone")
    set_date(match_id=match.pk, date=today + timedelta(1), postponed=True, actor=COMMAND_LINE)
    assert "This match opens on" in CaptainClient(match).text
    set_date(match_id=match.pk, date=today, postponed=True, actor=COMMAND_LINE)
    captain = CaptainClient(match).fill(NIGHT)
    assert ("week 1" in page_text(captain.landed), texts_of(match)) == (True, NIGHT)
    captain.client.get(captain.url("totals_to_sheet"))
    assert SheetClient(match.sheet.key, captain.client).send("next").status_code == 200


def test_a_settled_match_that_was_never_closed_is_the_secretarys_to_correct():
    season = bowl_tonight(doubles_season(weeks=2), week=2)
    for week in (1, 2):
        enter(match_of(season, week))
    captain = CaptainClient(match_of(season))
    assert (captain.type("Ann", 1, 99), captain.page["Refusal-Code"]) == (422, "settled")


def test_a_link_changes_no_other_teams_match():
    season = bowl_tonight(generated_season(teams=4, size=1, weeks=2, bowled=0))
    own, other = Match.objects.filter(week__season=season, week__number=1)
    captain, theirs = CaptainClient(own), CaptainClient(other)
    assert captain.post("score", to=other, box=theirs.boxes[0], score=150).status_code == 404
    assert captain.send("score", box=theirs.boxes[0], score=150) == 422
    assert captain.client.get(theirs.url()).status_code == 404
    assert not any(texts_of(other) + texts_of(own))


def test_the_link_scores_its_own_side_ball_by_ball_until_it_is_revoked(match, secretary):
    captain, client = CaptainClient(match), Client()
    captain.client.get(captain.url("totals_to_sheet"))
    sheet, old = SheetClient(match.sheet.key, captain.client).bowl("x"), link_of(captain.team)
    assert SheetClient(sheet.key, captain.client, side=2).send("x").status_code == 403
    other = CaptainClient(match, 2)

    client.force_login(secretary)
    page = Tab(client, reverse("team_links", args=[match.week.season.slug]))
    assert old in page.text
    page = page.submit(str(captain.team.pk)).submit()
    assert (old in page.text, link_of(captain.team) in page.text) == (False, True)
    assert captain.type("Ben", 2, 150) == captain.client.get(old).status_code == 404
    assert sheet.send("x").status_code == 403
    assert other.type("Cat", 1, 150) == 200


def test_the_link_reads_a_private_league_until_its_season_is_archived():
    season = bowl_tonight(doubles_season(league__is_public=False))
    captain, standings = CaptainClient(match_of(season)), reverse("standings", args=[season.slug])
    assert captain.client.get(standings).status_code == 200
    Season.objects.update(is_archived=True)
    assert captain.client.get(standings).status_code == 404
    assert "no longer works" in lands_on(captain.team)


def test_printed_links_outlast_replacing_the_season_from_its_file(match):
    captain = CaptainClient(match)
    link = link_of(captain.team)
    import_season(file=stored_season(match.week.season), actor=COMMAND_LINE, replace=True)
    assert link_of(captain.team) == link
    assert "Hand in scores" in page_text(captain.client.get("/"))
