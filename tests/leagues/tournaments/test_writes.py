"""What holds of every write to a tournament."""

from datetime import date, time

import pytest

from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.models import Event, EventEntry, Game, Lane, Member, Stage
from leagues.nights.services.reverting import revert
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.checks import faults_of
from leagues.tournaments.rules.facts import MISSED, EntryFacts, EventFacts, SquadFacts
from tests.tournaments import change, facts, in_squad, score, singles, stage, stored
from tests.writes import ASKED, preview_of

pytestmark = pytest.mark.django_db
SQUAD = SquadFacts("a", "Squad A", date(2027, 4, 11), time(9), last_lane=4)


def sheets():
    return {
        lane.number: sorted(lane.sheet.sides.get().games.values_list("entry__code", flat=True))
        for lane in Lane.objects.all()
    }


@pytest.mark.parametrize(
    ("event", "path", "words"),
    [
        (singles(1, team_size=2), ("entries", 0, "bowlers"), "Bowler 1 has 1 bowler, but an entry needs 2"),
        (
            in_squad(singles(1), SQUAD, 5),
            ("entries", 0, "lane"),
            "is on lane 5, but Squad A has lanes 1 to 4",
        ),
        (
            singles(1, 2, is_closed=True, stages=[stage("block", 3)]),
            ("stages", 0, "keep"),
            "there are only 2",
        ),
        (singles(1, stages=[stage("block", 3), stage("block", 4)]), ("stages", 1, "keep"), "has only 3"),
        (
            singles(1, stages=[stage("round-robin", 3, pairings=[[[1, 4]]])]),
            ("stages", 0, "pairings", 0),
            "1 to 3",
        ),
    ],
)
def test_a_fault_has_its_place(event, path, words):
    [fault] = faults_of(facts(event))
    assert fault.path == ("events", 0, *path)
    assert words in fault.text


def test_a_bowler_can_bowl_two_events_at_one_time_but_not_on_two_lanes():
    first = in_squad(singles(1), SQUAD, 1)
    assert not list(faults_of(facts(first, in_squad(singles(1, key="late"), SQUAD, 1))))
    [fault] = faults_of(facts(first, in_squad(singles(1, key="late"), SQUAD, 2)))
    assert fault.text.endswith("at once: Singles, Squad A, lane 1, and Late, Squad A, lane 2")


def test_games_follow_their_entry_from_lane_to_lane_and_back():
    tournament = stored(facts(in_squad(singles(150, None), SQUAD, 1, 2)))
    line = change(tournament, EventEntry.objects.filter(code="s1"), lane=2)
    assert sheets() == {2: ["s1", "s2"]}
    revert(change=line, actor=COMMAND_LINE)
    assert sheets() == {1: ["s1"], 2: ["s2"]}
    assert set(Game.objects.values_list("date", "total")) == {(SQUAD.date, 150), (SQUAD.date, None)}


def test_no_score_is_lost_to_a_change_of_the_event():
    tournament = stored(facts(singles([150, 160, None])))
    change(tournament, Event.objects.all(), game_count=2)
    with pytest.raises(Refused, match="Bowler 1 has a score in game 2 of Singles"):
        change(tournament, Event.objects.all(), game_count=1)
    assert Game.objects.count() == 2


def test_a_write_that_leaves_a_fault_is_refused():
    tournament = stored(facts(singles(None)))
    with pytest.raises(Refused, match="s1 has 0 bowlers, but an entry needs 1"):
        change(tournament, Member.objects.all())


def test_a_score_in_an_open_event_needs_no_preview_and_can_be_reverted():
    tournament = stored(facts(singles(150, 160)))
    line = score(tournament, {("s1", 1): 170, ("s2", 1): MISSED}, actor=ASKED)
    assert result_of(tournament).events["singles"].divisions[0].qualifying.totals == {"s1": 170, "s2": 0}
    revert(change=line, actor=COMMAND_LINE)
    assert result_of(tournament).events["singles"].divisions[0].qualifying.totals == {"s1": 150, "s2": 160}


def test_a_correction_says_who_would_have_qualified_and_redraws_nothing():
    ladder = stage("stepladder", 2, {"s1": [200], "s2": []})
    tournament = stored(facts(singles(200, 182, 139, is_closed=True, stages=[ladder])))
    preview = preview_of(lambda actor: score(tournament, {("s3", 1): 193}, actor=actor))
    assert preview.needs_reason
    assert list(map(str, preview.consequences[tournament].qualifiers)) == [
        "Bowler 3, Singles, Stepladder, which stays as it was bowled: out → seed 2",
        "Bowler 2, Singles, Stepladder, which stays as it was bowled: seed 2 → out",
    ]
    with pytest.raises(Refused, match="Stepladder has been bowled, so it cannot be drawn again"):
        change(tournament, Stage.objects.all(), seeds=["s1", "s3"])


@pytest.mark.parametrize(("is_baker", "total"), [(False, 450), (True, 250)])
def test_a_teams_stage_takes_a_total_only_for_a_game_that_is_due(is_baker, total):
    entries = [EntryFacts(code, [at, at + 10]) for at, code in enumerate("abc", 1)]
    ladder = stage("stepladder", 3, seeds=list("abc"))
    event = EventFacts(
        "teams", "Teams", 2, is_baker=is_baker, is_closed=True, entries=entries, stages=[ladder]
    )
    tournament = stored(facts(event))
    with pytest.raises(Refused, match="not due"):
        score(tournament, {("a", 2): total}, key="teams", stage=1)
    score(tournament, {("b", 1): MISSED, ("c", 1): total}, key="teams", stage=1, actor=ASKED)
    assert result_of(tournament).facts.events[0].stages[0].games == {"b": {1: MISSED}, "c": {1: total}}
