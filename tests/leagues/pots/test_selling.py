"""The selling screen, as someone with only the side-action role uses it, with no JavaScript."""

import pytest

from leagues.core.services.outdating import touch_season
from leagues.models import Player
from leagues.pots.rules.selling import how_full, last_purchases
from leagues.pots.views import counter
from leagues.rules.pots.facts import PotFacts
from tests.leagues.pots.counter import account, on_offer, one_ball, seller, selling
from tests.pots import buy, offer, terms


def name(player):
    return Player.objects.get(pk=player).name


@pytest.mark.parametrize(
    ("bought", "words"),
    [
        ([1] * 5, "5 entries: 0 brackets. 3 more would fill the first."),
        ([2] * 7 + [1], "15 entries: 1 bracket. 1 more would fill the next."),
        ([10] + [1] * 7, "17 entries: 1 bracket. 7 more would fill the next, counting at most 2 a bowler."),
    ],
)
def test_it_says_how_the_brackets_are_filling(bought, words):
    assert how_full(PotFacts(terms(), dict(enumerate(bought)))) == words


def test_last_week_is_the_latest_night_on_which_that_bowler_bought():
    high = terms("high")
    nights = {1: [PotFacts(terms(), {1: 3, 2: 4}), PotFacts(high, {1: 1})], 3: [PotFacts(high, {2: 1})]}
    assert last_purchases(nights) == {1: (1, [(terms(), 3), (high, 1)]), 2: (3, [(high, 1)])}


def test_a_returning_bowler_takes_two_taps_which_each_act_once(season, bowlers):
    ann, others = bowlers[0], [terms("high", key=key) for key in ("gone", "senior")]
    offer(season, terms(), terms("high", 200), *others)
    buy(season, 1, [ann], brackets=5, high=1, gone=1, senior=1)
    offer(season, terms(most_entries=4), terms("high", 200), others[1]._replace(division="Senior"))
    page = selling(seller(season), season)
    assert "$22.00, some left out" in page.text
    assert "no-store" in page.response["Cache-Control"]

    same = page.fill("same")
    same.send()
    page = same.send()
    for words in ("Owes $22.00", "limit of 4", "Gone is left out: it is not on offer", "only for the Senior"):
        assert words in page.text
    paid = page.fill("paid")
    paid.send()
    assert f"{name(ann)} paid $22.00" in paid.send().text
    assert (account(season, ann).fees, account(season, ann).paid_in) == (2200, 2200)


def test_two_sellers_overwrite_nothing(season, bowlers):
    ann, ben = bowlers[:2]
    mine, theirs = seller(season), seller(season)
    for_ann, for_ben = (selling(mine, season, bowler=each) for each in (ann, ben))
    owing = selling(theirs, season, bowler=ann).submit("set", **{"wanted-brackets": "10"})
    for_ben.submit("3")
    assert "now has 10 entries" in for_ann.submit("2").text
    assert "whole number" in for_ann.submit("set", **{"wanted-brackets": "-1"}).text
    for_ann.submit("wanted-high")
    assert "owes $52.00 now" in owing.submit("paid").text
    assert on_offer(season)["brackets"].entries == {ann: 10, ben: 3}


def test_the_list_is_short_and_a_search_finds_the_rest(season, bowlers, monkeypatch):
    monkeypatch.setattr(counter, "_LISTED_AT_FIRST", 2)
    Player.objects.filter(pk=bowlers[0]).update(name="Zoë O’Zed", is_junior=True)
    season.weeks.filter(number=2).update(date=season.league.today())
    touch_season(season.pk)
    client = seller(season)
    tonight = selling(client, season).text
    assert ("Zoë" in tonight, "Not today" in tonight, "secretary can add" in tonight) == (False, False, True)
    assert "Zoë" in selling(client, season, all="rest").text
    assert "Zoë" in selling(client, season, q="zoe ozed").text
    assert "Go to tonight" in selling(client, season, 1).text
    junior = selling(client, season, bowler=bowlers[0])
    assert ("A junior cannot be entered" in junior.text, junior.forms) == (True, [])


def test_closing_lists_the_refunds_and_the_previews_need_no_secretary(season, bowlers):
    buy(season, 2, bowlers[:8], brackets=1, high=1)
    buy(season, 2, bowlers[:1], brackets=3)
    client = seller(season)
    stale = selling(client, season)
    closed = selling(client, season).submit("close")
    assert closed.address.endswith("/side-action/2/")
    assert f"had no room for them: {name(bowlers[0])} (2)" in closed.text
    page = selling(client, season)
    assert "2 of 3 in Brackets $10.00" in page.text
    page.submit("deal").apply()
    assert on_offer(season)["brackets"].times_dealt == 2
    page.submit("reopen")
    assert stale.submit("close").refusal == "stale"

    one_ball(season)
    late = selling(client, season, bowler=bowlers[9]).submit("wanted-high")
    assert "No average" not in late.text
    assert late.apply("").is_preview
    assert "Owes $2.00" in late.apply("Was in the queue").text
