"""Sales, draws and one night's terms, before and after the first ball."""

from functools import partial

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Change, Player, Pot
from leagues.pots.services.dealing import deal_again
from leagues.pots.services.league_night import LeagueNight
from leagues.pots.services.selling import sell
from leagues.pots.services.setting_up import stop_side_action
from leagues.pots.services.sold_pots import cancel_sold_pot, change_sold_pot
from tests.leagues.pots.counter import account, close, on_offer, one_ball, pay, reopen
from tests.pots import buy, offer, terms
from tests.seasons import generated_season
from tests.writes import ASKED, preview_of


def deal(season, times_dealt=1, actor=COMMAND_LINE):
    deal_again(LeagueNight(season, 2), key="brackets", times_dealt=times_dealt, actor=actor)


def change(season, new, actor=COMMAND_LINE):
    change_sold_pot(LeagueNight(season, 2), terms=new, actor=actor)


def cancel(season, key="brackets", actor=COMMAND_LINE):
    cancel_sold_pot(LeagueNight(season, 2), key=key, actor=actor)


def refused(words, write, *arguments, **options):
    with pytest.raises(Refused, match=words):
        write(*arguments, **options)


def test_a_sale_is_whole_or_nothing_and_keeps_to_the_limits(season, bowlers):
    ann, junior = bowlers[:2]
    offer(season, terms(most_entries=3), terms("high"), terms("high", key="low", highest_average=1))
    Player.objects.filter(pk=junior).update(is_junior=True)
    refused("at most 3 entries", buy, season, 2, [ann], high=1, brackets=4)
    refused("at most 1 entry", buy, season, 2, [ann], high=2)
    refused("averages up to 1", buy, season, 2, [ann], high=1, low=1)
    refused("no longer on offer", buy, season, 2, [ann], high=1, gone=1)
    refused("a junior cannot", buy, season, 2, [junior], high=1)
    refused("not in this season", buy, season, 2, [0], high=1)
    refused("Nothing has been sold", close, season)
    assert not Pot.objects.exists()

    logged = Change.objects.count()
    buy(season, 2, [ann], ASKED, brackets=2)
    stale = partial(sell, LeagueNight(season, 2), player=ann, shown={"brackets": 0}, actor=ASKED)
    refused("now has 2 entries", stale, wanted={"brackets": 3})
    assert (on_offer(season)["brackets"].entries, Change.objects.count()) == ({ann: 2}, logged)


def test_a_draw_can_be_dealt_again_until_an_entrant_has_bowled(season, bowlers):
    buy(season, 2, bowlers[:9], brackets=2)
    one_ball(season, team=4)
    close(season, ASKED)
    first = on_offer(season)["brackets"]
    assert (len(first.draw), first.times_dealt, first.was_dealt_late) == (2, 1, False)
    refused("are closed", buy, season, 2, bowlers[9:10], high=1)
    reopen(season, ASKED)
    refused("Close the sales first", deal, season)
    refused("has already been drawn", buy, season, 2, [bowlers[12]], brackets=1)
    close(season)
    assert on_offer(season)["brackets"] == first

    assert "replaces the published draw" in preview_of(partial(deal, season, 1)).doubts[0]
    deal(season)
    second = on_offer(season)["brackets"]
    assert (second.times_dealt, second.seed != first.seed) == (2, True)
    assert f"in place of the draw from seed {first.seed}" in Change.objects.first().summary
    refused("just drawn", deal, season)


def test_after_one_ball_nothing_deals_a_draw_again(db):
    season = generated_season(teams=4, size=4, weeks=2, bowled=1, rules={"games_per_night": 4})
    bowlers = list(season.registrations.exclude(team=None).order_by("team__number", "position"))
    bowlers = [each.player_id for each in bowlers]
    offer(season, terms())
    buy(season, 2, bowlers[:8], brackets=2)
    close(season)
    drawn = on_offer(season)["brackets"]
    reopen(season)
    buy(season, 2, bowlers[8:], brackets=2)
    one_ball(season)
    refused("stands", buy, season, 2, bowlers[1:2], brackets=0)
    Player.objects.filter(pk=bowlers[1]).update(is_junior=True)
    close(season)
    assert on_offer(season)["brackets"]._replace(entries=drawn.entries) == drawn
    assert account(season, bowlers[8]).refunds == 1000

    refused("stands", deal, season)
    refused("cannot open again", reopen, season)
    refused("must keep a game", change, season, terms(games=(2, 3, 4)))
    refused("byes and all", change, season, terms(byes=True))
    assert preview_of(partial(cancel, season, "brackets")).needs_reason
    cancel(season)
    assert [account(season, each).refunds for each in bowlers[:2]] == [1000, 1000]
    refused("cannot open again", reopen, season)
    refused("stands", buy, season, 2, bowlers[1:2], brackets=3)


def test_emptying_a_draw_is_no_way_to_deal_it_after_a_score(season, bowlers):
    buy(season, 2, bowlers[:8], brackets=1)
    close(season)
    reopen(season)
    cancel(season)
    buy(season, 2, bowlers[:8], brackets=1)
    one_ball(season)
    close(season)
    assert (on_offer(season)["brackets"].draw, account(season, bowlers[0]).refunds) == ([], 500)


def test_a_late_sale_and_a_late_draw_need_a_reason(season, bowlers):
    buy(season, 2, bowlers[:7], brackets=1)
    one_ball(season)
    late = partial(buy, season, 2, bowlers[7:8], brackets=1)
    assert preview_of(late).needs_reason
    late(COMMAND_LINE.because("Paid before the start"))
    line = Change.objects.first()
    assert (line.reason, "after a score was in: 0 → 1" in line.summary) == ("Paid before the start", True)
    assert preview_of(partial(close, season)).needs_reason
    close(season)
    assert on_offer(season)["brackets"].was_dealt_late


def test_closing_asks_about_a_field_s_prizes_and_refuses_a_junior(season, bowlers):
    offer(season, terms("high", 200, (1000,)))
    buy(season, 2, bowlers[:2], high=1)
    assert "2 bowlers would pay only $4.00" in preview_of(partial(close, season)).doubts[0]
    Player.objects.filter(pk=bowlers[0]).update(is_junior=True)
    refused("take them out of High first", close, season)


def test_reopening_after_winnings_were_paid_needs_a_reason(season, bowlers):
    buy(season, 1, bowlers[:2], high=1)
    close(season, week=1)
    reopen(season, ASKED, week=1)
    close(season, week=1)
    pay(season, max(bowlers[:2], key=lambda each: account(season, each, 1).winnings), week=1)
    assert preview_of(lambda actor: reopen(season, actor, week=1)).needs_reason


def test_the_usual_pots_reach_a_night_except_where_it_has_entries(season, bowlers):
    buy(season, 2, bowlers[:1], brackets=1, high=1)
    offer(season, terms(fee=600), terms("high", 300))
    buy(season, 2, bowlers[:1], high=0)
    assert {key: pot.terms.fee for key, pot in on_offer(season).items()} == {"brackets": 500, "high": 300}
    close(season)
    offer(season, terms("eliminator"))
    assert [pot.is_selling for pot in on_offer(season).values()] == [False, False]
    assert list(Pot.objects.values_list("key", flat=True)) == ["brackets"]


def test_an_unsold_pot_can_open_beside_a_draw_that_stands(season, bowlers):
    buy(season, 2, bowlers[:8], brackets=1)
    close(season)
    one_ball(season)
    reopen(season)
    buy(season, 2, bowlers[8:9], high=1)
    buy(season, 2, bowlers[8:9], high=0)
    assert {key: pot.is_selling for key, pot in on_offer(season).items()} == {"brackets": False, "high": True}


def test_a_pot_that_is_not_a_usual_one_stays_on_offer_with_nobody_in_it(season, bowlers):
    buy(season, 2, bowlers[:1], high=1)
    offer(season, terms())
    buy(season, 2, bowlers[:1], high=0)
    assert {key: pot.terms.fee for key, pot in on_offer(season).items()} == {"brackets": 500, "high": 200}
    stop_side_action(season=season, actor=COMMAND_LINE)
    assert not Pot.objects.exists()


def test_a_sold_pot_changes_for_one_night_and_keeps_a_possible_draw(season, bowlers):
    offer(season, terms(byes=True))
    buy(season, 2, bowlers[:7], brackets=2)
    close(season)
    refused("at most 1 entry", change, season, terms(byes=True, most_entries=1))
    refused("could not stay", change, season, terms(byes=True, division="Senior"))
    assert not preview_of(partial(change, season, terms())).needs_reason
    pay(season, bowlers[0])
    assert preview_of(partial(change, season, terms())).needs_reason
    change(season, terms())
    assert (on_offer(season)["brackets"].draw, on_offer(season, 1)["brackets"].terms.byes) == ([], True)
    assert "Week 2 only, Brackets: " in Change.objects.first().summary
    cancel(season)
    assert (account(season, bowlers[0]).due, on_offer(season)["brackets"].terms.byes) == (1000, True)
