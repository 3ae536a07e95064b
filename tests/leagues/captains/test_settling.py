import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Change, Contact, Letter, Team
from leagues.nights.services.closing import close_match
from tests.captains import CaptainClient, hand_in_of
from tests.leagues.captains.test_confirming import state, week_page
from tests.leagues.nights.paper import NIGHT, enter, grid_fields, grid_url, player_named
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
WORD = "The screen says <b>150</b>"


@pytest.fixture
def away(match):
    """The captain who disputes the scores."""
    enter(match)
    captain = CaptainClient(match, 2)
    captain.send("dispute", note="Ann bowled 105")
    return captain


@pytest.fixture
def settling(match, secretary):
    client = Client()
    client.force_login(secretary)
    return lambda: Tab(client, reverse("settle_dispute", args=[match.pk]))


def test_settling_confirms_the_match_and_tells_the_captains_once(match, away, settling, settings):
    settings.SMTP_URL = "smtp://127.0.0.1:1"  # Letters are only queued.
    ann, cat = player_named("Ann"), player_named("Cat")
    for player in (ann, cat):
        Team.objects.filter(pk=player.registrations.get().team_id).update(captain=player)
    Contact.objects.create(league=match.week.season.league, player=cat, email="cat@example.org")
    page = settling()
    assert "Ann bowled 105" in page.text
    assert "Say how" in page.submit(note=" ").text
    form = page.fill(note=WORD)
    assert "Mail is on its way to Cat" in form.send().text
    form.send()
    assert state(match) == ("confirmed", [])
    assert WORD in away.look().text
    assert "Ann bowled 105" not in away.text
    assert (
        WORD
        in Tab(
            CaptainClient(match).client, reverse("captain_matches", args=[ann.registrations.get().team_id])
        ).text
    )
    letter = Letter.objects.get()
    assert (letter.address, WORD in letter.text, "Pin Pals 3" in letter.text) == (
        "cat@example.org",
        True,
        True,
    )
    assert WORD in Change.objects.get(action="settle").summary


def test_a_corrected_score_is_settled_only_from_a_page_that_shows_it(match, away, settling):
    old = settling()
    enter(match, {0: "105"})
    refused = old.submit(note=WORD)
    assert (refused.refusal, state(match)[0]) == ("stale", "handed in")
    assert "105 140 160" in refused.text
    refused.submit()
    assert (state(match)[0], hand_in_of(match).settlement) == ("confirmed", WORD)


def test_a_dispute_that_the_page_did_not_show_is_not_settled(match, away, settling):
    old = settling()
    CaptainClient(match).send("dispute", note="And Cat bowled 99")
    refused = old.submit(note=WORD)
    assert (refused.refusal, "Cat bowled 99" in refused.text, state(match)[0]) == ("stale", True, "disputed")


def test_a_settlement_holds_only_for_the_scores_as_they_stood(match, away, settling):
    settling().submit(note=WORD)
    away.look().type("Cat", 1, 199)
    assert (state(match), hand_in_of(match).settlement) == (("handed in", ["Pin Pals"]), "")


def test_a_settled_match_can_be_disputed_and_settled_again(match, away, settling):
    settling().submit(note=WORD)
    away.send("dispute", note="Ann bowled 105")
    assert state(match)[0] == "disputed"
    settling().submit(note="Final")
    assert (state(match)[0], hand_in_of(match).settlement) == ("confirmed", "Final")


def test_a_match_with_scores_missing_is_not_settled(match, settling):
    CaptainClient(match).fill(NIGHT[:3]).send("dispute", note="No")
    assert settling().submit(note=WORD).refusal == "not-ready"


def test_a_dispute_stays_before_the_secretary_after_its_match_closes(match, away, settling, secretary):
    close_match(match_id=match.pk, actor=COMMAND_LINE)
    assert "Settle the dispute" in week_page(match, secretary).text
    grid = Tab(settling().client, grid_url(match))
    grid.submit(**grid_fields(match, {0: "105"})).apply().submit(route="settle_dispute", note=WORD)
    assert "Settle the dispute" not in week_page(match, secretary).text
    assert WORD in away.look().text
