"""Contacts, captains and a bowler's own page."""

import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from openpyxl import Workbook

from leagues.core.queries.contacts import by_mail, captains_of
from leagues.core.services import allowances
from leagues.core.services.links import bowler_links, team_links
from leagues.models import Change, Contact, Link, Player, Receipt
from leagues.nights.services.reverting import revert
from leagues.people.services.contact_steps import forget_old_contacts
from leagues.setup.services.access import restore_access, revoke_access
from leagues.setup.services.players import merge_players
from leagues.setup.services.rosters import remove_bowler
from leagues.setup.services.seasons import start_next_season
from tests.factories import RegistrationFactory, UserFactory
from tests.leagues.people.reaching import (
    coming_season,
    contact,
    give,
    managing,
    opened,
    own_page,
    player,
    signed_in,
)
from tests.site.tabs import Tab
from tests.writes import acting


@pytest.fixture
def season(secretary):
    return coming_season(secretary)


def test_a_secretary_types_a_teams_details_and_the_captain_carries_over(season, secretary):
    team, ann = season.teams.first(), player("Ann").pk
    typed = {"captain": ann, f"email-{ann}": "Ann@Example.org", f"phone-{ann}": "call me"}
    page = managing(season, "season_people", team=team.pk).submit(**typed)
    assert "Enter one phone number" in page.text
    page = page.submit("save", **{f"phone-{ann}": "555 0100"})
    assert "Ann Captain ann@example.org 555 0100" in page.text
    assert "no-store" in page.response["Cache-Control"]
    assert "example.org" not in repr([*Change.objects.values(), *Receipt.objects.values()])
    following = start_next_season(season=season, name="Next", with_substitutes=False, actor=acting(secretary))
    assert list(captains_of(following).values()) == [ann]


def test_yesterdays_page_replaces_nothing_unseen(season):
    ann, ben = player("Ann").pk, player("Ben").pk
    first, second = (managing(season, "season_people", team=season.teams.first().pk) for _ in range(2))
    own_page(season, "Ann").submit(email="own@example.org")
    first.submit(**{f"phone-{ann}": "555 0100"})
    told = second.submit(**{f"email-{ben}": "ben@example.org", f"email-{ann}": "old@example.org"})
    assert (told.refusal, contact("Ann").email, Contact.objects.count()) == ("stale", "own@example.org", 1)
    told.submit()
    assert (contact("Ann").email, contact("Ann").phone) == ("old@example.org", "555 0100")


def test_a_list_is_saved_only_as_it_was_shown(season):
    give(season, "Ben", email="ben@example.org")
    book, file = Workbook(), io.BytesIO()
    for row in (["Name", "Email", "Phone"], ["Ann", "ann@example.org"], ["Benn", None, 5550100123]):
        book.active.append(row)
    book.save(file)
    page = managing(season, "paste_contacts").submit(file=SimpleUploadedFile("list.xlsx", file.getvalue()))
    [question] = [name for name in page.forms[0].kinds if name.startswith("answer-")]
    assert "Answer each question" in page.submit("save").text
    give(season, "Ann", email="new@example.org")
    page = page.submit("save", **{question: player("Ben").pk})
    assert "ann@example.org in place of new@example.org" in page.text
    assert "Saved the details of 2 bowlers" in page.submit("save").text
    assert (contact("Ben").email, contact("Ben").phone) == ("ben@example.org", "5550100123")


def test_captains_see_only_what_is_shared(season):
    give(season, "Ben", email="ben@example.org")
    give(season, "Cat", email="cat@example.org", is_shared=True)
    team = season.teams.first()
    page = Tab(opened(team_links([team])[team]).client, reverse("captain_matches", args=[team.pk]))
    assert ("ben@example.org" in page.text, "cat@example.org" in page.text) == (False, True)
    assert "no-store" in page.response["Cache-Control"]


def test_an_own_link_leads_to_their_page_and_says_this_is_me(season):
    page = own_page(season, "Ann")
    assert "no-store" in page.response["Cache-Control"]
    page.submit(email="ann@example.org", is_shared="on", will_substitute="on", asks_privacy="on")
    ann = contact("Ann")
    assert (ann.email, ann.is_shared, ann.will_substitute) == ("ann@example.org", True, True)
    assert Change.objects.first().summary == "Ann, asks privacy: no → yes"
    handed_on = Tab(Client(), page.response.wsgi_request.get_full_path())
    for browser in (page.client, handed_on.client):
        assert "Your page" in Tab(browser, reverse("home")).text
    assert page.client.post(page.response.wsgi_request.path, {"save": player("Ben").pk}).status_code == 403


def test_a_bowlers_writes_are_limited(season, monkeypatch):
    page = own_page(season, "Ann")
    monkeypatch.setattr(allowances, "MOST_BY_NETWORK", 0)
    assert (page.submit(phone="555 0100").refusal, Contact.objects.count()) == ("limit", 0)


def test_cards_are_printed_by_team_and_a_link_is_replaced(season):
    phone, old = own_page(season, "Ann").client, Link.objects.get().secret
    cards = managing(season, "own_links", team=season.teams.first().pk).text
    assert (old in cards, cards.count("/link/")) == (True, 2)
    page = managing(season, "own_links", bowler=player("Ann").pk).submit("replace")
    assert player("Ann").links.get().secret in page.response.text
    assert phone.get(reverse("my_page", args=[season.league.slug])).status_code == 404


def test_revoking_access_ends_their_own_link_and_mail(season, secretary):
    account, address = UserFactory(), reverse("my_page", args=[season.league.slug])
    Player.objects.filter(name="Ann").update(account=account)
    Tab(signed_in(account), address).submit(email="ann@example.org")
    phones = [own_page(season, name).client for name in ("Ann", "Ben")]
    revoke_access(league=season.league, account=account, actor=acting(secretary))
    assert [phone.get(address).status_code for phone in phones] == [404, 200]
    assert not by_mail(season, [player("Ann").pk])
    assert managing(season, "own_links", team="all").text.count("/link/") == 3
    restore_access(league=season.league, account=account, actor=acting(secretary))
    assert by_mail(season, [player("Ann").pk])


def test_details_and_links_follow_a_merge_and_its_revert(season, secretary):
    RegistrationFactory(season=season, player__name="Annie")
    give(season, "Ann", phone="555 0100", is_shared=True)
    give(season, "Annie", email="annie@example.org", phone="555 0199")
    page = own_page(season, "Annie")
    merge_players(keep=player("Ann"), duplicates=[player("Annie")], actor=acting(secretary))
    ann = contact("Ann")
    assert (ann.email, ann.phone, ann.is_shared) == ("annie@example.org", "555 0100", False)
    assert Tab(page.client, page.address).value("phone") == "555 0100"
    revert(change=Change.objects.get(action="merge"), actor=acting(secretary).because("Two people"))
    assert (contact("Ann").email, contact("Annie").email) == ("", "annie@example.org")
    assert Tab(page.client, page.address).value("phone") == "555 0199"


def test_someone_who_leaves_the_league_loses_its_link_and_is_forgotten(season, secretary):
    elsewhere = RegistrationFactory(player=player("Ann")).season.league
    for league in (season.league, elsewhere):
        bowler_links(league, [player("Ann")])
        league.contacts.create(player=player("Ann"), phone="555 0100")
    remove_bowler(registration=season.registrations.get(player__name="Ann"), actor=acting(secretary))
    forget_old_contacts()
    assert (Link.objects.get().league, Contact.objects.count()) == (elsewhere, 2)
    Change.objects.update(at=timezone.now() - timedelta(days=31))
    forget_old_contacts()
    assert Contact.objects.get().league == elsewhere


def test_reverting_a_removal_brings_their_details_back(season, secretary):
    give(season, "Ann", email="ann@example.org")
    remove_bowler(registration=season.registrations.get(player__name="Ann"), actor=acting(secretary))
    revert(change=Change.objects.first(), actor=acting(secretary).because("Wrong one"))
    assert contact("Ann").email == "ann@example.org"
