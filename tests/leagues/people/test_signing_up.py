"""The link, and what a visitor sends by it."""

import pytest
from django.test import Client
from django.urls import reverse

from leagues.core.services import allowances
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Allowance, Change, Contact, Letter, Season, SignUp, SignUpLink
from leagues.people.queries.sign_ups import applicants
from leagues.people.rules.sign_ups import Applicant
from leagues.people.services import sign_ups
from leagues.people.services.sign_up_links import close_sign_up, mail_link, replace_link
from leagues.reports.services.outbox import send_due
from leagues.setup.services.seasons import set_archived
from tests.factories import doubles_season
from tests.sign_ups import SignUpLinkFactory
from tests.site.tabs import Tab

pytestmark = pytest.mark.django_db
ZORA = {"bowler1-name": "Zora Quill", "bowler1-email": "zora@example.org"}


@pytest.fixture
def link(secretary):
    return SignUpLinkFactory(season=doubles_season(league__is_public=False, league__secretary=secretary))


def visit(link, kind="", client=None):
    return Tab(client or Client(), reverse("sign_up", args=[link.secret], query={"as": kind}))


def test_the_next_season_offers_sign_up_and_mails_its_link_to_last_seasons_bowlers(client, secretary, smtp):
    season = doubles_season(league__secretary=secretary)
    ann = season.registrations.get(player__name="Ann")
    Contact.objects.create(league=season.league, player=ann.player, email="ann@example.org")
    season.registrations.filter(pk=ann.pk).update(team=None)
    client.force_login(secretary)
    starting = Tab(client, reverse("next_season", args=[season.slug]))
    tab = starting.submit("sign-up", name="2027", with_substitutes=None)
    assert "Sign-up is off" in tab.text
    assert not SignUpLink.objects.exists()

    tab = tab.submit("open").submit("mail")
    send_due(by=None)
    link = SignUpLink.objects.get(season=Season.objects.get(name="2027"))
    assert smtp.log == [("ann@example.org", "Sign up for 2027")]
    assert f"http://testserver/link/sign-up/{link.secret}/" in smtp.messages[0].get_content()
    assert "mailed before" in tab.submit("mail").text
    assert Letter.objects.count() == 1


def test_the_link_opens_nothing_else_and_names_nobody(link, client):
    pages = [visit(link, kind, client).text for kind in ("", *SignUp.Kind.values)]
    assert all(link.season.league.name in text for text in pages)
    assert not any(name in text for text in pages for name in ("Pin Pals", "Ben", "Dev"))
    visit(link, "bowler", client).submit(**ZORA)
    assert client.get(reverse("standings", args=[link.season.slug])).status_code == 404


def test_a_team_signs_up_once_and_nobody_is_mailed_or_logged(link, smtp):
    typed = ZORA | {"team_name": "Owls", "bowler3-name": "Kit Quill", "bowler3-is_junior": "on"}
    typed |= {"bowler1-average": "150", "bowler1-is_shared": "on", "note": "Early\r\nlanes"}
    sending = visit(link, "team").fill(**typed)
    after_back = visit(link, "team").fill(**typed)
    assert all("Your sign-up is sent" in each.send().text for each in (sending, sending, after_back))
    sent = SignUp.objects.get()
    assert (sent.team_name, sent.note) == ("Owls", "Early lanes")
    assert applicants(sent) == [
        Applicant("Zora Quill", 150, "zora@example.org", is_shared=True),
        Applicant("Kit Quill", is_junior=True),
    ]
    assert [model for model in (Letter, Change, Contact) if model.objects.exists()] == []


def test_errors_say_what_to_fix_and_keep_what_was_typed(link):
    typed = {"team_name": "substitutes", "bowler1-name": "Zora", "bowler2-average": "301", "note": "x" * 301}
    typed |= {"bowler2-phone": "soon", "bowler3-name": "Kit", "bowler4-name": "kit"}
    tab = visit(link, "team").submit(**typed)
    errors = (
        "is kept for",
        "or a phone number",
        "Enter a name",
        "to 300",
        "such as 555",
        "twice",
        "300 char",
    )
    assert [error for error in errors if error not in tab.text] == []
    assert {name: tab.value(name).strip() for name in typed} == typed
    assert not SignUp.objects.exists()


def test_in_singles_a_bowler_is_a_team_of_one():
    link = SignUpLinkFactory(season__rules={"team_size": 1})
    visit(link, "team").submit(**ZORA)
    assert (SignUp.objects.get().kind, str(SignUp.objects.get())) == ("team", "Zora Quill")


@pytest.mark.parametrize(
    "end",
    [close_sign_up, lambda **named: set_archived(archived=True, **named)],
    ids=["closed", "archived"],
)
def test_a_form_that_is_sent_too_late_comes_back(link, end):
    sending = visit(link, "substitute").fill(**ZORA)
    end(season=link.season, actor=COMMAND_LINE)
    tab = sending.send()
    assert tab.refusal in ("closed", "archived")
    assert tab.value("bowler1-name") == "Zora Quill"
    assert "Sign-up is closed" in visit(link, "substitute").text
    assert not SignUp.objects.exists()


def test_a_replaced_link_is_dead_and_is_not_mailed(link, smtp):
    player = link.season.registrations.first().player
    Contact.objects.create(league=link.season.league, player=player, email="ann@example.org")
    sending = visit(link, "bowler").fill(**ZORA)
    mail_link(season=link.season, actor=COMMAND_LINE)
    replace_link(season=link.season, actor=COMMAND_LINE)
    send_due(by=None)
    assert (sending.send().response.status_code, smtp.log, SignUp.objects.count()) == (404, [], 0)
    assert visit(SignUpLink.objects.get(), "bowler").forms


def test_only_so_many_can_wait(link, monkeypatch):
    monkeypatch.setattr(sign_ups, "MOST_WAITING", 1)
    visit(link, "bowler").submit(**ZORA)
    assert visit(link, "substitute").submit(**ZORA).refusal == "limit"
    sign_ups.decline(season=link.season, ids=[SignUp.objects.get().pk], actor=COMMAND_LINE)
    assert visit(link, "substitute").submit(**ZORA).refusal is None


def test_sign_ups_spend_only_their_own_links_allowance(link, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_BY_LINK", sign_ups.COST)
    visit(link, "bowler").submit(**ZORA)
    assert visit(link, "substitute").submit(**ZORA).refusal == "limit"
    assert SignUp.objects.count() == 1
    assert list(Allowance.objects.values_list("holder", flat=True)) == [f"signuplink:{link.pk}"]
