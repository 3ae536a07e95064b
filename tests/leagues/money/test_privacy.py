"""tests/site tries every route as every kind of visitor. These are the rest of the ways out."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from leagues.core.services.letters import clear_old_letters
from leagues.errors import Refused
from leagues.models import Letter, Player, Recipient
from leagues.money.services.statements import MOST_IN_A_DAY
from leagues.nights.services.reverting import revert
from leagues.reports.services.outbox import send_due
from leagues.setup.services.players import merge_players
from tests.books import enter_line, start_books
from tests.factories import UserFactory, doubles_season
from tests.leagues.nights.paper import player_named
from tests.site.tabs import Tab
from tests.writes import acting


@pytest.fixture
def own_statement(season, client):
    user = UserFactory()
    Player.objects.filter(name="Ann").update(account=user)
    client.force_login(user)
    enter_line(season, "payment", 1234, player_named("Ann").pk, note="By cheque")
    return reverse("statement", args=[season.slug, player_named("Ann").pk])


def test_a_bowler_finds_their_own_statement_which_no_cache_may_keep(client, own_statement):
    assert own_statement in client.get(reverse("account")).text
    page = Tab(client, own_statement)
    assert "Fees owed $7.66" in page.text
    assert "Ben" not in page.text
    assert {"no-store", "private"} <= set(page.response["Cache-Control"].split(", "))


def test_a_statement_is_mailed_when_the_server_is_back_and_only_so_often(client, own_statement, smtp):
    smtp.on_message = lambda connection: "451 Later"
    Tab(client, own_statement).submit(address="ann@example.org")
    send_due(by=None)
    assert "451 Later" in Tab(client, own_statement).text
    smtp.on_message = lambda connection: None
    send_due(by=None)
    assert smtp.log == [("ann@example.org", "statement for Ann")]
    assert "By cheque" in smtp.messages[0].get_content()
    assert "-$7.66" in smtp.messages[0].get_content()
    refusals = [
        Tab(client, own_statement).submit(address="ann@example.org").refusal for _ in range(MOST_IN_A_DAY)
    ]
    assert refusals == [*[None] * (MOST_IN_A_DAY - 1), "limit"]


def test_reports_and_their_mail_hold_no_money(season, smtp):
    Recipient.objects.create(league=season.league, email="all@example.org")
    enter_line(season, "charge", 98_765, player_named("Ann").pk)
    call_command("standings_report")
    [message] = smtp.messages
    shown = message.get_body(["plain"]).get_content() + str(season.reports.get().content)
    assert "Ann" in shown
    assert not any(text in shown for text in ("$", "987.65", "98765"))


def test_only_a_secretarys_season_file_has_the_books(season, treasurer, secretary):
    def has_books(client):
        return b'"money"' in client.get(reverse("season_file", args=[season.slug])).getvalue()

    assert not has_books(Client())
    treasurer.force_login(secretary)
    assert has_books(treasurer)
    assert not has_books(Client())


def test_a_secretary_cannot_revert_a_merge_that_reaches_another_leagues_books(season, secretary):
    ann = player_named("Ann")
    other = start_books(doubles_season()).registrations.first().player
    merge_players(keep=ann, duplicates=[other], actor=acting(UserFactory(administrator=True)))
    with pytest.raises(Refused, match="a league that you do not run"):
        revert(change=season.changes.first(), actor=acting(secretary))


def test_old_statements_are_forgotten(client, own_statement, smtp):
    for address in ("old@example.org", "new@example.org"):
        Letter.objects.update(asked_at=timezone.now() - timedelta(days=61))
        Tab(client, own_statement).submit(address=address)
    clear_old_letters()
    assert Letter.objects.get().address == "new@example.org"
