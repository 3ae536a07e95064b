from datetime import time

import pypdfium2
import pytest
from django.urls import reverse

from leagues.models import EventEntry, Link
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import MISSED, EntryFacts, EventFacts, SquadFacts
from tests.site.tabs import Tab
from tests.tournaments import facts, singles, stored

SQUADS = [SquadFacts("a", "Early", time=time(9), last_lane=4, move=1), SquadFacts("b", "Late", time=time(13))]


def on_lanes(event, *lanes, squad="a"):
    entries = [each._replace(squad=squad, lane=lane) for each, lane in zip(event.entries, lanes, strict=True)]
    return event._replace(squads=SQUADS, entries=entries)


def unbowled(*lanes, **more):
    return on_lanes(singles(*[[None] * 2] * len(lanes)), *lanes, **more)


@pytest.fixture
def start(client, secretary):
    client.force_login(secretary)
    return lambda *events, **more: stored(facts(*events, **more), director=secretary)


def address(tournament, name="event_lanes", *more, key="singles"):
    return reverse(name, args=[tournament.slug, key, *more])


def lanes_of(tournament, key="singles"):
    return [entry.lane for entry in result_of(tournament).event(key).facts.entries]


def field(name, code):
    return f"{name}-{EventEntry.objects.get(code=code).pk}"


def test_those_with_no_lane_are_counted_until_they_are_placed(client, start):
    tournament = start(unbowled(2, None, None))
    tab = Tab(client, address(tournament))
    assert "2 entries have no lane yet" in tab.text
    assert "no lane yet" not in tab.submit("rest").text
    assert lanes_of(tournament) == [2, 1, 3]


def test_moving_scores_or_cards_asks_first_and_the_scores_go_along(client, start):
    tournament = start(on_lanes(singles([150, None], [None, None]), 4, 4))
    client.get(address(tournament, "event_lane_cards"))
    asked = Tab(client, address(tournament)).submit("at-random")
    assert "moves 1 entry with scores" in asked.text
    assert "need printing again" in asked.text
    assert lanes_of(tournament) == [4, 4]
    asked.submit()
    assert sorted(lanes_of(tournament)) == [1, 2]
    assert result_of(tournament).event("singles").entries["s1"].scratch == 150


def test_by_hand_stores_only_what_was_changed_and_never_over_another_change(client, start):
    tournament = start(unbowled(1, 2))
    first, second, third = (Tab(client, address(tournament)) for _ in range(3))
    first.submit("by-hand", **{field("lane", "s1"): "3"})
    second.submit("by-hand", **{field("squad", "s2"): "b", field("lane", "s2"): "9"})
    assert "has changed since" in third.submit("by-hand", **{field("lane", "s1"): "4"}).text
    assert lanes_of(tournament) == [3, 9]


@pytest.mark.parametrize(
    ("typed", "told"),
    [("9", "Bowler 1 is on lane 9, but Early has lanes 1 to 4"), ("x", "Bowler 1: a lane is")],
)
def test_a_wrong_lane_is_refused_with_its_place(client, start, typed, told):
    tournament = start(unbowled(1))
    assert told in Tab(client, address(tournament)).submit("by-hand", **{field("lane", "s1"): typed}).text
    assert lanes_of(tournament) == [1]


def test_a_pair_takes_its_singles_along_but_cannot_be_parted(client, start):
    doubles = on_lanes(EventFacts("doubles", "Doubles", 2, entries=[EntryFacts("d1", [1, 2])]), 1)
    tournament = start(unbowled(1, 1), doubles)
    Tab(client, address(tournament, key="doubles")).submit("by-hand", **{field("lane", "d1"): "3"})
    parted = Tab(client, address(tournament)).submit("by-hand", **{field("lane", "s1"): "2"})
    assert "two places at once: Singles, Early, lane 2, and Doubles, Early, lane 3" in parted.text
    assert lanes_of(tournament) == [3, 3]


def test_those_with_no_squad_can_be_put_in_one(client, start):
    tournament = start(unbowled(None, None, squad=""))
    Tab(client, address(tournament)).submit("fill", into="b").submit("in-order")
    assert [(each.squad.key, each.lane) for each in EventEntry.objects.all()] == [("b", 1), ("b", 2)]


def test_a_card_has_its_bowlers_its_moves_and_its_link_on_the_page_and_in_the_pdf(client, start):
    tournament = start(unbowled(3), averages={1: 170}, rules={"handicap_percent": 90, "handicap_basis": 220})
    page = Tab(client, address(tournament, "event_lane_cards")).text
    pdf = pypdfium2.PdfDocument(client.get(address(tournament, "event_lanes_pdf", "cards")).content)
    for text in (page, pdf[0].get_textpage().get_text_range()):
        for words in ("Lane 3", "lanes 3 and 1", "Bowler 1 170 45", Link.objects.get().secret):
            assert words in text


def test_a_recap_is_blank_or_has_the_scores(client, start):
    team = EntryFacts("d1", [1, 2], [[150, 160], [140, MISSED]], name="Anchors")
    doubles = on_lanes(EventFacts("doubles", "Doubles", 2, 2, entries=[team]), 1)
    tournament = start(doubles, averages={2: 170}, rules={"handicap_percent": 90, "handicap_basis": 220})
    recaps = address(tournament, "event_recaps", key="doubles")
    assert "Bowler 1 0 Bowler 2 170 45 Team 45" in Tab(client, recaps).text
    assert "Bowler 2 170 45 140 – 140 185 Team 45 290 160 450 495" in Tab(client, f"{recaps}?filled=1").text
