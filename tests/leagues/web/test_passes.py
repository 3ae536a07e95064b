from datetime import timedelta

import pytest
from django.test import Client

from leagues.core.services.links import league_link, scoring_link, watch_link
from leagues.models import Link
from leagues.web import passes
from tests.captains import bowl_tonight, link_of
from tests.factories import doubles_season
from tests.sheets import SheetClient

pytestmark = pytest.mark.django_db


def address_bar(link):
    """Where a chat app's own browser ends up."""
    return Client().get(link, follow=True).redirect_chain[-1][0]


@pytest.fixture(params=["team", "league", "watch", "score"])
def link(request):
    season = bowl_tonight(doubles_season(league__is_public=False))
    sheet = SheetClient.start("Ann").sheet
    others = {
        "league": league_link(season.league),
        "watch": watch_link(sheet),
        "score": scoring_link(sheet.sides.get()),
    }
    return (
        f"/link/{others[request.param].secret}/" if request.param in others else link_of(season.teams.first())
    )


def test_a_link_and_the_address_that_it_led_to_both_work_in_a_second_browser(link):
    address, real = address_bar(link), Client()
    assert link.split("/")[2] not in address
    assert Client().get(link, follow=True).status_code == real.get(address).status_code == 200
    bare = address.partition("?")[0]
    assert (real.get(bare).status_code, Client().get(bare).status_code) == (200, 404)


def test_a_pass_runs_out(link, monkeypatch):
    address = address_bar(link)
    monkeypatch.setattr(passes, "_LIFE", timedelta(seconds=-1))
    assert Client().get(address).status_code == 404


def test_a_pass_ends_with_its_link(link):
    address = address_bar(link)
    Link.objects.filter(secret=link.split("/")[2]).delete()
    assert Client().get(address).status_code == 404


def test_a_pass_for_one_link_is_none_for_another():
    sheet = SheetClient.start("Ann").sheet
    watch, score = watch_link(sheet), scoring_link(sheet.sides.get())
    signed = passes.pass_for(watch).partition(".")[2]
    for forged in (f"{score.pk}.{signed}", str(score.pk), "", "²", "9" * 30, "\0"):
        assert Client().get(f"/games/{sheet.key}/", {"pass": forged}).status_code == 404
