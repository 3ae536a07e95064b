"""A seeded state machine: selling and dealing among a season's other writes, with what must always hold."""

import json
from contextlib import suppress
from random import Random

import pytest
from django.urls import reverse

from leagues.core.queries.pots import has_score, read_pots
from leagues.core.queries.verification import check_side_action
from leagues.core.services.lineups import ensure_lineups
from leagues.errors import Refused
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.services import entries
from leagues.models import Match, Player
from leagues.nights.services.reverting import revert
from leagues.people.services.erasing import erase_player
from leagues.pots.rules.draws import deal_of, first_difference
from leagues.pots.services import dealing, setting_up, sold_pots
from leagues.pots.services.league_night import LeagueNight
from leagues.rules.terms import Terms
from leagues.setup.services import players, rosters, rule_changes, schedule
from tests.factories import RegistrationFactory, UserFactory
from tests.leagues.exchange.season_samples import read
from tests.leagues.nights.paper import enter
from tests.leagues.pots.counter import on_offer, seller
from tests.pots import buy, offer, terms
from tests.seasons import generated_season
from tests.writes import acting

POTS = [terms(), terms("mystery-doubles", 300, ("90%",), games=(2,)), terms("high", 200, ("60%", "30%"))]
PAGES = ("pot_sell", "pot_night", "pot_pay")


class Nights:
    """Each `do_` method makes one write, mostly to `week`. A refusal is a fair outcome."""

    def __init__(self, seed):
        self.season = generated_season(teams=4, size=2, weeks=4, bowled=1, substitutes=3, seed=seed)
        offer(self.season, *POTS)
        self.random, self.client = Random(seed), seller(self.season)
        self.actor = acting(UserFactory(administrator=True))
        self.week, self.done, self.draws_that_stood = 2, set(), 0

    def any_of(self, rows):
        return self.random.choice(list(rows.order_by("pk")))

    def bowler(self):
        return self.any_of(self.season.registrations)

    def pot(self):
        return self.random.choice(list(on_offer(self.season, self.week).values()))

    @property
    def night(self):
        return {"at": LeagueNight(self.season, self.week), "actor": self.actor}

    def do_sale(self):
        pots = [pot.terms for pot in on_offer(self.season, self.week).values() if pot.is_selling]
        for player in self.season.registrations.order_by("pk").values_list("player", flat=True):
            count = self.random.choice([0, 1, 1, 2, 2, 2, 3, 3])
            wanted = {pot.key: min(count, pot.most_each) for pot in pots}
            with suppress(Refused):
                buy(self.season, self.week, [player], self.actor, **wanted)

    def do_close(self):
        dealing.close_sales(**self.night)

    def do_reopen(self):
        dealing.reopen_sales(**self.night)

    def do_deal(self):
        pot = self.pot()
        dealing.deal_again(key=pot.terms.key, times_dealt=pot.times_dealt, **self.night)

    def do_change(self):
        old = self.pot().terms
        games = tuple(self.random.sample([1, 2, 3], 3 if old.kind == "brackets" else 1))
        byes = old.kind == "brackets" and self.random.random() < 0.5
        sold_pots.change_sold_pot(terms=old._replace(games=games, byes=byes), **self.night)

    def do_cancel(self):
        sold_pots.cancel_sold_pot(key=self.pot().terms.key, **self.night)

    def do_usual(self):
        new = self.random.choice(POTS)._replace(fee=self.random.randint(4, 9) * 100)
        setting_up.change_pot(season=self.season, terms=new, actor=self.actor)

    def do_ball(self):
        ensure_lineups(match := self.any_of(Match.objects.filter(week=self.row)))
        ref = find_sheet(match.sheet.key)
        for key in self.random.choice([["x"], ["7"], ["7", "undo"]]):
            head, token = load_sheet(ref).sides[1].head, f"{self.random.getrandbits(64):x}"
            entries.enter(ref, side_number=1, token=token, follows=head, key=key, actor=self.actor)

    def do_recap(self):
        scores = [str(self.random.randint(150, 155)) for _ in range(12)]
        enter(self.any_of(Match.objects.filter(week=self.row)), scores, actor=self.actor)

    def do_call_off(self):
        schedule.call_off_night(week=self.row, actor=self.actor)

    def do_schedule(self):
        plan = schedule.SchedulePlan(first_date=self.season.weeks.last().date, weeks=5)
        schedule.generate_schedule(season=self.season, plan=plan, actor=self.actor)

    def do_remove_week(self):
        if self.season.weeks.count() > 3:
            schedule.remove_week(week=self.any_of(self.season.weeks), actor=self.actor)

    def do_length(self):
        rule_changes.change_terms(
            week=self.row, terms=Terms(games=self.random.randint(2, 4)), actor=self.actor
        )

    def do_move(self):
        bowler, team = self.bowler(), self.random.choice([None, self.any_of(self.season.teams)])
        name = bowler.player.name
        rosters.update_bowler(registration=bowler, name=name, values={"team": team}, actor=self.actor)

    def do_remove(self):
        rosters.remove_bowler(registration=self.bowler(), actor=self.actor)

    def do_merge(self):
        new = RegistrationFactory(season=self.season, team=None).player
        players.merge_players(keep=new, duplicates=[self.bowler().player], actor=self.actor)

    def do_erase(self):
        erase_player(player=self.bowler().player, actor=self.actor)

    def do_replace(self):
        text = export_season(self.season)
        import_season(file=read(json.loads(text)), replace=True, actor=self.actor)
        self.season.refresh_from_db()
        assert export_season(self.season) == text

    def do_revert(self):
        if lines := list(self.season.changes.filter(is_revertible=True, reverted_at=None)[:2]):
            revert(change=self.random.choice(lines), actor=self.actor)

    @property
    def row(self):
        return self.season.weeks.get(number=self.week)

    def sold(self):
        """Each pot with entries, in the order of the weeks, and whether its draw must now stand."""
        weeks = dict(self.season.weeks.values_list("number", "pk"))
        return [
            (pot, bool(pot.draw) and has_score(weeks[week], pot.terms, pot.entries))
            for week, pots in sorted(read_pots(self.season.pots.all()).items())
            for pot in sorted(pots, key=lambda pot: pot.terms.key)
            if pot.entries
        ]

    def step(self, kind):
        before, merged = self.sold(), self.merged()
        with suppress(Refused):
            getattr(self, f"do_{kind}")()
            self.done.add(kind)
        self.season.refresh_from_db()
        merged |= self.merged()
        before = [(pot.with_players(merged), stands) for pot, stands in before]
        after = [pot.with_players(merged) for pot, _ in self.sold()]
        if kind not in ("sale", "cancel"):
            assert [pot.entries for pot in after] == [pot.entries for pot, _ in before], kind
        for pot in (pot for pot, stands in before if stands):
            left = [each.draw for each in after if each.entries == pot.entries and each.seed == pot.seed]
            assert pot.draw in left or (kind == "cancel" and [] in left), kind
            self.draws_that_stood += 1
        for pot, stands in self.sold():
            if not (pot.is_selling or stands) and kind == "close" and (deal := deal_of(pot)):
                assert not first_difference(deal)
        if kind in ("merge", "erase", "replace", "revert"):
            assert list(map(deal_of, after)) == [deal_of(pot) for pot, _ in before], kind
        assert [faults for _, faults in check_side_action() if faults] == [], kind
        for page in PAGES:
            assert self.client.get(reverse(page, args=[self.season.slug, self.week])).status_code == 200

    def merged(self):
        return dict(Player.objects.exclude(merged_into=None).values_list("pk", "merged_into"))


@pytest.mark.django_db
@pytest.mark.slow
def test_no_entry_is_lost_and_a_draw_with_a_score_stands():
    nights = Nights(seed=1)
    any_kind = [name.removeprefix("do_") for name in dir(nights) if name.startswith("do_")]
    for kind in ("sale", "close", "merge", "recap", "erase", "replace", *nights.random.sample(any_kind, 2)):
        nights.step(kind)
    assert {"merge", "erase", "replace"} <= nights.done
    assert nights.draws_that_stood
