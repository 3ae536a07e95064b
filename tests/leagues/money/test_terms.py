import re

import pytest
from babel.core import get_global
from django.urls import reverse

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.nights.services.reverting import revert
from leagues.rules.money.facts import PlacePrize, PrizeList, Rate, Special
from leagues.setup.services.seasons import start_next_season
from tests.books import RATE, balances, books_now, document_of, enter_line, start_books, store
from tests.factories import doubles_season
from tests.leagues.nights.paper import enter, match_of
from tests.site.tabs import Tab


def test_a_league_with_no_fees_sees_one_link(client, secretary):
    season = doubles_season(league__secretary=secretary)
    client.force_login(secretary)
    names = ("season_manage", "standings", "finish_season", "season_downloads", "season_teams", "season_file")
    addresses = [reverse(name, args=[season.slug]) for name in names]
    addresses += [reverse("account"), reverse("league_settings", args=[season.league.slug])]
    pages = "".join(client.get(address).getvalue().decode() for address in addresses)
    assert re.findall(r"(?i)money\S*|treasurer|payout", pages) == ['money/fees/">']
    assert client.get(reverse("ledger", args=[season.slug])).url == reverse("fees", args=[season.slug])


def test_a_new_fee_starts_next_week_unless_an_earlier_one_is_previewed(season, treasurer):
    address = reverse("fees", args=[season.slug])
    assert "The fee is $21.00 a night from week 2." in Tab(treasurer, address).submit(lineage="13").text
    enter(match_of(season, 2))
    assert balances(season)["Ann"] == -4100
    preview = Tab(treasurer, address).submit(lineage="10", week="1")
    assert "Ann balance -$41.00 -$36.00" in preview.text
    assert "This replaces the change of fee from week 2." in preview.text
    preview.apply()
    assert balances(season)["Ann"] == -3600


def test_a_currency_can_be_put_right_only_if_amounts_read_the_same(season, treasurer):
    enter_line(season, "income", 500)
    address = reverse("fees", args=[season.slug])
    asked = Tab(treasurer, address).submit(currency="EUR")
    assert "will be read as EUR. None is converted." in asked.text
    assert "€5.00" in asked.submit(previewed=asked.value("previewed")).text
    page = Tab(treasurer, address).submit(currency="JPY", prize="750", secretary="", week="1")
    assert "The ledger has lines in EUR, so the books cannot change to JPY" in page.text


def test_books_with_a_line_cannot_be_put_away(season):
    enter_line(season, "income", 500)
    with pytest.raises(Refused, match="must go on being kept"):
        revert(change=season.changes.get(action="money"), actor=COMMAND_LINE)


def test_a_prize_list_shows_what_is_left_and_what_a_point_is_worth(season, treasurer):
    page = Tab(treasurer, reverse("prize_list", args=[season.slug]))
    assert "$90.00 left for point money: about $7.50 a point" in page.text
    typed = {"place1": "25%", "award1": "high_game", "award1-1": "$10"}
    assert "$60.00 left" in Tab(treasurer, reverse("prize_figures", args=[season.slug], query=typed)).text
    assert "Choose the award" in page.submit(**typed | {"award1": ""}).text
    saved = page.submit(**typed)
    assert books_now(season).money.prizes == PrizeList(
        [PlacePrize(percent=25)], [Special("high_game", [1000])]
    )
    assert "$10.00 over the fund" in saved.submit(place1="90").text


def test_next_season_has_the_last_fee_and_the_prizes_but_no_ledger(season):
    prizes = PrizeList([PlacePrize(100)], [])
    start_books(season, RATE._replace(week=2, prize=900), prizes=prizes)
    enter_line(season, "income", 500)
    following = start_next_season(season=season, name="Next", with_substitutes=True, actor=COMMAND_LINE)
    assert books_now(following).money == ("USD", [RATE._replace(prize=900)], prizes, [], 2, ())


def test_books_that_are_started_again_have_no_prize_list(season):
    start_books(season, prizes=PrizeList([PlacePrize(25_000)]))
    revert(change=season.changes.filter(action="money").last(), actor=COMMAND_LINE)
    assert "Took back the prize list" in season.changes.first().summary
    assert books_now(start_books(season, currency="JPY")).money.prizes.to_json() == {}


@pytest.mark.parametrize("reverted", ["Prize list: 1st", "Currency"])
def test_no_revert_reads_an_amount_in_another_currencys_decimals(season, reverted):
    for prizes in (PrizeList([PlacePrize(25_000)]), PrizeList([], [])):
        start_books(season, prizes=prizes)
    start_books(season, currency="JPY")
    if reverted == "Currency":
        start_books(season, prizes=PrizeList([PlacePrize(25_000)]), currency="JPY")
    with pytest.raises(Refused, match="changed again since"):
        revert(change=season.changes.get(summary__startswith=reverted), actor=COMMAND_LINE)


def test_a_line_of_an_earlier_releases_log_brings_its_currencys_decimals_back(season):
    line = start_books(season, currency="JPY").changes.first()
    for rows in (line.before, line.after):
        rows["season"][str(season.pk)].pop("decimals", None)
    line.save()
    revert(change=line, actor=COMMAND_LINE)
    assert books_now(season).currency.show(RATE.fee) == "$20.00"


def test_amounts_stay_when_the_librarys_decimals_change(season, monkeypatch):
    start_books(season, Rate(prize=5000), currency="HUF")
    old_file = document_of(season) | {"slug": "copy"}
    old_file["money"].pop("decimals", None)
    monkeypatch.setitem(get_global("currency_fractions"), "HUF", (2, 0, 2, 0))
    for books in (books_now(season), books_now(store(old_file))):
        assert (books.fund, re.sub(r"\D", "", books.currency.show(books.fund))) == (20_000, "20000")


def test_a_files_own_decimals_are_kept(season):
    document = document_of(season) | {"slug": "copy"}
    document["money"] |= {"currency": "HUF", "decimals": 2}
    copy = start_books(store(document), currency="HUF")
    following = start_next_season(season=copy, name="Next", with_substitutes=True, actor=COMMAND_LINE)
    assert document_of(following)["money"]["fee"]["prize"] == "7.50"
