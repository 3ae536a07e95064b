"""A tournament's writes in random orders. None loses a score, leaves a fault or leaves a cache stale."""

import secrets
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from leagues.captains.rules.totals import bowler_shown, text_shown
from leagues.captains.services.totals import SeenBox, type_lane_total
from leagues.core.queries.games import read_records
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.lanes.queries.sheets import find_sheet, load_sheet
from leagues.lanes.services import baker
from leagues.lanes.services.entries import enter as press
from leagues.models import Change, EventEntry, Game, Player, Sheet
from leagues.nights.services.game_corrections import correct_game
from leagues.nights.services.reverting import revert
from leagues.pots.services.selling import sell
from leagues.rules.baker import thrower
from leagues.rules.match.shown import mark_of
from leagues.rules.pots.facts import PotFacts
from leagues.setup.services.players import merge_players
from leagues.tournaments.queries.books import books_of
from leagues.tournaments.queries.facts import read_tournament
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.queries.verification import check_tournaments
from leagues.tournaments.rules.changes import compare_results, redrawn_stages
from leagues.tournaments.rules.entering import NewBowler, NewEntry
from leagues.tournaments.rules.facts import MISSED, AllEventsFacts, EntryFacts, EventFacts, Fee, SquadFacts
from leagues.tournaments.rules.proposals import proposal_for, ties_in
from leagues.tournaments.services import closing, entries, entry_edits, events, lanes, paying, stages
from leagues.tournaments.services.pot_host import TournamentHost
from leagues.tournaments.services.purses import Price
from leagues.tournaments.services.scores import Box
from leagues.tournaments.services.stage_sheets import open_stage_sheet
from tests.pots import terms
from tests.tournaments import facts, purse, score, singles, stage, stored

pytestmark = pytest.mark.django_db
PREVIEWS = []
ACTOR = replace(COMMAND_LINE.because("At random"), tell=PREVIEWS.append)
SEEDS, STEPS = 2, 25
SCORING = ("ball", "total", "correct", "finish", "stage_score", "miss", "revert")
OTHERS = ("enter", "swap", "withdraw", "remove", "move", "substitute", "close", "reopen", "confirm")
OTHERS += ("take_back", "stage_sheet", "sell", "settle", "games", "merge", "roll_off")


def a_tournament():
    money = purse(3000, 1500, fee=Fee(1000))
    pairs = [EntryFacts(f"t{first}", [first, first + 1]) for first in (1, 3, 5)]
    final = [stage("knockout", 2, best_of=3)]
    kinds = [
        singles(
            *[[None] * 2] * 4, stages=[stage("round-robin", 4, position_round=True), stage("stepladder", 3)]
        ),
        EventFacts("pairs", "Pairs", 2, 2, entries=pairs, stages=[stage("block", 2, carry=True)]),
        EventFacts("baker", "Baker", 2, 2, is_baker=True, entries=pairs, stages=final),
    ]
    seated = [
        event._replace(
            purse=money,
            squads=[SquadFacts("a", "A", last_lane=3)],
            entries=[each._replace(squad="a", lane=at % 2 + 1) for at, each in enumerate(event.entries)],
        )
        for event in kinds
    ]
    pot = PotFacts(terms("high", 300, ("100%",), events=("singles",)), {1: 1, 2: 1})
    return stored(facts(*seated, all_events=AllEventsFacts(["singles", "pairs"], purse=money), pots=[pot]))


class Day:
    """Each method is one write, to whatever chance picks. With nothing to pick, it raises Refused."""

    def __init__(self, seed):
        self.chance, self.tournament = Random(seed), a_tournament()

    def pick(self, things):
        if not (things := list(things)):
            raise Refused("gone", "Nothing to pick.")
        return self.chance.choice(things)

    def take(self, name):
        self.now = result_of(self.tournament)
        self.event = self.pick(self.now.events.values())
        self.key = self.event.facts.key
        getattr(self, name)()

    def entry(self):
        return self.pick(EventEntry.objects.filter(event__key=self.key))

    def bowler(self):
        known = self.pick([None, *self.now.facts.bowlers])
        return NewBowler(f"Walk In {self.chance.randrange(10**6)}", 150, known)

    def lane(self, **which):
        ref = find_sheet(self.pick(Sheet.objects.filter(**which).order_by("pk")).key)
        return ref, load_sheet(ref).sides[1]

    def stage(self):
        chosen = self.pick(self.event.facts.stages)
        played = [each for division in self.event.divisions for each in division.stages]
        due = sorted(game for each in played if each.facts.id == chosen.id for game in each.open_games)
        return chosen, stages.StageRef(self.tournament, self.key, chosen.id), due

    def ball(self):
        ref, side = self.lane()
        for key in self.chance.choices(["x", "4", "undo", "next"], [3, 3, 3, 1], k=3):
            token = secrets.token_hex(8)
            side = press(ref, side_number=1, token=token, follows=side.head, key=key, actor=ACTOR).sides[1]

    def total(self):
        ref, side = self.lane()
        line = self.pick(side.all_lines)
        box = SeenBox(side.id, line.position, line.number, text_shown(line.record), bowler_shown(line))
        type_lane_total(
            ref, token=secrets.token_hex(8), box=box, text=self.pick(["a", "", "171"]), actor=ACTOR
        )

    def correct(self):
        [(game, record)] = read_records([self.pick(Game.objects.order_by("pk"))]).items()
        correct_game(game=game, typed=self.pick(["a", "", "99", "280"]), seen=mark_of(record), actor=ACTOR)

    def finish(self):
        cells = {
            (entry.code, number, line): self.chance.randrange(100, 300)
            for entry in self.event.facts.entries
            for line, games in enumerate(entry.games)
            for number, cell in enumerate(games, 1)
            if cell is None
        }
        score(self.tournament, cells, key=self.key, actor=ACTOR)

    def stage_score(self):
        chosen, _, due = self.stage()
        cells = {box: self.pick([MISSED, None, *range(100, 300, 40)]) for box in due}
        number = self.event.facts.stages.index(chosen) + 1
        score(self.tournament, cells, key=self.key, stage=number, actor=ACTOR)

    def miss(self):
        stages.miss_the_rest(self.stage()[1], actor=ACTOR)

    def revert(self):
        lines = Change.objects.filter(is_revertible=True, reverted_at=None).order_by("-pk")
        revert(change=self.pick(lines[: self.pick([1, 3, 99])]), actor=ACTOR)

    def enter(self):
        bowlers = [self.bowler() for _ in range(self.event.facts.team_size)]
        new = NewEntry(self.key, bowlers, squad=self.pick(["a", ""]))
        entries.enter(tournament=self.tournament, entries=[new], actor=ACTOR)

    def swap(self):
        entry = self.entry()
        leaving = self.pick(entry.members.all()).player_id
        entry_edits.swap_bowler(entry=entry, leaving=leaving, joining=self.bowler(), actor=ACTOR)

    def withdraw(self):
        entry_edits.set_withdrawn(entry=self.entry(), is_withdrawn=self.chance.random() < 0.4, actor=ACTOR)

    def remove(self):
        entry_edits.remove_entry(entry=self.entry(), actor=ACTOR)

    def move(self):
        starts = {self.entry().code: lanes.Start("a", self.pick([None, 1, 2, 3])) for _ in range(2)}
        lanes.place_entries(self.tournament, self.key, starts, actor=ACTOR)

    def substitute(self):
        ref, side = self.lane(lane__event__is_baker=True)
        line = self.pick(side.all_lines)
        at = self.pick(baker.balls_to_give(line))
        shown, new = baker.Ball(*at, thrower(line.order.turns, *at)), self.bowler()
        game = Game.objects.get(pk=line.game_id)
        baker.give_ball(
            ref, game=game, shown=shown, to=new.player or new.name, is_just_that=False, actor=ACTOR
        )

    def close(self):
        closing.close_qualifying(self.tournament, self.key, ACTOR)

    def reopen(self):
        closing.reopen_qualifying(self.tournament, self.key, ACTOR)

    def confirm(self):
        chosen, ref, _ = self.stage()
        stages.confirm_stage(ref, mark=proposal_for(self.now, self.event, chosen).mark, actor=ACTOR)

    def roll_off(self):
        chosen, ref, _ = self.stage()
        tie = self.pick(ties_in(self.event, chosen) if chosen.is_bouts else ())
        winner, loser = self.chance.sample(tie.entries, 2)
        stages.record_tie_winner(ref, number=tie.game.number, winner=winner, loser=loser, actor=ACTOR)

    def take_back(self):
        stages.take_back_stage(self.stage()[1], actor=ACTOR)

    def stage_sheet(self):
        chosen, _, due = self.stage()
        number, first = self.event.facts.stages.index(chosen) + 1, self.pick(due)[1]
        boxes = [Box(*each) for each in due if each[1] == first][:2]
        open_stage_sheet(self.tournament, self.key, number, boxes, ACTOR)

    def sell(self):
        player = self.pick(self.now.facts.bowlers)
        held = self.now.facts.pots[0].entries.get(player, 0)
        wanted, shown = {"high": 1 - held}, {"high": held}
        sell(TournamentHost(self.tournament), player=player, wanted=wanted, shown=shown, actor=ACTOR)

    def settle(self):
        player, account = self.pick(books_of(self.tournament).accounts.items())
        amounts = {"shown": account.due, "keeping_back": account.fees_in_doubt}
        paying.settle(tournament=self.tournament, player=player, actor=ACTOR, **amounts)

    def games(self):
        event, values = self.event.facts, {"name": self.event.facts.name, "game_count": self.pick([1, 2, 3])}
        price = Price(event.purse.fee, event.purse.added)
        events.update_event(tournament=self.tournament, event=event, values=values, price=price, actor=ACTOR)

    def merge(self):
        keep, other = self.chance.sample(
            list(Player.objects.filter(entrants__isnull=False).order_by("pk")), 2
        )
        merge_players(keep=keep, duplicates=[other], actor=ACTOR)


def scores():
    """What each game holds, with its bowler, by its place in the tournament."""
    return {
        (game.pk, game.entry_id, game.stage_id, game.number): record
        for game, record in read_records(Game.objects.all()).items()
        if record.has_score or record.status != Game.Status.BOWLED
    }


def sheets():
    """What each shows, by its id and revision."""
    states = {(each.pk, each.revision): load_sheet(find_sheet(each.key)) for each in Sheet.objects.all()}
    return {revision: (it.lane.lock, it.sides[1].all_lines) for revision, it in states.items()}


def marks(held, *, by_bowler):
    return {place: (it.status, it.total, it.rolls, by_bowler and it.player_id) for place, it in held.items()}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_writes_in_any_order_leave_a_tournament_whole(seed):
    day, done = Day(seed), Counter()
    shown = sheets()
    late = ("finish", "close", "confirm", "stage_sheet", "stage_score") * 4 * (seed % 2)
    for _ in range(STEPS):
        name, held = day.pick([*SCORING, *OTHERS, "ball", "revert", *late]), scores()
        PREVIEWS.clear()
        try:
            day.take(name)
            done[name] += 1
        except Refused:
            assert name == "ball" or (scores(), read_tournament(day.tournament.pk)) == (held, day.now.facts)
        now, by_bowler = result_of(day.tournament), name not in ("swap", "merge")
        if name not in SCORING:
            assert marks(scores(), by_bowler=by_bowler) == marks(held, by_bowler=by_bowler), name
        assert now.facts == read_tournament(day.tournament.pk), name
        assert [faults for _, faults in check_tournaments()] == [[]], name
        assert not list(redrawn_stages(day.now, now)), name
        assert not compare_results(day.now, now) or any(each.needs_reason for each in PREVIEWS), name
        assert all(shown.setdefault(revision, own) == own for revision, own in sheets().items()), name
        assert not Game.objects.filter(is_baker=True, turns=None).exists(), name
    assert done.total() > STEPS // 4
