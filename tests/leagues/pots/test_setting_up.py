"""The usual pots."""

import pytest
from django.urls import reverse

from leagues.core.queries.pots import usual_pots
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Change
from leagues.pots.rules.presets import presets_for
from leagues.pots.services import setting_up
from leagues.rules.money.amounts import Currency
from leagues.rules.settings import Rules
from leagues.setup.services.seasons import start_next_season
from tests.books import start_books
from tests.factories import doubles_season
from tests.leagues.pots.counter import on_offer, seller, set_up
from tests.pots import buy, offer, terms


@pytest.fixture
def season(db):
    """Four bowlers a night, and no side action yet."""
    return doubles_season(weeks=2)


def usual(season):
    season.refresh_from_db()
    return usual_pots(season)


def test_the_presets_fit_the_league():
    usual_league = presets_for(Rules())
    assert (len(usual_league), usual_league["reverse"].handicap) == (9, True)
    scratch = presets_for(Rules(games_per_night=2, handicap_percent=0))
    assert list(scratch) == ["game-1", "game-2", "series", "eliminator", "doubles"]
    assert not any(each.handicap for each in scratch.values())


def test_the_first_pots_ask_for_the_currency_and_can_be_put_away(season):
    client = seller(season)
    stale = set_up(client, season)
    page = set_up(client, season).submit("add", presets=["scratch", "series"], currency="JPY")
    assert "¥500 · pays" in page.text
    assert stale.submit("add", presets="doubles").refusal == "stale"
    page = page.submit("add", presets="scratch")
    assert [each[:2] for each in usual(season)[::2]] == [
        ("scratch", "Scratch brackets"),
        ("scratch-2", "Scratch brackets (2)"),
    ]
    following = start_next_season(season=season, name="Next", with_substitutes=False, actor=COMMAND_LINE)
    assert (usual(following), following.pot_currency, following.pot_decimals) == (usual(season), "JPY", 0)
    page.submit("stop").apply()
    assert (usual(season), season.pot_currency) == ([], "")


def test_the_currency_is_the_books(season):
    start_books(season, currency="GBP")
    page = set_up(seller(season), season)
    assert "Currency" not in page.text
    assert "£5.00" in page.submit("add", presets="series").text


def test_every_term_can_be_changed_and_a_slip_is_shown_in_its_place(season):
    season.registrations.update(division="Senior")
    offer(season, terms(), terms("high", prizes=("100%",)))
    client = seller(season)
    page = set_up(client, season, pot="brackets")
    for typed, words in [
        ({"games": "1 2 4"}, "There is no game 4 in a night of 3 games."),
        ({"games": "1-3"}, "such as 1, 2, 3"),
        ({"prize1": ""}, "A later place has a prize"),
        ({"unit": "0"}, "cannot be rounded to nothing"),
        ({"lowest_average": "200", "highest_average": "100"}, "below the lowest"),
        ({"name": "HIGH"}, "already a pot called HIGH"),
    ]:
        assert words in page.submit("save", **typed).text
    same = {"name": "Big", "ties": "next-game", "rounding": "up", "division": "Senior", "most_entries": 5}
    same |= {"lowest_average": 0, "highest_average": 200, "byes": True, "handicap": True}
    page.submit("save", fee="$10", prize1="60%", prize2="20", games="3,2, 1", unit="1", **same)
    assert usual(season)[0] == terms("brackets", 1000, ("60%", 2000), games=(3, 2, 1), unit=100, **same)
    assert "$5.00 · pays $25.00 and $10.00 · scratch → $10.00" in Change.objects.first().summary
    assert page.submit("remove").refusal == "stale"
    set_up(client, season, pot="brackets").submit("remove")
    assert "has been removed" in page.submit("save").text


def test_prizes_above_the_takings_are_asked_about(season):
    offer(season, terms("high", 500, (2000,)))
    page = set_up(seller(season), season, pot="high").submit("save", prize2="1")
    assert "4 bowlers would pay only $20.00" in page.text
    page.apply()
    assert len(usual(season)[0].prizes) == 2


def test_a_sold_pot_is_changed_and_cancelled_for_its_night(season):
    offer(season, terms("high", prizes=("100%",)))
    buy(season, 2, [season.registrations.first().player_id], high=1)
    with pytest.raises(Refused, match="Entries have been sold"):
        setting_up.stop_side_action(season=season, actor=COMMAND_LINE)
    client = seller(season)
    stale = set_up(client, season, pot="high", week=2)
    set_up(client, season, pot="high", week=2).submit("save", fee="3", best="2").apply()
    assert [on_offer(season, week)["high"].terms.fee for week in (1, 2)] == [500, 300]
    assert stale.submit("save", fee="4").refusal == "stale"
    set_up(client, season, pot="high", week=2).submit("remove").apply()
    assert not season.pots.exists()


def test_history_has_the_fees_so_no_cache_may_keep_it(season, admin_client):
    setting_up.add_pots(season=season, pots=[terms()], currency=Currency("USD"), actor=COMMAND_LINE)
    page = admin_client.get(reverse("season_changes", args=[season.slug]))
    assert ("$25.00" in page.text, "no-store" in page["Cache-Control"]) == (True, True)


def test_a_night_has_at_most_twenty_pots(season):
    with pytest.raises(Refused, match="at most 20 pots"):
        setting_up.add_pots(season=season, pots=[terms()] * 21, currency=Currency("USD"), actor=COMMAND_LINE)
