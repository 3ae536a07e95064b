from uuid import uuid4

import pytest

from leagues.core.queries.fingerprints import fingerprint
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.services.import_undo import undo_import
from leagues.models import Game, ImportBatch, Player
from tests.factories import PlayerFactory, PracticeGameFactory, doubles_season
from tests.leagues.exchange.importing import commit, everything, imported, proposed, stored
from tests.leagues.exchange.spreadsheets.samples import NOTATION

pytestmark = pytest.mark.django_db

NIGHT = "Date,Bowler,G1,G2,G3\n2026-09-08,Ann,150,a140,150\n"
CHANGED = NIGHT.replace("a140,150", "a140,155")


def one_game(name, score=150):
    return f'Date,Bowler,Score\n2026-09-08,"{name}",{score}'


def undo(batch):
    undo_import(batch=batch, actor=COMMAND_LINE)


def test_a_sheet_adds_only_what_is_new():
    imported(NIGHT)
    assert imported(NIGHT) is None
    assert imported(NIGHT + "2026-09-15,ANN,160").added == 1
    assert stored() == [("Ann", 1, 150), ("Ann", 3, 150), ("Ann", 1, 160)]


def test_repeated_game_numbers_stay_apart_and_pair_off():
    rows = ["Date,Bowler,Game,Score", *(f"2026-09-08,Ann,1,{score}" for score in (150, 160, 150))]
    imported("\n".join(rows[:3]))
    assert imported("\n".join([rows[0], *rows[:0:-1]])).added == 1
    assert imported("\n".join(rows)) is None


@pytest.mark.parametrize(("choice", "totals"), [("keep", [150]), ("replace", [155]), ("add", [150, 155])])
def test_a_changed_score_is_a_conflict(choice, totals):
    imported(NIGHT)
    proposal = proposed(CHANGED)
    [conflict] = proposal.plan.undecided
    assert (conflict.stored, conflict.incoming) == ("150", "155")
    with pytest.raises(Refused):
        commit(proposal)
    imported(CHANGED, conflicts={conflict.key: choice})
    assert [total for *_, total in stored(number=3)] == totals


def test_balls_are_added_to_a_total_that_they_make():
    imported(one_game("Ann", 190))
    assert imported(f"Date,Bowler,Frames\n2026-09-08,Ann,{NOTATION}").changed == 1
    assert Game.objects.get().rolls.count() == 17
    assert imported(one_game("Ann", 190)) is None


def test_a_league_game_is_neither_doubled_nor_replaced_from_practice():
    imported(one_game("Ann"), doubles_season())
    assert imported(one_game("Ann")) is None
    assert proposed(one_game("Ann", 99), other_conflicts="replace").plan.undecided[0].choices == (
        "keep",
        "add",
    )


@pytest.mark.parametrize(
    "name",
    ["Jon Smith", "Smith, John", "J. Smith", "John", "John S", "Jöhn Smith", "John Smtih", "Johnny Smith"],
)
def test_a_near_name_is_a_question(name):
    john = PlayerFactory(name="John Smith")
    [question] = proposed(one_game(name)).plan.questions
    assert [player.id for player in question.candidates] == [john.pk]
    imported(one_game(name), names={question.person.key: john.pk})
    assert stored() == [("John Smith", 1, 150)]


def test_names_that_raise_no_question():
    PlayerFactory(name="John Smith")
    PlayerFactory(name="Mary Smith", is_guest=True)
    imported(one_game(" JOHN  smith") + "\n2026-09-08,Jon Smith,99\n2026-09-08,Mary Smith,98")
    assert Player.objects.count() == 4


def test_namesakes_are_a_question_unless_an_id_says_which():
    _, second = PlayerFactory.create_batch(2, name="Ann")
    assert len(proposed(one_game("ann")).plan.questions[0].candidates) == 2
    old = PlayerFactory(merged_into=second)
    with_id = "Date,Bowler,Score,bowler_id\n2026-09-08,Ann,150,{}".format
    assert proposed(with_id(uuid4())).plan.questions
    imported(with_id(old.uid))
    assert Game.objects.get().player == second


def test_the_same_file_committed_twice_at_once_is_stored_once():
    first, second = proposed(NIGHT), proposed(NIGHT)
    commit(first)
    assert commit(second) is None
    assert Player.objects.count() == 1


def test_undo_restores_exactly_what_was_there():
    PracticeGameFactory(player__name="Ann", total=99)
    before = everything()
    text = f"Date,Bowler,Frames\n2026-09-08,Ann,{NOTATION}\n2026-09-08,Newcomer,{NOTATION}"
    batch = imported(text, other_conflicts="replace")
    assert stored() == [("Ann", 1, 190), ("Newcomer", 1, 190)]
    undo(batch)
    assert everything() == before
    with pytest.raises(Refused, match="already"):
        undo(batch)


def test_undo_waits_for_later_changes_to_be_taken_back():
    first = imported(NIGHT)
    second = imported(CHANGED, other_conflicts="replace")
    third = imported(CHANGED.replace("155", "156"), other_conflicts="replace")
    for batch in (first, second):
        with pytest.raises(Refused, match="changed since"):
            undo(batch)
    for batch in (third, second, first):
        undo(batch)
    assert everything() == [[], [], [], []]
    assert not ImportBatch.objects.filter(undone_at=None)


def test_undo_notices_a_change_to_the_balls_alone():
    text = "Date,Bowler,Frames\n2026-09-08,Ann,72" + " 9-" * 9
    first = imported(text)
    second = imported(text.replace("72", "27"), other_conflicts="replace")
    assert Game.objects.get().total == 90
    with pytest.raises(Refused, match="changed since"):
        undo(first)
    undo(second)
    undo(first)
    assert not Game.objects.exists()


def test_the_fingerprint_that_earlier_releases_stored_still_matches():
    batch = ImportBatch.objects.create(file_name="scores.csv")
    game = PracticeGameFactory(pk=7, batch=batch, total=None)
    game.rolls.create(frame=1, ball=1, pins=8, leave=0b1001000000)
    assert fingerprint(batch) == "9f3032ca6d8e4b45300784e53c17f649d387b6fda898bb4dbce68d63991f023d"


def test_undo_keeps_a_new_bowler_who_has_other_games_by_now():
    batch = imported(NIGHT)
    imported("Date,Bowler,Score\n2026-09-15,Ann,99")
    undo(batch)
    assert stored() == [("Ann", 1, 99)]


def test_too_many_rewrites_are_refused():
    imported(one_game("Ann") + "\n2026-09-08,Ann,150" * 5000)
    plan = proposed(one_game("Ann", 99) + "\n2026-09-08,Ann,99" * 5000, other_conflicts="replace").plan
    assert "rewrite 5,001 stored games" in plan.faults[0].message
