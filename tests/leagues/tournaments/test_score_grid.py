"""The director's grid for qualifying, and closing it."""

import pytest

from leagues.models import Game
from leagues.rules.match.record import GameRecord
from leagues.tournaments.rules.facts import MISSED, EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.rules.grids import read_score, read_team_total
from scoring import InvalidGame
from tests.leagues.tournaments.directing import Desk, boxes, save
from tests.tournaments import score, singles, stage

EMPTY = [None, None]


def bowl_a_ball():
    Game.objects.get(entry__code="s1", number=1).rolls.create(frame=1, ball=1, pins=7)


@pytest.mark.parametrize("text", ["v", "d", "i145", "p96 1-6", "p X X X X X X 1-6", "301", "18o", "-5", "²"])
def test_a_box_takes_only_a_whole_or_missed_game(text):
    with pytest.raises(InvalidGame):
        read_score(text, GameRecord(1), "standard")


def test_a_teams_total_is_limited_by_its_size():
    assert read_team_total(2, " 600", GameRecord(1), "standard").total == 600
    with pytest.raises(InvalidGame, match="from 0 to 600"):
        read_team_total(2, "601", GameRecord(1), "standard")


def test_totals_balls_and_missed_games_are_saved_all_or_nothing(secretary):
    desk = Desk(secretary, singles(EMPTY, [150, None]), averages={1: 180})
    typed = [(1, 1, "81"), (1, 2, "X" * 12), (2, 1, "")]
    refused = save(desk.open(), *typed, (2, 2, "1877"))
    assert "Bowler 2, game 2: 1877 is not a score" in refused.text
    assert desk.games == [EMPTY, [150, None]]
    saved = save(refused, (2, 2, "a"))
    assert desk.games == [[81, 300], [None, MISSED]]
    assert Game.objects.get(total=300).rolls.count() == 12
    assert "81 is 99 under the average of 180. Is that right?" in saved.text


def test_an_old_page_replaces_only_what_its_editor_agrees_to(secretary):
    desk = Desk(secretary, singles(EMPTY, EMPTY))
    old = desk.open()
    bowl_a_ball()
    score(desk.tournament, {("s2", 1): 170})
    asked = save(old, (1, 1, "160"))
    assert (asked.refusal, desk.games) == ("stale", [EMPTY, [170, None]])
    tick = boxes(asked)["Bowler 1, game 1"].replace("box", "replace")
    mark = asked.response.context["table"][0][2][0][1][0].box.mark
    asked.submit("save", **{tick: mark})
    assert desk.games == [[160, None], [170, None]]


def test_checking_shows_the_total_and_stores_nothing(secretary):
    desk = Desk(secretary, singles([150, None]))
    tab = desk.open()
    sending = tab.fill("save", **{boxes(tab)["Bowler 1, game 2"]: "177"})
    reply = sending._replace(data=sending.data | {"action": "", "typing": ""}).send()
    assert ("327" in reply.text, desk.games) == (True, [[150, None]])


def test_a_squad_is_in_lane_order_and_paged_and_a_search_covers_all_squads(secretary):
    event = singles(*[[None] * 60] * 6, squads=[SquadFacts("a", "Early"), SquadFacts("b", "Late")])
    entries = [it._replace(squad="ab"[at == 5], lane=6 - at) for at, it in enumerate(event.entries)]
    desk = Desk(secretary, event._replace(entries=entries))

    def listed(query):
        return [label[7] for label in boxes(desk.open(query=query)) if label.endswith("game 1")]

    assert [listed(query) for query in ("", "?page=2", "?q=bowler+6")] == [list("5432"), ["1"], ["6"]]


def test_a_baker_team_has_one_row(secretary):
    desk = Desk(
        secretary,
        EventFacts("b", "Baker", 2, 1, is_baker=True, entries=[EntryFacts("t", [1, 2], name="Owls")]),
    )
    assert list(boxes(save(desk.open(), ("Owls", 1, "X" * 12)))) == ["Owls, game 1"]
    assert desk.games == [[300]]
    assert Game.objects.get().turns.exists()


def test_closing_refuses_a_half_bowled_game_and_names_those_that_are_missing(secretary):
    desk = Desk(secretary, singles([None, 150], EMPTY))
    bowl_a_ball()
    assert "half bowled: Bowler 1, game 1." in desk.open().submit("close").text
    score(desk.tournament, {("s1", 1): 160})
    asked = desk.open().submit("close")
    assert "2 games with no score will count 0, with no handicap: Bowler 2, games 1" in asked.text
    assert not desk.event.facts.is_closed
    closed = asked.submit()
    assert desk.event.is_decided
    assert save(closed, (2, 1, "200")).is_preview
    closed.submit("reopen")
    assert not desk.event.facts.is_closed


def test_qualifying_stays_closed_once_a_stage_is_drawn(secretary):
    desk = Desk(secretary, singles(2, 1, is_closed=True, stages=[stage("block", 1, seeds=["s1"])]))
    assert (desk.open().submit("reopen").refusal, desk.event.facts.is_closed) == ("in-use", True)
