"""An event's scores from a file."""

import pytest
from django.urls import reverse

from leagues.exchange.spreadsheets import ReadOptions
from leagues.models import Game, Upload
from leagues.tables.questions import Questions
from leagues.tournaments.planning import Entries
from leagues.tournaments.rules.facts import MISSED, EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.services.score_files import read_for_event
from tests.leagues.tournaments.directing import Desk
from tests.tournaments import result, score, singles

EMPTY = [None, None]
ACROSS = "Name,Game 1,Game 2\nBowler 1,150,160\nbowler 2,170,a\n"
SQUADS = [SquadFacts("a", "Squad A"), SquadFacts("b", "Squad B")]
RE_ENTERED = singles(
    EMPTY,
    squads=SQUADS,
    entries=[
        EntryFacts(code, [player], squad=code[0], id=at)
        for at, (code, player) in enumerate([("a1", 1), ("a2", 2), ("b1", 1)])
    ],
)


def matched(text, squad="", event=RE_ENTERED):
    whole, questions = result(event), Questions({})
    file = read_for_event(whole, whole.event(event.key), text.encode(), ReadOptions())
    assert [*file.faults, *file.questions] == []
    found = Entries(whole, whole.event(event.key)).match(file.games, squad, questions)
    return [(row.entry.code, game.number, game.score.total) for row, game in found], list(questions)


def pasted(desk, text, **more):
    return desk.open("event_score_file").submit(pasted=text, **more)


def answer(tab, value):
    return tab.submit("update", **{tab.response.context["form"].asked[0].field.name: value})


@pytest.mark.parametrize(
    "text",
    [
        "Squad,Name,Game 1,Game 2\nB,Bowler 1,150,151\nSquad A,Bowler 1,160,161\n",
        "Team;Shift;Name;Game 1;Game 2\nOwls;B;1, Bowler;150;151\nOwls;A;1, Bowler;160;161\n",
        "Name,Squad,Score\nBowler 1,B,150\nBowler 1,B,151\nBowler 1,A,160\nBowler 1,A,161\n",
    ],
)
def test_re_entries_are_told_apart_by_the_files_squads(text):
    late = [("b1", 1, 150), ("b1", 2, 151)]
    assert matched(text) == ([*late, ("a1", 1, 160), ("a1", 2, 161)], [])
    assert matched(text, "b") == (late, [])


def test_a_re_entry_or_a_stranger_is_asked_about():
    text = "Name,Game 1,Game 2\nBowler 1,150,\nZed,140,\n"
    games, questions = matched(text)
    assert (games, len(questions)) == ([], 2)
    assert "Bowler 1 (Squad B, entry b1)" in questions[0].choices.values()
    assert matched(text, "b")[0] == [("b1", 1, 150)]


def test_a_baker_team_goes_by_its_name():
    event = EventFacts("b", "Baker", 2, 2, is_baker=True, entries=[EntryFacts("t", [1, 2], name="Owls")])
    assert matched("Team,Game 1,Game 2\nOwls,150,160\n", event=event) == ([("t", 1, 150), ("t", 2, 160)], [])


def test_a_file_is_previewed_and_a_second_time_does_nothing(secretary):
    desk = Desk(secretary, singles(EMPTY, EMPTY))
    preview = pasted(desk, ACROSS)
    assert desk.games == [EMPTY, EMPTY]
    assert desk.client.get(reverse("import_preview", args=[Upload.objects.get().key])).status_code == 302
    preview.submit("import")
    assert desk.games == [[150, 160], [170, MISSED]]
    assert "There was nothing new" in pasted(desk, ACROSS).submit("import").text


def test_a_stored_score_is_replaced_only_as_it_was_shown(secretary):
    desk = Desk(secretary, singles([149, None], EMPTY))
    asked = pasted(desk, ACROSS)
    assert "Bowler 1, game 1: 149 is stored, but row 2 has 150" in asked.text
    ready = answer(asked, "replace")
    score(desk.tournament, {("s1", 1): 148})
    again = ready.submit("import")
    assert (again.refusal, desk.games) == ("stale", [[148, None], EMPTY])
    answer(again, "keep").submit("import")
    assert desk.games == [[148, 160], [170, MISSED]]


def test_balls_can_go_to_a_later_game_but_not_past_the_last(secretary):
    desk = Desk(secretary, singles(EMPTY, EMPTY))
    too_many = pasted(desk, ACROSS, first_game=2)
    assert "Row 2: Bowler 1, game 3: Singles has only 2 games" in too_many.text
    pasted(desk, "Bowler 2: X X X X X X X X X XXX", first_game=2).submit("import")
    assert (desk.games, Game.objects.get(total=300).rolls.count()) == ([EMPTY, [None, 300]], 12)
