import pytest
from django.test import Client

from bowlingsite.front.holds import SHARED_HEADER
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import league_link, revoke
from leagues.lanes.queries.revisions import BOARD, live_revisions
from leagues.models import Link, Sheet
from leagues.setup.services.leagues import update_league
from tests.factories import doubles_season
from tests.sheets import SheetClient

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("public", "mode", "is_shared"), [(True, "watch", True), (False, "watch", False), (True, "score", False)]
)
def test_only_what_anyone_may_see_is_marked_for_sharing(public, mode, is_shared):
    sheet = SheetClient.start("Ann").bowl("x")
    Sheet.objects.update(is_on_board=public)
    reply = sheet.client.get(sheet.url("sheet_live"), {"mode": mode, "seen": "old"})
    assert ("Score 10." in reply.text, SHARED_HEADER in reply) == (True, is_shared)
    assert not (is_shared and reply.cookies)


def test_the_revisions_that_polls_are_held_on_are_those_that_pages_show(client):
    sheet = SheetClient.start("Ann")
    Sheet.objects.update(is_on_board=True)
    before = live_revisions([sheet.key, BOARD, "no-such-sheet"])
    assert before.keys() == {sheet.key, BOARD}
    for subject, url in ((sheet.key, sheet.url("sheet_live")), (BOARD, "/board/")):
        assert client.get(url, {"seen": before[subject]}).status_code == 204
    sheet.bowl("x")
    assert set(before.values()).isdisjoint(live_revisions([sheet.key, BOARD]).values())


@pytest.mark.parametrize("was_public", [True, False])
def test_making_a_league_private_or_revoking_its_link_lets_its_polls_go_and_refuses_them(was_public):
    league, watcher = doubles_season(league__is_public=was_public).league, Client()
    if not was_public:
        watcher.get(f"/link/{league_link(league).secret}/")
    key = Sheet.objects.first().key
    seen = live_revisions([key])[key]
    assert watcher.get(f"/games/{key}/live/", {"seen": seen}).status_code == 204
    if was_public:
        update_league(league=league, name=league.name, time_zone="UTC", is_public=False, actor=COMMAND_LINE)
    else:
        revoke(kind=Link.Kind.LEAGUE, of=league, actor=COMMAND_LINE)
    assert live_revisions([key])[key] != seen
    assert watcher.get(f"/games/{key}/live/", {"seen": seen}).status_code == 404
