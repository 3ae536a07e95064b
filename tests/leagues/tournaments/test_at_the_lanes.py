import secrets
from dataclasses import replace

import pytest
from django.urls import reverse

from leagues.core.queries.sheets import competition_of_sheet
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.links import scoring_link
from leagues.core.services.previews import Unconfirmed
from leagues.errors import Refused
from leagues.lanes.queries.sheet_lists import board_sheets
from leagues.models import Allowance, Event, EventEntry, Game, Lane, Player, Side, Stage, Tournament
from leagues.tournaments.queries.results import result_of
from leagues.tournaments.rules.facts import MISSED, EntryFacts, EventFacts, SquadFacts
from leagues.tournaments.services.scores import Box
from leagues.tournaments.services.stage_sheets import open_stage_sheet
from tests.sheets import SheetClient, message, page_text
from tests.tournaments import facts, in_squad, player_of, score, singles, stage, stored

pytestmark = pytest.mark.django_db
HANDICAP = {"averages": {1: 170}, "rules": {"handicap_percent": 90, "handicap_basis": 220}}
SQUAD = SquadFacts("a", "Early", last_lane=4, move=1)


def on_lane_3(event, **columns):
    tournament = stored(facts(in_squad(event, SQUAD, *[3] * len(event.entries)), **HANDICAP), **columns)
    return tournament, SheetClient.by_link(scoring_link(Side.objects.get()))


def games_of(tournament, code="s1"):
    return list(result_of(tournament).event("singles").entries[code].facts.games[0])


def type_total(lane, text, *, bowler=1, game=1, was="", **more):
    key = {"key": "score", "score": text} if text.isdigit() else {"key": text}
    box = f"{lane.state.id}-{bowler}-{game}|{was}|Bowler {bowler}"
    data = {"id": secrets.token_hex(8), "box": box, **key, **more}
    return lane.client.post(lane.url("lane_totals_enter"), data, headers={"HX-Request": "true"})


def test_a_finished_game_a_correction_and_undo_each_reach_the_results():
    tournament, lane = on_lane_3(singles([None, None]))
    assert games_of(tournament) == [None, None]
    lane.bowl("x" * 12)
    assert games_of(tournament) == [300, None]
    for words in ("Lane 3 Spring Open · Singles · Early", "Game 2 is on lane 1", "hcp 45 · series 345"):
        assert words in lane.text()
    lane.correct(1, "X", "9/")
    assert games_of(tournament) == [290, None]
    lane.bowl(["undo", "undo"])
    assert games_of(tournament) == [None, None]


def test_a_lane_has_only_its_own_games_and_bowlers():
    tournament, lane = on_lane_3(singles([150]))
    assert lane.send("next").status_code == 422
    assert lane.client.post(lane.url("sheet_bowlers"), {"action": "add", "name": "Zed"}).status_code == 404
    assert Game.objects.count() == 1
    assert competition_of_sheet(key=lane.key) == tournament.pk
    assert [each.holder.partition(":")[0] for each in Allowance.objects.all()] == ["link"]


def test_a_baker_team_has_the_handicap_that_the_results_give_it():
    tournament, lane = on_lane_3(
        EventFacts("b", "Baker", 2, is_baker=True, entries=[EntryFacts("t", [1, 2])])
    )
    assert result_of(tournament).event("b").entries["t"].handicap == 22
    assert "hcp 22" in lane.text()


def test_directors_own_it_and_only_the_tournaments_readers_watch(client, secretary):
    _, lane = on_lane_3(singles([None]), director=secretary, is_public=False)
    lane.bowl("7")
    assert "Standings" not in lane.text()
    assert "Singles, from lane 3" in page_text(lane.client.get("/"))
    assert [client.get(lane.url(name)).status_code for name in ("sheet", "sheet_live")] == [404, 404]
    assert not board_sheets()
    client.force_login(secretary)
    client.post(lane.url("sheet_share"), {"revoke": scoring_link(Side.objects.get()).pk})
    assert lane.send("1").status_code == 404
    SheetClient(lane.key, client).bowl("1")


def test_outsiders_watch_a_public_one_with_a_juniors_name_short(client):
    tournament, lane = on_lane_3(singles([None]))
    Player.objects.filter(pk=player_of(tournament, "b1").pk).update(name="Ana Quill", is_junior=True)
    lane.bowl("7")
    for address in (lane.url(), lane.url("sheet_live"), reverse("board")):
        text = page_text(client.get(address))
        assert "Ana Q" in text
        assert "Quill" not in text
    assert SheetClient(lane.key, client).send("1").status_code == 403
    assert client.get(lane.url("lane_totals")).status_code == 403


@pytest.mark.parametrize(("model", "column"), [(Event, "is_closed"), (Tournament, "is_archived")])
def test_a_sheet_closes_with_its_event_or_tournament(model, column):
    _, lane = on_lane_3(singles([None]))
    lane.bowl("7")
    model.objects.update(**{column: True})
    for refused in (lane.send("1"), type_total(lane, "150")):
        assert column.removeprefix("is_") in message(refused)
    assert not board_sheets()


def test_a_withdrawn_entry_keeps_its_balls_and_takes_no_more():
    _, lane = on_lane_3(singles([None], [None]))
    lane.bowl("7")
    EventEntry.objects.filter(code="s1").update(is_withdrawn=True)
    for refused in (lane.send("undo"), type_total(lane, "150")):
        assert "Bowler 1 has withdrawn" in message(refused)
    assert lane.bowl("xx").notations() == {"Bowler 1": "7", "Bowler 2": "X X"}


def test_totals_are_stored_once_and_replace_nothing_unasked():
    tournament, lane = on_lane_3(singles([None, None]))
    token = secrets.token_hex(8)
    assert [type_total(lane, "150", id=token).status_code for _ in range(2)] == [200, 200]
    type_total(lane, "a", game=2)
    asked = type_total(lane, "160")
    assert (asked.status_code, message(asked)) == (
        409,
        "Bowler 1, game 1 already has 150. Replace it with 160?",
    )
    assert type_total(lane, "v").status_code == 400
    assert games_of(tournament) == [150, MISSED]


def at_its_stages(*stages, **columns):
    return stored(facts(singles(200, 190, 180, is_closed=True, stages=stages)), **columns)


def sheet_of(tournament, *entries, first=1):
    sheet = open_stage_sheet(tournament, "singles", 1, [Box(each, first) for each in entries], COMMAND_LINE)
    return SheetClient.by_link(scoring_link(sheet.sides.get()))


def numbers_on(lane):
    return sorted({line.number for line in lane.state.all_lines})


def test_a_best_of_has_a_next_game_only_while_it_needs_one():
    ladder = stage("stepladder", 3, {"s1": [], "s2": [200, 200], "s3": [100, 100]}, best_of=3)
    tournament = at_its_stages(ladder)
    lane = sheet_of(tournament, "s1", "s2", first=4)
    assert "Stepladder Spring Open · Singles · Best of 3 · Game 1" in lane.text()
    assert message(lane.send("undo")) == "There is nothing to undo."
    type_total(lane, "150", bowler=1)
    lane.bowl("x" * 11)
    assert numbers_on(lane) == [1]
    assert numbers_on(lane.bowl("x")) == [1, 2]
    assert numbers_on(lane.bowl(["undo"])) == [1]
    lane.bowl(["x", "next", "7"])
    score(tournament, {("s1", 4): 300}, stage=1, actor=COMMAND_LINE.because("Misread"))
    assert lane.send("1").status_code == 422
    score(tournament, {("s1", 4): 150}, stage=1, actor=COMMAND_LINE.because("Right after all"))
    assert lane.notations() == {"Bowler 1": "7", "Bowler 2": ""}


def test_each_game_of_a_baker_match_has_its_order():
    teams = [EntryFacts("t1", [1, 2], [[200]]), EntryFacts("t2", [3, 4], [[190]])]
    final = stage("knockout", 2, {"t1": [], "t2": []}, best_of=3)
    baker = EventFacts("singles", "Baker", 2, 1, is_baker=True, is_closed=True, entries=teams, stages=[final])
    tournament = stored(facts(baker))
    lane = sheet_of(tournament, "t1", "t2")
    score(tournament, {("t1", 1): 150, ("t2", 1): 160}, stage=1)
    assert numbers_on(lane) == [1, 2]
    assert not Game.objects.filter(turns=None).exists()
    assert "No more games" not in lane.text()
    assert "No more games are due here" in lane.bowl(["next", *"0" * 19, "1", *"0" * 19, "2"]).text()


def test_regrouping_a_block_asks_first():
    tournament = at_its_stages(stage("block", 3, {"s1": [], "s2": [], "s3": []}))
    sheet_of(tournament, "s1", "s2").bowl("x7")
    unasked = replace(COMMAND_LINE, agrees_to_all=False)
    with pytest.raises(Unconfirmed):
        open_stage_sheet(tournament, "singles", 1, [Box("s2", 1), Box("s3", 1)], unasked)
    assert sheet_of(tournament, "s2", "s3").notations() == {"Bowler 2": "7", "Bowler 3": ""}


def test_a_sheet_is_emptied_when_a_correction_changes_who_meets():
    tournament = at_its_stages(stage("stepladder", 3, {"s1": [], "s2": [200], "s3": [100]}))
    lane = sheet_of(tournament, "s1", "s2", first=2)
    score(tournament, {("s3", 1): 250}, stage=1, actor=COMMAND_LINE.because("Misread"))
    assert "no longer due" in message(lane.send("7"))
    with pytest.raises(Refused, match="not due"):
        sheet_of(tournament, "s1", "s2", first=2)


def test_a_stages_first_ball_begins_it_and_the_next_stage_closes_it():
    tournament = at_its_stages(stage("block", 3, {"s1": [], "s2": [], "s3": []}), stage("stepladder", 2))
    lane = sheet_of(tournament, "s1", "s3")
    assert not result_of(tournament).event("singles").divisions[0].stages[0].has_begun
    lane.bowl("7")
    assert result_of(tournament).event("singles").divisions[0].stages[0].has_begun
    Stage.objects.filter(kind="stepladder").update(seeds=["s1", "s2"])
    assert "The next stage has begun" in message(lane.send("1"))


def test_the_stages_button_leads_to_one_sheet_or_says_why_not(client, secretary):
    tournament = at_its_stages(stage("stepladder", 3, {"s1": [], "s2": [], "s3": []}), director=secretary)
    client.force_login(secretary)
    address = reverse("stage_sheet", args=[tournament.slug, "singles", 1])
    led_to = {client.post(address, {"entry": ["s2", "s3"], "round": 1}).url for _ in range(2)}
    assert led_to == {reverse("sheet", args=[Lane.objects.get().sheet.key])}
    for wrong in ({"entry": ["s1", "s2"], "round": 2}, {"round": 1}):
        assert client.post(address, wrong).url == address.removesuffix("sheet/")
