import pytest

from leagues.tournaments.rules.checks import faults_of
from leagues.tournaments.rules.facts import Fee, SquadFacts
from leagues.tournaments.rules.presets import PRESETS
from leagues.tournaments.rules.results import tournament_result
from leagues.tournaments.views.next_steps import next_step
from tests.tournaments import DAY, purse, result, singles, stage

LADDER = {"s1": [], "s2": [150], "s3": [160]}


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_is_whole_and_waits_for_entries(preset):
    facts = preset.facts("Spring Open", DAY, 5, 8)
    assert list(faults_of(facts)) == []
    assert {(each.first_lane, each.last_lane) for event in facts.events for each in event.squads} == {(5, 8)}
    assert next_step(tournament_result(facts)).title == "Take entries"


@pytest.mark.parametrize(
    ("events", "title", "arguments"),
    [
        ([], "Add an event", ()),
        ([singles(None, squads=[SquadFacts("a", "A")])], "Assign lanes", ("singles",)),
        ([singles(key="empty"), singles(150, None)], "Enter scores", ("singles",)),
        ([singles(150, 160)], "Close qualifying", ("singles",)),
        (
            [singles(3, 2, 1, is_closed=True, stages=[stage("stepladder", 3)])],
            "Confirm who goes on",
            ("singles", 1),
        ),
        (
            [singles(3, 2, 1, is_closed=True, stages=[stage("stepladder", 3, LADDER)])],
            "Enter scores",
            ("singles", 1),
        ),
        ([singles(150, is_closed=True, purse=purse(fee=Fee(500)))], "Set the prize list", ()),
        ([singles(150, is_closed=True, purse=purse(500, fee=Fee(500)))], "Pay out", ()),
    ],
)
def test_the_next_step(events, title, arguments):
    step = next_step(result(*events))
    assert (step.title, step.arguments) == (title, arguments)


def test_with_several_funds_it_leads_to_all_their_lists_not_to_the_first():
    listed = singles(150, is_closed=True, purse=purse(500, fee=Fee(500)))
    unlisted = singles(150, key="late", is_closed=True, purse=purse(fee=Fee(500)))
    assert next_step(result(listed, unlisted)).route == "tournament_money"
