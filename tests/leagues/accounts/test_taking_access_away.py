import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from leagues.accounts.services import invite, make_reset_link, set_active
from leagues.core.services import links
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Letter, Player, Registration, Side
from leagues.web.passes import pass_for
from tests.factories import PASSWORD, RegistrationFactory, UserFactory, doubles_season
from tests.site.tabs import Tab
from tests.writes import acting


@pytest.fixture
def ann(secretary):
    doubles_season(league__secretary=secretary, league__is_public=False)
    Player.objects.filter(name="Ann").update(account=UserFactory(username="ann"))
    return Registration.objects.get(player__name="Ann")


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def reads(client, season):
    return client.get(reverse("standings", args=[season.slug])).status_code == 200


def page_of(bowler, secretary):
    return Tab(signed_in(secretary), reverse("edit_bowler", args=[bowler.season.slug, bowler.pk]))


def test_access_is_revoked_for_one_league_and_restored(ann, secretary):
    elsewhere = RegistrationFactory(player=ann.player, season__league__is_public=False).season
    phone = signed_in(ann.player.account)
    page = page_of(ann, secretary).submit("revoke")
    assert (reads(phone, ann.season), reads(phone, elsewhere)) == (False, True)
    assert str(ann.season.league) not in Tab(phone, reverse("account")).text
    page.submit("restore")
    assert reads(phone, ann.season)


def opened(link, client=None):
    client = client or Client()
    client.get(reverse("open_link", args=[link.secret]), follow=True)
    return client


def revoke(bowler, secretary):
    preview = page_of(bowler, secretary).submit("revoke")
    assert "Access revoked" in preview.apply().text
    return preview.text


@pytest.mark.parametrize(
    ("role", "name"), [("secretaries", "Secretary"), ("treasurers", "Treasurer"), ("sellers", "Side action")]
)
def test_revoking_access_ends_their_roles(ann, secretary, role, name):
    account, league = ann.player.account, ann.season.league
    getattr(league, role).add(account)
    assert f"loses the {name} role" in revoke(ann, secretary)
    assert not reads(signed_in(account), ann.season)


def test_revoking_access_ends_the_links_that_every_bowler_on_their_team_may_have(ann, secretary):
    ours, theirs = Side.objects.get(team=ann.team), Side.objects.exclude(team=ann.team).get()
    teams = links.team_links([ours.team, theirs.team])
    held = [links.league_link(ann.season.league), teams[ours.team], links.scoring_link(ours)]
    held += [links.watch_link(ours.sheet)]
    phones, captain = [opened(link) for link in held], opened(teams[theirs.team])
    feed = reverse("private_feed", args=[links.calendar_link(theirs.team).secret])
    sheet = reverse("sheet_watch", args=[ours.sheet.key])
    ways = [feed, *(f"{sheet}?pass={pass_for(link)}" for link in held)]
    assert {phone.get(sheet).status_code for phone in phones} == {200}
    assert {Client().get(way).status_code for way in ways} == {200}
    told = revoke(ann, secretary)
    assert f"team link of {ours.team}" in told
    assert "private link" in told
    assert {phone.get(sheet).status_code for phone in [*phones, *map(opened, held)]} == {404}
    assert {Client().get(way).status_code for way in ways} == {404}
    assert reads(captain, ann.season)


@pytest.mark.parametrize("way", ["opened signed in", "signed in later", "seen as secretary"])
def test_revoking_access_ends_another_teams_link_that_they_have(ann, secretary, way):
    account, other = ann.player.account, ann.season.teams.exclude(pk=ann.team_id).get()
    phone = signed_in(account) if way == "opened signed in" else Client()
    opened(links.team_links([other])[other], phone)
    if way == "signed in later":
        phone.post(reverse("login"), {"username": "ann", "password": PASSWORD})
    if way == "seen as secretary":
        ann.season.league.secretaries.add(account)
    phone.post(reverse("logout"))
    assert reads(phone, ann.season)
    revoke(ann, secretary)
    assert not reads(phone, ann.season)


def test_revoking_access_ends_their_mail_and_leaves_other_leagues_alone(ann, secretary):
    account, league = ann.player.account, ann.season.league
    User.objects.filter(pk=account.pk).update(email="Ann@example.org")
    Letter.objects.create(season=ann.season, player=ann.player, address="lee@example.org")
    elsewhere = RegistrationFactory(player=ann.player).season.league
    elsewhere.treasurers.add(account)
    opened(links.league_link(elsewhere), signed_in(account))
    for each, name in ((league, "ann"), (league, "lee"), (league, "ben"), (elsewhere, "ann")):
        each.recipients.create(email=f"{name}@example.org")
    assert "ann@example.org and lee@example.org" in revoke(ann, secretary)
    assert [each.email for each in league.recipients.all()] == ["ben@example.org"]
    assert Letter.objects.get().status == "dropped"
    assert (elsewhere.recipients.count(), elsewhere.treasurers.count(), elsewhere.links.count()) == (1, 1, 1)


def test_no_invitation_lets_them_back_in(ann, secretary):
    account, league = ann.player.account, ann.season.league
    league.secretaries.add(account)
    made, held = (invite(role="secretary", league=league, actor=acting(by)) for by in (account, secretary))
    revoke(ann, secretary)
    refused = Tab(signed_in(account), held).submit(route="invitation")
    assert "access to this league was revoked" in refused.text
    league.secretaries.add(account)
    assert Client().get(made, follow=True).status_code == 404


@pytest.mark.parametrize("who", ["themselves", "an administrator"])
def test_access_that_would_not_end_is_not_called_revoked(ann, secretary, who):
    account = secretary if who == "themselves" else UserFactory(administrator=True)
    Player.objects.filter(pk=ann.player_id).update(account=account)
    page = page_of(ann, secretary).submit("revoke")
    assert (page.refusal, "Access revoked" in page.text) == ("invalid", False)


def test_an_untied_account_is_no_longer_the_bowler(ann, secretary):
    phone = signed_in(ann.player.account)
    assert "Invite Ann" in page_of(ann, secretary).submit("untie").text
    assert not reads(phone, ann.season)


def test_only_an_administrator_unties_someone_who_bowls_in_another_league(ann, secretary):
    untying = page_of(ann, secretary).fill("untie")
    RegistrationFactory(player=ann.player)
    assert untying.send().refusal == "forbidden"


def test_switching_an_account_off_and_on_revives_no_sign_in_or_link(ann, secretary):
    account = ann.player.account
    phone, other = signed_in(account), signed_in(secretary)
    link = make_reset_link(account=account, actor=COMMAND_LINE)
    for active in (False, True):
        set_active(account=account, active=active, actor=COMMAND_LINE)
    assert (reads(phone, ann.season), reads(other, ann.season)) == (False, True)
    assert Client().get(link, follow=True).status_code == 404
    assert reads(signed_in(account), ann.season)
