"""The pages and files that bowlers and spectators get."""

import csv
import io
import re

import pytest
from django.urls import reverse
from pypdf import PdfReader

from leagues.core.services.outdating import touch_tournament
from leagues.exchange.score_export import write_csv
from leagues.models import Game, Lane, Player
from leagues.rules.money.amounts import Currency
from leagues.standings.queries import careers
from leagues.tournaments.formats.results import results_rows, results_text
from leagues.tournaments.printout.results import pages_of, results_printout
from leagues.tournaments.rules.facts import EntryFacts, EventFacts, Fee, SquadFacts
from tests.copies import built_once
from tests.factories import UserFactory
from tests.leagues.exchange.importing import proposed
from tests.sample_tournament import sample_tournament
from tests.sheets import page_text
from tests.tournaments import facts, player_of, purse, result, score, singles, stage, stored

pytestmark = pytest.mark.django_db
USD = Currency("USD")


@pytest.fixture
@built_once
def tournament():
    return sample_tournament(UserFactory(), surname="Quill")


def get(client, name, tournament, *more, **query):
    return client.get(reverse(name, args=[tournament.slug, *more]), query)


def test_a_poll_gets_nothing_until_a_score_comes_in(client, tournament):
    seen = re.search(r"seen=(\w+)", get(client, "event_standings", tournament, "singles").text)[1]
    assert get(client, "event_standings", tournament, "singles", seen=seen).status_code == 204
    assert "2 of" in page_text(get(client, "tournament_tv", tournament, seen=seen, screen=2))
    score(tournament, {("s1", 2): 287})
    assert "287" in page_text(get(client, "event_standings", tournament, "singles", seen=seen))


def test_one_search_shows_every_entry(client, tournament):
    page = get(client, "tournament", tournament, q="entrant 2")
    found = page_text(page)
    assert "Squad A, 09:00, lane 1 G1 160 G2 … G3 … Scratch 160" in found
    assert re.search("Entrant 2 Average 180 Singles .* Open 3rd .* Baker Anchors .* All-events", found)
    assert (
        reverse("sheet_watch", args=[Lane.objects.get(event__key="singles", number=1).sheet.key]) in page.text
    )


def test_outsiders_cannot_get_or_try_a_juniors_surname(client, tournament):
    assert "No bowler or team" in get(client, "tournament", tournament, q="quill").text
    assert "Entrant Q." in get(client, "tournament_results_file", tournament, "csv").text
    pdf = PdfReader(io.BytesIO(get(client, "tournament_results_file", tournament, "pdf").content))
    text = " ".join(page.extract_text() for page in pdf.pages)
    assert ("Entrant Q." in text, "Quill" in text, "Provisional" in text, "Week" in text) == (
        True,
        False,
        True,
        False,
    )
    client.force_login(tournament.directors.get())
    assert "Entrant 4 Quill" in get(client, "tournament", tournament, q="quill").text
    assert "Entrant Q." in get(client, "tournament_tv", tournament, event="baker").text


def test_a_lone_event_is_the_home_page_and_opens_at_a_bowlers_row(client, monkeypatch):
    monkeypatch.setattr("leagues.tournaments.views.standings._ROWS_ON_A_PAGE", 2)
    tournament = stored(facts(singles(200, 190, 180)))
    assert "Bowler 3" not in get(client, "tournament", tournament, stage=7, division=7).text
    page = page_text(get(client, "tournament", tournament, bowler=player_of(tournament, "b3").pk))
    assert ("3 Bowler 3" in page, "Bowler 1" in page) == (True, False)


def test_before_the_day_it_has_the_fee_the_squads_and_who_is_entered(client):
    entries = [EntryFacts("s1", [1], squad="a", lane=3)]
    squads = [SquadFacts("a", "Early", limit=8)]
    event = singles(entries=entries, squads=squads, purse=purse(fee=Fee(1500, 900, 100)))
    page = page_text(get(client, "tournament", stored(facts(event))))
    assert re.search(
        r"Not begun .* \$25.00 a bowler.* Early Sat 10 Apr 1 of 8 .* Bowler 1 Early, lane 3", page
    )


def test_results_follow_the_final_places():
    ladder = stage("stepladder", 2, {"s1": [150], "s2": [160]})
    event = singles(
        [200, 200], [190, 190], [180, None], is_closed=True, purse=purse(3050, 1000), stages=[ladder]
    )
    found = result(event, averages={2: 210}, rules={"handicap_percent": 100, "handicap_basis": 215})
    assert [
        ",".join("" if cell is None else str(cell) for cell in row) for row in results_rows(found, USD)
    ] == [
        "event,division,place,name,bowlers,game_1,game_2,scratch,handicap,total,stage_1,stage_1_games,"
        "stage_1_total,prize,status,note",
        "Singles,,1,Bowler 2,Bowler 2,190,190,380,10,390,Stepladder,160,,30.50,decided,",
        "Singles,,2,Bowler 1,Bowler 1,200,200,400,0,400,Stepladder,150,,10.00,decided,",
        "Singles,,3,Bowler 3,Bowler 3,180,missed,180,0,180,,,,,decided,",
    ]
    text = " ".join(results_text(found, USD).split())
    assert "1 Bowler 2 190 190 380 10 390 Stepladder $30.50" in text
    assert "Provisional" not in text
    pages = pages_of(results_printout(found, USD), 2)
    assert [[len(section.tables[0].rows) for section in page.sections] for page in pages] == [[2], [1, 2]]


def test_a_name_is_only_text_in_a_spreadsheet_or_terminal(client):
    event = EventFacts("d", "Doubles", 2, 1, entries=[EntryFacts("d1", [1, 2], name="=SUM(1)\x1b[2J")])
    assert "\x1b" not in results_text(result(event), USD)
    assert "'=SUM(1)" in get(client, "tournament_results_file", stored(facts(event)), "csv").text


def test_tournament_games_are_apart_from_practice_and_no_tap(client):
    tournament = stored(facts(singles([200, 210]), singles(299, key="fun", scoring="no-tap-9")))
    player = player_of(tournament, "b1")
    page = page_text(client.get(reverse("player", args=[player.pk])))
    assert ("Tournament average 205" in page, "299" in page) == (True, False)
    assert "Tournament average 299" in page_text(
        client.get(reverse("player", args=[player.pk]), {"tournaments": "no-tap-9"})
    )
    assert not careers.practice_scorings(player)
    assert not careers.practice_spell(player, "standard").nights
    write_csv(Game.objects.all(), file := io.BytesIO())
    rows = csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig")))
    assert {(row["league"], row["season"]) for row in rows} == {
        ("Spring Open", "Singles"),
        ("Spring Open", "Fun"),
    }


@pytest.mark.parametrize(("is_public", "is_junior"), [(False, False), (True, True)])
def test_a_private_tournament_or_bowler_has_a_page_only_for_members(client, is_public, is_junior):
    tournament = stored(facts(singles(200)), director=UserFactory(), is_public=is_public)
    Player.objects.update(is_junior=is_junior)
    touch_tournament(tournament.pk)
    address = reverse("player", args=[player_of(tournament, "b1").pk])
    assert client.get(address).status_code == 404
    client.force_login(tournament.directors.get())
    assert "Spring Open" in client.get(address).text


def test_a_practice_import_never_replaces_a_tournament_game_but_the_admin_corrects_it(admin_client):
    stored(facts(singles(200)))
    plan = proposed("Date,Bowler,Score\n2027-04-10,Bowler 1,99", other_conflicts="replace").plan
    assert plan.undecided[0].choices == ("keep", "add")
    page = admin_client.get(reverse("admin:leagues_game_change", args=[Game.objects.get().pk])).text
    assert ("Spring Open" in page, 'name="score"' in page) == (True, True)
