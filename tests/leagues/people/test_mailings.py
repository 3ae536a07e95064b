"""Links, invitations and reports go to bowlers' addresses, through the outbox."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.core.services.letters import write_to
from leagues.models import Letter, Player, Recipient, ResetLink
from leagues.people.services import mailings
from leagues.reports.services.publishing import publish_report
from leagues.reports.services.settings import set_subscribed
from tests.factories import RegistrationFactory, UserFactory
from tests.leagues.people.reaching import (
    addresses,
    coming_season,
    contact,
    give,
    mailed,
    managing,
    own_page,
    paths_in,
    player,
    signed_in,
)
from tests.reporting import bowl
from tests.site.tabs import Tab
from tests.writes import acting


@pytest.fixture
def season(secretary):
    season = coming_season(secretary)
    for name in ("Ann", "Ben", "Cat"):
        give(season, name, email=f"{name.lower()}@example.org")
    return season


def followed(message):
    return Tab(Client(), paths_in(message)[0])


def hello(season, *names, **options):
    write_to(season, [player(name).pk for name in names], topic="hello", subject="Hi", text="Hi", **options)


def test_own_links_team_links_and_invitations_go_in_one_step(season, smtp):
    season.teams.filter(number=1).update(captain=player("Ben"))
    Player.objects.filter(name="Cat").update(account=UserFactory())
    RegistrationFactory(player=player("Ben"))
    page = managing(season, "season_mail").submit("own_link")
    assert "on its way to 3 bowlers. Not reached: Dev (no address)." in page.text
    assert [followed(each).value("email") for each in mailed(smtp)] == [each["To"] for each in smtp.messages]

    page = page.submit("team_link")
    assert "Alley Cats (no captain)" in page.text
    assert addresses(mailed(smtp)) == ["ben"]
    assert "Pin Pals" in followed(smtp.messages[0]).text

    assert "Ben (also in a league that you do not run)" in page.submit("invitation").text
    assert addresses(mailed(smtp)) == ["ann"]
    assert "username" in followed(smtp.messages[0]).forms[0].kinds


def test_with_mail_off_nothing_is_queued(season):
    page = managing(season, "season_mail")
    assert "Mail is off" in page.text
    assert page.client.post(page.address, {"send": "own_link"})["Refusal-Code"] == "not-ready"
    assert not Letter.objects.exists()


def test_a_reset_goes_only_to_an_address_set_by_someone_who_could_reset_it(season, secretary, smtp):
    account, administrator = UserFactory(), UserFactory(administrator=True)
    Player.objects.filter(name="Ann").update(account=account)

    def reset(by):
        return mailings.mail_reset_link(season=season, only=player("Ann"), actor=acting(by)).bowlers

    managing(season, "own_links", bowler=player("Ann").pk).submit("reset")
    assert "new_password1" in followed(*mailed(smtp)).forms[0].kinds

    assert reset(secretary) == 1
    own_page(season, "Ann").submit(email="holder@example.org")
    assert (reset(secretary), mailed(smtp)) == (0, [])

    give(season, "Ann", email="secretary@example.org")
    RegistrationFactory(player=player("Ann"))
    ResetLink.objects.all().delete()
    assert (reset(secretary), reset(administrator), ResetLink.objects.count()) == (0, 0, 0)

    Tab(signed_in(account), reverse("my_page", args=[season.league.slug])).submit(email="own@example.org")
    assert (reset(secretary), reset(administrator), addresses(mailed(smtp))) == (0, 1, ["own"])


def test_an_invitation_opens_no_other_league_to_whoever_set_the_address(season, smtp):
    administrator = UserFactory(administrator=True)
    for name in ("Ann", "Ben"):
        RegistrationFactory(player=player(name))
    give(season, "Ben", by=administrator, email="benjamin@example.org")
    mailings.mail_invitations(season=season, actor=acting(administrator))
    assert addresses(mailed(smtp)) == ["benjamin", "cat"]


def test_no_secret_stays_in_a_letter_that_is_done_with(season, secretary, smtp):
    give(season, "Dev", email="dev@example.org")
    mailings.mail_own_links(season=season, actor=acting(secretary))
    hello(season, "Ann", expires_at=timezone.now() - timedelta(minutes=1))
    smtp.refused = {"ben@example.org"}
    give(season, "Cat", email="")
    Letter.objects.filter(player=player("Dev")).update(status="sending", tried_at="2020-01-01T00:00Z")
    assert addresses(mailed(smtp)) == ["ann"]
    assert set(Letter.objects.values_list("text", "stop_url")) == {("", "")}
    text = managing(season, "season_mail").text
    assert ("Ben Given up" in text, "550 No such mailbox" in text, "Dev May have" in text) == (True,) * 3


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_letter_ends_with_a_way_to_stop_them(season, smtp, settings, scheme):
    settings.SITE_URL = f"{scheme}://bowling.example.org"
    give(season, "Ben", email="ann@example.org")
    hello(season, "Ann", "Ben")
    [message] = mailed(smtp)
    [path] = paths_in(message)
    assert f"List-Unsubscribe: <{settings.SITE_URL}{path}>".encode() in message.raw
    assert ("List-Unsubscribe-Post" in message) == (scheme == "https")
    page = Tab(Client(enforce_csrf_checks=True), path)
    assert not contact("Ann").unsubscribed_at
    hello(season, "Ben")
    page = page.submit()
    hello(season, "Ann", "Ben", "Cat")
    assert addresses(mailed(smtp)) == ["cat"]
    page.submit("resume")
    assert not contact("Ben").unsubscribed_at
    give(season, "Ann", email="new@example.org")
    assert Client().post(path).status_code == 404


def test_reports_follow_the_bowlers_addresses_and_wishes(season, secretary, smtp):
    def report(week):
        bowl(season, week)
        publish_report(season)
        return addresses(mailed(smtp))

    give(season, "Dev", email="cat@example.org")
    season.league.recipients.create(email="ben@example.org")
    page = managing(season, "season_mail").submit("on")
    assert report(1) == ["ann", "ben", "cat"]

    set_subscribed(Recipient.objects.get(email="ann@example.org"), subscribed=False)
    give(season, "Ann", email="annie@example.org")
    give(season, "Dev", email="dev@example.org")
    bens = own_page(season, "Ben").submit(stops_mail="on")
    assert report(2) == ["cat", "dev"]

    own_page(season, "Ann").submit("resume")
    bens.submit(stops_mail=None)
    give(season, "Cat", email="")
    assert report(3) == ["annie", "ben", "dev"]
    page.submit("off")
    assert [each.email for each in Recipient.objects.all()] == ["ben@example.org"]
