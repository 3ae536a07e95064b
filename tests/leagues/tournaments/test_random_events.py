"""Random events are run to their end through the director's services, with corrections on the way."""

import random
from itertools import combinations

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.nights.services.recaps import Typed
from leagues.rules.match.shown import mark_of
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.events import open_games, results_of
from leagues.tournaments.rules.facts import STAGE_KINDS, EntryFacts, EventFacts
from leagues.tournaments.rules.grids import groups_of
from leagues.tournaments.rules.proposals import drifts_in, proposal_for, ties_in
from leagues.tournaments.services import stages
from leagues.tournaments.services.closing import close_qualifying
from leagues.tournaments.services.grids import box_of, save_grid, stored_in
from tests.tournaments import facts, purse, stage, stored

SCORES = ["150", "150", "160", "160", "170", "180", "a"]


def random_event(rng):
    size, count = rng.choice([1, 1, 2]), rng.randint(4, 7)
    teams = [[team * size + at + 1 for at in range(size)] for team in range(count)]
    entries = [EntryFacts(f"e{at}", team, division="A") for at, team in enumerate([*teams, teams[0]])]
    entries += [
        EntryFacts(f"b{at}", team, division="B") for at, team in enumerate(teams[: rng.randint(0, 3)])
    ]
    entries = [each._replace(is_withdrawn=at > 1 and rng.random() < 0.15) for at, each in enumerate(entries)]
    later, keep = [], min(count, 5)
    for kind in rng.sample(sorted(STAGE_KINDS), 2):
        keep = rng.randint(max(keep - 2, 2), keep)
        own = {"block": {"game_count": 2}, "round-robin": {"position_round": rng.random() < 0.6}}
        later.append(
            stage(kind, keep, carry=rng.random() < 0.5, **own.get(kind, {"best_of": rng.choice([1, 3])}))
        )
    is_baker = size > 1 and rng.random() < 0.5
    prizes = purse(1001, 600, 301)
    return EventFacts("e", "Event", size, 1, is_baker=is_baker, purse=prizes, stages=later, entries=entries)


class Run:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.tournament = stored(facts(random_event(self.rng), averages={1: 200, 3: 210}))

    def now(self, index=None):
        result = result_of(self.tournament)
        event = result.event("e")
        return result, event, None if index is None else event.facts.stages[index]

    def type_in(self, index=None, *, correcting=False):
        """Every game that is due, or else another score for one that was bowled."""
        result, event, own = self.now(index)
        due = own and open_games(event, own)
        keys = {
            box_of(row, at): row.key_of(at)
            for group in groups_of(result, event, own)
            for row in group.rows
            for at in row.numbers
            if (correcting or group.is_due) and (not own or (row.entry.code, at) in due)
        }
        records = {keys[box]: record for box, (_, record) in stored_in(event, own, keys).items()}
        if correcting:
            chosen = [key for key, record in records.items() if record.total]
            chosen = self.rng.sample(chosen, min(len(chosen), 1))
        else:
            chosen = [key for key, record in records.items() if record == type(record)(record.player_id)]
        typed = {key: Typed(self.rng.choice(SCORES), "", mark_of(records[key])) for key in chosen}
        save_grid(self.tournament, "e", own and own.id, typed, COMMAND_LINE)

    def draw(self, index):
        result, event, own = self.now(index)
        ref = stages.StageRef(self.tournament, "e", own.id)
        for field in proposal_for(result, event, own).fields.values():
            if field.cut.needs_roll_off:
                level = self.rng.sample(field.cut.level, len(field.cut.level))
                stages.record_roll_off(ref, level=level, actor=COMMAND_LINE)
        stages.confirm_stage(ref, mark=proposal_for(*self.now(index)).mark, actor=COMMAND_LINE)
        assert not list(drifts_in(*self.now(index)))

    def bowl(self, index):
        for _ in range(60):
            _, event, own = self.now(index)
            if all(each.ranking.is_over for each in results_of(event, own).values() if each.ranking):
                return
            if tie := next((tie for tie in ties_in(event, own) if not tie.game.winner), None):
                winner, loser = self.rng.sample(tie.entries, 2)
                ref = stages.StageRef(self.tournament, "e", own.id)
                stages.record_tie_winner(
                    ref, number=tie.game.number, winner=winner, loser=loser, actor=COMMAND_LINE
                )
            else:
                self.type_in(index, correcting=self.rng.random() < 0.15)
        pytest.fail("The stage never ended.")


@pytest.mark.django_db
@pytest.mark.parametrize("seed", [1, 19])
def test_an_event_ends_with_fair_places_and_prizes(seed):
    run = Run(seed)
    run.type_in()
    close_qualifying(run.tournament, "e", COMMAND_LINE)
    run.draw(0)
    run.type_in(correcting=True)
    for index in range(2):
        run.draw(index)
        run.bowl(index)
    _, event, _ = run.now()
    assert event.is_decided
    for division in event.divisions:
        places = division.places
        teams = [tuple(event.entries[code].facts.bowlers) for code in division.entries]
        assert sorted(tuple(event.entries[code].facts.bowlers) for code in places) == sorted(set(teams))
        assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
        for one, other in combinations(places, 2):
            if places[one] == places[other]:
                assert event.placings[one].prize == event.placings[other].prize
        for own in (each for each in division.stages if each.seeds):
            is_by_total = own is division.stages[0] or not division.stages[0].facts.is_bouts
            merit = own.before.totals if is_by_total else {it: -at for it, at in own.before.places.items()}
            out = [code for code in own.before.places if code not in own.seeds]
            for code in out:
                assert places[code] > len(own.seeds)
                assert event.entries[code].facts.is_withdrawn or merit[code] <= min(map(merit.get, own.seeds))
            for one, other in combinations(out, 2):
                assert (places[one] == places[other]) == (own.before.places[one] == own.before.places[other])
