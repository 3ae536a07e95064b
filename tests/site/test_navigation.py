"""Every feature can be reached by following links from the home page, and no link is broken."""

from collections import deque
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import Resolver404

from tests.addresses import route_of
from tests.site.league import ROLES, SampleLeague
from tests.site.pages import page_of
from tests.site.permissions import PERMISSIONS, allows
from tests.site.safety import faults_in

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

HANDED_OVER = {
    "open_link",
    "open_invitation",
    "open_reset_link",
    "unsubscribe",
    "sign_up",
    "enter_by_link",
    "stop_mail",
    "open_place",
    "healthz",
}
BY_SCRIPTS = {"service_worker", "offline", "sheet_stored", "prize_figures"}
# A team's calendar page offers the one that suits the league.
FEEDS = {"team_feed", "private_feed"}
# Offered only for a disputed match, which tests/leagues/captains/test_settling.py has.
IN_A_DISPUTE = {"settle_dispute"}
DJANGOS_OWN = {"admin:login", "admin:logout", "admin:app_list", "admin:jsi18n"}
# Others may use these too, but are offered them only when they have a use for them.
OFFERED_TO = {
    "login": "stranger",
    "logout": "bowler",
    "own_scores": "bowler",
    "rules_examples": "secretary",
    "league_link": "secretary",
    "sheet_watch": "stranger",
    "delete_season": "administrator",
    "trial_mail": "administrator",
    "who_is_out": "secretary",
    "tournament_list": "secretary",
}


class Crawl:
    def __init__(self, league, role):
        self.league, self.role, self.client = league, role, league.client(role)
        self.reached, self.faults = set(), []
        self._visits, self._waiting = {}, deque()
        # An outsider and an insider are enough to open a second page of each kind.
        self._visits_per_kind = 2 if role in ("stranger", "secretary") else 1
        self._follow("/", "/")
        while self._waiting:
            self._visit(*self._waiting.popleft())

    def _follow(self, address, source):
        parts = urlsplit(address.removeprefix("http://testserver").removeprefix("webcal://testserver"))
        if parts.path.startswith(settings.STATIC_URL):
            if not finders.find(parts.path.removeprefix(settings.STATIC_URL)):
                self.faults.append(f"{source} needs the missing {address}")
        elif parts.scheme in ("mailto", "tel"):
            return
        elif parts.scheme:
            self.faults.append(f"{source} links to another site: {address}")
        else:
            kind = (self._route(address, source), *sorted(parse_qs(parts.query)))
            seen = self._visits.setdefault(kind, set())
            is_sample = parts.geturl() in self.league.addresses.values()
            if address not in seen and (is_sample or len(seen) < self._visits_per_kind):
                seen.add(address)
                self._waiting.append((parts.geturl(), source))

    def _route(self, address, source):
        try:
            return route_of(address)
        except Resolver404:
            self.faults.append(f"{source} links to {address}, which is no route")

    def _visit(self, address, source):
        response = self.client.get(address)
        page = page_of(address, response)
        self.faults += [f"{address} {each}" for each in faults_in(response, page, self.league, self.role)]
        # A sheet is live, so its download link is there before the first ball.
        if response.status_code >= 400 and "Nothing to download yet" not in response.text:
            self.faults.append(f"{source} links to {address}, which answers {response.status_code}")
            return
        self.reached.add(route_of(address))
        if "Location" in response:
            self._follow(response["Location"], address)
        for written, link in page.links:
            if not written:
                self.faults.append(f"{address} has an empty link")
            self._follow(link, address)
        self.reached.update(self._route(each, address) for each in page.script_targets)
        for form in page.forms:
            for target, button in form.buttons:
                if form.method == "GET":
                    self._follow(f"{urlsplit(target).path}?{urlencode(form.values | button)}", address)
                else:
                    self.reached.add(self._route(target, address))


def faults_for(league, role):
    crawl, is_public = Crawl(league, role), league.league.is_public
    usable = {
        route_of(league.addresses[name])
        for name, audiences in PERMISSIONS.items()
        if any(allows(audience, role, is_public=is_public) for audience in audiences.values())
    }
    expected = {
        name
        for name in usable - HANDED_OVER - DJANGOS_OWN - BY_SCRIPTS - FEEDS - IN_A_DISPUTE
        if OFFERED_TO.get(name, role) == role and not name.startswith("admin/")
    }
    assert FEEDS & crawl.reached or "team_calendar" not in expected, role
    return crawl.faults + [f"nothing leads to {name}" for name in sorted(expected - crawl.reached)]


@pytest.mark.parametrize("is_public", [True, False], ids=["public", "private"])
def test_each_role_can_reach_all_that_it_may_use(is_public):
    league = SampleLeague(is_public=is_public)
    # With the league private, no page may lead an outsider to it.
    roles = [role for role in ROLES if (role in ("stranger", "administrator")) == is_public]
    faults = [f"{role}: {fault}" for role in roles for fault in faults_for(league, role)]
    assert not faults, "\n".join(faults)
