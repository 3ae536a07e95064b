"""A double click's requests, arriving together. The browser keeps only the last answer's cookies."""

import copy

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from leagues.accounts.services import first_run_path
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Player, Sheet
from leagues.reports.services.outbox import send_due
from leagues.reports.services.publishing import publish_report
from leagues.reports.services.settings import add_recipients
from tests.factories import PASSWORD
from tests.site.tabs import Tab
from tests.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


def three_times(sending):
    """The page that each of three requests leads its own copy of the browser to."""

    def send():
        browser = Client()
        browser.cookies = copy.deepcopy(sending.client.cookies)
        return sending._replace(client=browser).send()

    tabs = at_once(3, send)
    assert len({(each.address, each.text) for each in tabs}) == 1
    assert sorted(each.refusal or "" for each in tabs) == ["", "repeat", "repeat"]
    return tabs[0]


def test_pasted_bowlers_are_added_once(season, tab):
    text = "\n".join(f"Side {team}: " + ", ".join(f"Kim {team}{n} 150" for n in "abcd") for team in range(16))
    assert "are added" in three_times(tab("paste_rosters", season.slug).submit(text=text).fill("add")).text
    assert Player.objects.filter(name__startswith="Kim").count() == 64


def test_a_week_is_added_once(season, tab):
    three_times(tab("edit_schedule", season.slug).fill(date="2027-01-05"))
    assert season.weeks.count() == 5


def test_a_report_is_sent_again_once(season, tab, smtp):
    add_recipients(season.league, addresses=["a@example.org"], actor=COMMAND_LINE)
    publish_report(season)
    assert "Sending 1 message" in three_times(tab("report_settings", season.slug).fill("resend")).text
    send_due(by=None)
    assert len(smtp.messages) == 1


def test_one_account_is_created_and_each_answer_signs_it_in():
    form = Tab(Client(), first_run_path()).fill(username="zed", password1=PASSWORD, password2=PASSWORD)
    assert "Your account is ready" in three_times(form).text
    assert User.objects.count() == 1


def test_one_game_is_started_and_each_answer_may_score_it():
    assert "Zed" in three_times(Tab(Client(), "/").fill(bowler_1="Zed")).text
    assert Sheet.objects.count() == 1


def test_resending_after_signing_in_is_not_mistaken_for_a_forgery():
    browser = Client(enforce_csrf_checks=True)
    form = Tab(browser, first_run_path()).fill(username="zed", password1=PASSWORD, password2=PASSWORD)
    assert [form.send().address for _ in range(2)] == [reverse("first_time_zone")] * 2


def test_another_site_cannot_sign_a_browser_in_by_replaying_its_own_form():
    form = Tab(Client(), first_run_path()).fill(username="zed", password1=PASSWORD, password2=PASSWORD)
    form.send()
    assert form._replace(client=Client(enforce_csrf_checks=True)).send().address.startswith(reverse("login"))


def test_the_same_form_with_other_values_is_another_write():
    page = Tab(Client(), "/")
    assert page.submit(bowler_1="Zed").address != page.submit(bowler_1="Yan").address
