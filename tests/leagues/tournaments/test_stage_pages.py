"""Confirming a stage, its roll-offs and its scores."""

from leagues.models import Game, Stage, TeamTotal
from leagues.tournaments.rules.facts import MISSED, EntryFacts, EventFacts
from leagues.tournaments.rules.proposals import drifts_in, proposal_for
from leagues.tournaments.services.scores import Box, stage_games
from tests.leagues.tournaments.directing import Desk, boxes, save
from tests.tournaments import result, score, singles, stage


def closed(*scores, then):
    return singles(*scores, is_closed=True, stages=[then])


def seeded(kind, size, **more):
    seeds = [f"s{number}" for number in range(1, size + 1)]
    return closed(*range(200, 200 - size, -1), then=stage(kind, size, seeds=seeds, **more))


def drifts(event):
    whole = result(event)
    return " ".join(drifts_in(whole, whole.event("singles"), event.stages[0]))


def test_a_tie_for_the_last_place_waits_for_its_roll_off(secretary):
    desk = Desk(secretary, closed(200, 190, 190, 190, then=stage("stepladder", 2)))
    tab, place = desk.stage(), {entry.code: f"place-{entry.id}" for entry in desk.event.facts.entries}
    assert "Confirm" not in tab.text
    assert "same place" in tab.submit("roll-off", **{place["s3"]: 1, place["s4"]: 1}).text
    tab.submit("roll-off", **{place["s4"]: 1}).submit("confirm")
    assert Stage.objects.get().seeds == ["s1", "s4"]


def test_confirming_stores_the_seeds_that_were_shown_or_nothing(secretary):
    desk = Desk(secretary, closed(200, 190, 180, then=stage("stepladder", 2)))
    old = desk.stage()
    score(desk.tournament, {("s3", 1): 195})
    told = old.submit("confirm")
    assert (told.refusal, Stage.objects.get().seeds) == ("stale", [])
    told.submit("confirm")
    score(desk.tournament, {("s3", 1): 180})
    drifted = desk.stage()
    assert "Bowler 2 would now go on; Bowler 3 would now be out. You can draw it again" in drifted.text
    again = drifted.submit("confirm").apply()
    assert Stage.objects.get().seeds == ["s1", "s2"]
    assert save(drifted, (3, 1, "177")).refusal == "stale"
    score(desk.tournament, {("s1", 1): 150}, stage=1)
    assert (again.submit("take-back").refusal, Stage.objects.get().seeds) == ("closed", ["s1", "s2"])


def test_fewer_rounds_are_stored_and_taking_back_leaves_nothing(secretary):
    desk = Desk(secretary, closed(4, 3, 2, 1, then=stage("round-robin", 4)))
    confirmed = desk.stage().submit("confirm", rounds=2)
    assert len(Stage.objects.get().pairings) == 2
    stage_games(desk.event, desk.event.facts.stages[0], [Box("s1", 1)])
    confirmed.submit("take-back")
    assert (Stage.objects.get().seeds, Stage.objects.get().pairings) == ([], [])
    assert not Game.objects.exclude(stage=None).exists()


def test_an_odd_field_bowls_every_round_and_a_smaller_one_no_more_than_the_stage():
    odd = result(closed(3, 2, 1, then=stage("round-robin", 3)))
    proposal = proposal_for(odd, odd.event("singles"), odd.facts.events[0].stages[0])
    assert (proposal.fewest_rounds, len(proposal.pairings)) == (3, 3)
    short = stage("round-robin", 6, seeds=["s1", "s2", "s3", "s4"], pairings=[[[1, 6], [2, 5], [3, 4]]])
    assert len(result(closed(4, 3, 2, 1, then=short)).event("singles").divisions[0].stages[0].rounds) == 1


def test_a_best_of_three_is_typed_at_once_and_its_tie_is_rolled_off(secretary):
    desk = Desk(secretary, seeded("knockout", 2, best_of=3))
    games = [(1, 1, "200"), (2, 1, "150"), (1, 2, "160"), (2, 2, "160")]
    refused = save(desk.stage(), *games, (1, 3, "170"))
    assert "Bowler 1, game 3: this game is not due" in refused.text
    tied = save(refused, (1, 3, ""))
    assert not desk.event.is_decided
    tied.submit("tie")
    assert (desk.event.is_decided, desk.event.placings["s1"].place) == (True, 1)


def test_a_due_match_can_be_scored_ball_by_ball(secretary):
    sending = Desk(secretary, seeded("stepladder", 3)).stage().fill(route="stage_sheet")
    assert (sending.data["entry"], sending.data["round"]) == (["s2", "s3"], ["1"])


def test_a_teams_total_is_not_replaced_from_an_old_page(secretary):
    teams = [EntryFacts("t", [1, 2], [[150], [150]], name="Owls")]
    block = stage("block", 1, seeds=["t"])
    desk = Desk(secretary, EventFacts("d", "Doubles", 2, 1, is_closed=True, entries=teams, stages=[block]))
    old = desk.stage()
    save(desk.stage(), ("Owls", 1, "401"))
    assert (save(old, ("Owls", 1, "399")).refusal, TeamTotal.objects.get().total) == ("stale", 401)


def test_marking_the_rest_as_missed_ends_the_position_round_too(secretary):
    desk = Desk(secretary, seeded("round-robin", 2, position_round=True))
    save(desk.stage(), (2, 1, "150")).submit("miss").submit()
    assert desk.event.facts.stages[0].games == {"s1": {1: MISSED, 2: MISSED}, "s2": {1: 150, 2: MISSED}}
    assert (desk.event.is_decided, desk.event.placings["s2"].place) == (True, 1)


def test_a_score_left_with_no_opponent_can_still_be_cleared(secretary):
    desk = Desk(secretary, closed(3, 2, 1, then=stage("stepladder", 3, {"s1": {2: 180}, "s2": [], "s3": []})))
    tab = desk.stage(query="?part=Not+counted")
    assert list(boxes(tab)) == ["Bowler 1, game 1"]
    assert "Some scores of Bowler 1 do not count now" in tab.text
    save(tab, (1, 1, ""))
    assert not desk.event.facts.stages[0].games


def test_a_stage_with_no_score_is_proposed_afresh_after_a_better_re_entry_or_a_withdrawal():
    event = closed(200, 170, 180, then=stage("stepladder", 2, seeds=["s1", "s2"]))
    first, second, third = event.entries
    re_entered = event._replace(entries=[first, second, third, EntryFacts("again", [2], [[190]])])
    whole = result(re_entered)
    assert proposal_for(whole, whole.event("singles"), event.stages[0]).seeds == ["s1", "again"]
    withdrawn = event._replace(entries=[first._replace(is_withdrawn=True), second, third])
    assert "Bowler 3 would now go on; Bowler 1 would now be out" in drifts(withdrawn)


def test_what_a_correction_has_left_as_it_was_bowled_is_said():
    ladder = stage("stepladder", 3, {"s1": {2: 150}, "s2": [150, 160], "s3": [170]})
    assert "give Bowler 3 as the winner, but Bowler 2 has bowled" in drifts(closed(3, 2, 1, then=ladder))
    assert "in another order. It has scores, so it stays" in drifts(closed(2, 3, 1, then=ladder))
    assert "Bowler 3 and Bowler 4 are now tied" in drifts(closed(3, 2, 1, 1, then=ladder))
    games = {"s1": [200, 150], "s2": [100], "s3": [190], "s4": [110]}
    matches = stage("round-robin", 4, games, pairings=[[[1, 2], [3, 4]]], position_round=True)
    assert not drifts(closed(4, 3, 2, 1, then=matches._replace(position_order=["s1", "s3", "s4", "s2"])))
    assert "position round" in drifts(closed(4, 3, 2, 1, then=matches._replace(position_order=list(games))))
