"""Seeded runs of all that is done to two nights' pots, scores and cash, against a plain cash box."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from leagues.core.queries.pot_money import books_by_week
from leagues.core.queries.pots import night_of_pots
from leagues.core.queries.scopes import Scope
from leagues.core.queries.verification import check_books, check_side_action
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.outdating import touch_season
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Code, Refused
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.services.imports import carry_out
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.services import entries
from leagues.models import Game, ImportBatch, Match, Player
from leagues.models.money import DUES
from leagues.nights.services.closing import close_week, reopen_week
from leagues.nights.services.match_changes import override_handicap
from leagues.nights.services.reverting import revert
from leagues.pots.services import dealing, paying, sold_pots
from leagues.pots.services.league_night import LeagueNight
from leagues.rules.money.facts import HOUSE_IN, HOUSE_OUT, PAYOUT, TO_PRIZE_FUND, standing_lines
from leagues.rules.pots.facts import BRACKETS, DOUBLES
from leagues.rules.pots.workings import mispaid_words
from leagues.setup.services.players import merge_players
from leagues.setup.services.rule_changes import change_rules
from tests.books import USD, start_books
from tests.captains import CaptainClient, bowl_tonight
from tests.factories import PlayerFactory, UserFactory
from tests.leagues.exchange.importing import proposed
from tests.leagues.nights.paper import enter, texts_of
from tests.leagues.pots.cash_box import books
from tests.pots import buy, offer, terms
from tests.seasons import generated_season
from tests.writes import ASKED

WEEKS = (1, 2)
POTS = (
    terms(fee=500, prizes=(2501, 1000), handicap=True),
    terms("high", 500, (1000, "12.5%"), games=(1,)),
    terms("eliminator", 300, ("70%",), handicap=True, unit=100, rounding="up"),
    terms("mystery-doubles", 200, ("90%",)),
)
OF_SCORES = {"recap": 4, "correct": 6, "captain": 3, "balls": 2, "spreadsheet": 2, "undo_import": 1}
OF_THE_SEASON = {"close": 1, "reopen": 1, "revert": 3, "rules": 1, "handicap": 1, "merge": 1}
OF_POTS = {"sell": 1, "close_sales": 2, "reopen_sales": 0.5, "reprice": 0.5, "cancel": 0.2}
OF_CASH = {"settle": 7, "part": 2, "fees": 1, "undo": 2, "house": 2}
WEIGHTS = OF_SCORES | OF_THE_SEASON | OF_POTS | OF_CASH


class Run:
    def __init__(self, seed):
        self.random, self.done = Random(seed), Counter()
        self.season = start_books(bowl_tonight(generated_season(teams=2, size=4, weeks=3, bowled=0), 2))
        self.actor = replace(ASKED, account=UserFactory(administrator=True))
        self.box = Counter()
        """What each bowler has put in, by week and the name that they began with. The house is None."""
        self.passed_on = 0
        self.names = dict(self.season.registrations.values_list("player", "player__name"))
        offer(self.season, *POTS)
        for self.week in WEEKS:
            for player in self.season.registrations.exclude(team=None).values_list("player", flat=True):
                wanted = {pot.key: 1 for pot in POTS if self.random.random() < 0.8}
                buy(self.season, self.week, [player], **wanted | {"brackets": self.random.randint(2, 3)})
                if self.random.random() < 0.5:
                    self.settle(COMMAND_LINE, [player])
            self.season.pots.filter(key__in=[BRACKETS, DOUBLES]).update(seed=seed)
            touch_season(self.season.pk)
            self.close_sales(COMMAND_LINE)
        self.week = 1
        enter(self.match, [self.score() for _ in range(24)])
        self.settle(COMMAND_LINE, self.books.accounts)

    @property
    def books(self):
        return books(self.season, self.week)

    @property
    def match(self):
        return Match.objects.get(week__season=self.season, week__number=self.week)

    def accounts(self):
        nights = books_by_week(self.season).items()
        return {(week, self.names[who]): it for week, night in nights for who, it in night.accounts.items()}

    def score(self):
        return self.random.choice(["140", "150", "150", "160", "175", "190", "210", "a"])

    def step(self):
        [kind] = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        self.week, self.only_arrives = self.random.choice(WEEKS), False
        before, state, preview = self.accounts(), self.random.getstate(), None
        is_open = not Scope.of_match(self.match).may_be_settled()
        try:
            try:
                getattr(self, kind)(self.actor)
            except Unconfirmed as asked:
                preview = asked.preview
                self.random.setstate(state)
                getattr(self, kind)(replace(self.actor, agreed=[preview.mark], reason="Because"))
        except Refused as refusal:
            kind, preview, is_stopped = f"{kind}, refused", None, refusal.code == Code.SETTLED
        else:
            is_stopped = preview and preview.needs_reason
        assert not (self.only_arrives and is_open and is_stopped), kind
        self.done[kind] += 1
        after = self.accounts()
        if preview and preview.needs_reason and kind not in ("sell", "close_sales"):
            self.check_preview(preview, before, after)
        elif not self.only_arrives:
            for key, was in before.items():
                if key in after and after[key].winnings < was.winnings and after[key].owes:
                    assert all(line.kind != PAYOUT for line in was.cash_lines), (kind, key)
        self.check_cash(after)

    def check_preview(self, preview, before, after):
        told = {it[:2]: it.after for each in preview.consequences.values() for it in each.winnings}
        for (week, name), now in after.items():
            won = before[week, name].winnings if (week, name) in before else 0
            assert ((name, f"winnings, week {week}") in told) == (now.winnings != won)
            if words := told.get((name, f"what was paid for week {week}")):
                assert words == mispaid_words(now.mispaid, USD)
                self.done["mispaid"] += 1

    def check_cash(self, accounts):
        assert [fault for _, faults in (*check_books(), *check_side_action()) for fault in faults] == []
        for key, it in accounts.items():
            assert it.due == self.box[key] - it.fees + it.refunds + it.winnings
        for week in WEEKS:
            night = books(self.season, week)
            cash = sum(amount for (number, _), amount in self.box.items() if number == week)
            assert cash == night.cash == night.to_pay - night.owed + night.held + night.house_left
        assert sum(self.season.ledger.filter(fund=DUES).values_list("amount", flat=True)) == self.passed_on

    def bowler(self):
        return self.random.choice(sorted(self.books.accounts))

    def recap(self, actor):
        self.only_arrives, match = True, self.match
        empty = [index for index, text in enumerate(texts_of(match)) if not text]
        games = self.random.choice([(0,), (0, 1), (0, 1, 2)])
        enter(match, {index: self.score() for index in empty if index % 3 in games}, actor=actor)

    def correct(self, actor):
        index, text = self.random.randrange(24), self.random.choice([self.score(), "260", "90", ""])
        was = texts_of(self.match)[index]
        self.only_arrives = not was or (was == "a" and not text)
        enter(self.match, {index: text}, actor=actor)

    def captain(self, _):
        captain = CaptainClient(self.match, self.random.choice([1, 2]))
        if captain.boxes:
            box = self.random.choice(captain.boxes)
            self.only_arrives = box.split("|")[1] in ("", "a")
            captain.send("score", box=box, score=self.score())
            if "results that are settled" in captain.page.text:
                raise Refused(Code.SETTLED, "")

    def balls(self, actor):
        self.only_arrives, side = True, self.random.choice([1, 2])
        ensure_lineups(self.match)
        ref = find_sheet(self.match.sheet.key)
        for _ in range(45):
            state, token = load_sheet(ref).sides[side], f"{self.random.getrandbits(64):x}"
            key = "x" if state.up else "next"
            entries.enter(ref, side_number=side, token=token, follows=state.head, key=key, actor=actor)

    def spreadsheet(self, actor):
        game, pins = self.random.randint(1, 3), self.random.randint(90, 260)
        row = f"{self.week},{self.names[self.bowler()]},{game},{pins}"
        proposal = proposed(f"Week,Bowler,Game,Score\n{row}", self.season)
        if not proposal.plan.faults:
            carry_out(proposal=proposal, file_name="scores.csv", actor=actor)

    def undo_import(self, actor):
        if batch := ImportBatch.objects.filter(undone_at=None).order_by("pk").last():
            undo_import(batch=batch, actor=actor)

    def close(self, actor):
        self.only_arrives = True
        close_week(week=self.match.week, actor=actor, unfinished="close")

    def reopen(self, actor):
        self.only_arrives = True
        reopen_week(week=self.match.week, actor=actor)

    def revert(self, actor):
        changes = self.season.changes.filter(is_revertible=True, reverted_at=None)
        if latest := list(changes.exclude(action__in=["money", "import season"]).order_by("-pk")[:3]):
            revert(change=self.random.choice(latest), actor=actor)

    def rules(self, actor):
        settings = {"handicap_percent": self.random.choice([50, 80, 100])}
        change_rules(season_id=self.season.pk, settings=settings, actor=actor)

    def handicap(self, actor):
        if games := list(Game.objects.filter(side__match=self.match).exclude(player=None).order_by("pk")):
            game, pins = self.random.choice(games), self.random.randint(0, 90)
            override_handicap(side_id=game.side_id, player_id=game.player_id, handicap=pins, actor=actor)

    def merge(self, actor):
        """Into a record that is in no season yet."""
        player = Player.objects.get(pk=self.bowler())
        keep = Player.objects.filter(name=player.name, registrations=None, merged_into=None).first()
        keep = keep or PlayerFactory(name=player.name)
        self.names[keep.pk] = player.name
        merge_players(keep=keep, duplicates=[player], actor=actor)

    def sell(self, actor):
        buy(self.season, self.week, [self.bowler()], actor, high=self.random.randint(0, 1))

    def close_sales(self, actor):
        dealing.close_sales(LeagueNight(self.season, self.week), actor=actor)

    def reopen_sales(self, actor):
        dealing.reopen_sales(LeagueNight(self.season, self.week), actor=actor)

    def reprice(self, actor):
        new = terms("high", self.random.choice([400, 500]), (self.random.choice([500, 1500]),), games=(1,))
        sold_pots.change_sold_pot(LeagueNight(self.season, self.week), terms=new, actor=actor)

    def cancel(self, actor):
        key = self.random.choice(night_of_pots(self.season, self.week).pots).terms.key
        sold_pots.cancel_sold_pot(LeagueNight(self.season, self.week), key=key, actor=actor)

    def settle(self, actor, players=()):
        night = self.books
        players = players or self.random.choice([[self.bowler()], night.accounts])
        shown = {player: night.account(player).due for player in players}
        paying.settle(season=self.season, week=self.week, shown=shown, actor=actor)
        self.box.subtract({(self.week, self.names[player]): due for player, due in shown.items()})

    def part(self, actor):
        player, amount = self.bowler(), self.random.choice([1, 250, 700])
        due = self.books.account(player).due
        pay = partial(paying.settle_part, season=self.season, week=self.week, player=player, actor=actor)
        pay(amount=amount, is_taken=due <= 0, shown=due)
        self.box[self.week, self.names[player]] += amount if due <= 0 else -amount

    def fees(self, actor):
        shown = {player: account.unpaid_fees for player, account in self.books.accounts.items()}
        paying.take_fees(season=self.season, week=self.week, shown=shown, actor=actor)
        self.box.update({(self.week, self.names[player]): fees for player, fees in shown.items()})

    def undo(self, actor):
        with suppress(IndexError):
            line = self.random.choice(standing_lines(self.books.lines)[-6:])
            paying.reverse(season=self.season, week=self.week, numbers=[line.number], reason="", actor=actor)
            self.box[self.week, self.names.get(line.player)] -= line.cash
            self.passed_on -= line.amount * (line.kind == TO_PRIZE_FUND)

    def house(self, actor):
        left = self.books.house_left
        kind = HOUSE_IN if left < 0 else self.random.choice([HOUSE_OUT, TO_PRIZE_FUND])
        amount = abs(left) // self.random.randint(1, 2)
        move = partial(paying.move_house_part, season=self.season, week=self.week, actor=actor)
        move(kind=kind, amount=amount, shown=left)
        self.box[self.week, None] += amount if kind == HOUSE_IN else -amount
        self.passed_on += amount * (kind == TO_PRIZE_FUND)


def test_every_cent_is_accounted_for_and_no_paid_result_moves_unseen(db):
    run = Run(seed=1)
    for _ in range(15):
        run.step()
    assert run.done["mispaid"]
