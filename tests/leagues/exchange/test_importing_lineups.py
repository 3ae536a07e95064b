"""Positions, vacancies and lettered scores, into a season and back out."""

import io
from dataclasses import replace

import pytest

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.outdating import touch_season
from leagues.exchange.score_export import WRITERS
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season, stored_season
from leagues.exchange.services.import_undo import undo_import
from leagues.exchange.services.season_files import import_season
from leagues.exchange.standings_export import standings_json
from leagues.models import Game, Match, Player
from leagues.standings.queries.careers import practice_spell
from tests.factories import RegistrationFactory, doubles_season
from tests.leagues.exchange.importing import everything, imported, proposed
from tests.seasons import generated_season

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return doubles_season(rules={"games_per_night": 1})


def night(headings, *rows):
    return f"Week,{headings}\n" + "".join(f"1,{row}\n" for row in rows)


def lineup(season, team="Pin Pals"):
    games = season.games.filter(side__team__name=team).order_by("position")
    return list(games.values_list("player__name", "status", "total"))


@pytest.mark.parametrize("is_prepared", [False, True])
@pytest.mark.parametrize(
    ("rows", "ann"),
    [(["1,Ben,200", "2,Ann,120"], ("Ann", "bowled", 120)), (["1,Ben,200"], ("Ann", "bowled", None))],
)
def test_a_position_column_sets_the_lineup_and_can_be_undone(season, rows, ann, is_prepared):
    if is_prepared:
        ensure_lineups(Match.objects.get())
    before, text = everything(), night("Position,Bowler,Score", *rows)
    batch = imported(text, season)
    assert lineup(season) == [("Ben", "bowled", 200), ann]
    assert imported(text, season) is None
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert everything() == before


def test_no_one_is_put_in_two_positions(season):
    imported(night("Bowler,Score", "Ben,200"), season)
    [fault] = proposed(night("Pos,Bowler,Score", "1,Ben,200"), season).plan.faults
    assert "Ben already has a score in game 1" in fault.message
    [fault] = proposed(night("Pos,Bowler,Score", "1,Cat,200", "1,Dev,100"), season).plan.faults
    assert "both in position 1" in fault.message


def test_a_position_that_is_a_rank_sets_nothing(season):
    plan = proposed(night("Pos,Bowler,Score", "1,Ben,200", "2,Cat,190", "3,Ann,120"), season).plan
    assert plan.is_ready
    assert plan.notes == ["The positions are not used: row 4 has 3, in teams of 2."]


@pytest.mark.parametrize(
    "text",
    [
        night("Team,Bowler,Score", "Pin Pals,Ann,150", "Pin Pals,VACANT,120"),
        night("Bowler,Score", "Ann,150", "Vacant 1,v120", "Cat,160", "Dev,170"),
    ],
)
def test_a_row_named_vacant_is_a_vacancy(season, text):
    imported(text, season)
    assert lineup(season) == [("Ann", "bowled", 150), (None, "vacant", None)]
    assert Player.objects.count() == 4
    assert imported(text, season) is None


def test_a_substitute_takes_the_place_of_a_listed_absentee(season):
    text = night("Team,Bowler,Score,Absent", "Pin Pals,Ann,140,Y", "Pin Pals,Ben,170,", "Pin Pals,Eve,99,")
    imported(text, season)
    assert lineup(season) == [("Eve", "bowled", 99), ("Ben", "bowled", 170)]
    assert "row 2" in proposed(text, season).plan.notes[0]


LETTERED = night(
    "Team,Bowler,Score",
    *["Pin Pals,Ann,i145", "Pin Pals,Ben,x180", "Pin Pals,Eve,100", "Pin Pals,Fay,p190"],
    *["Alley Cats,Cat,160", "Alley Cats,Vacant,d120"],
)


def test_what_each_letter_counts_for(season):
    before = everything()
    batch = imported(LETTERED, season)
    result = season_result(season)
    pals, cats = next(iter(result.matches.values())).sides
    assert (pals.scratch_pins, pals.games[0].handicap) == (145 + 100, 63 + 108)
    assert (cats.scratch_pins, cats.games[0].handicap) == (160 + 120, 54)
    assert {each.bowler.name: each.pins for each in result.bowlers() if each.games} == {
        "Ben": 180,
        "Eve": 100,
        "Cat": 160,
    }
    assert imported(LETTERED, season) is None
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert everything() == before


def test_lettered_scores_survive_the_season_file(season):
    imported(LETTERED, season)
    text = export_season(season)
    copy = import_season(file=replace(read_season_file(text.encode()), slug="copy"), actor=COMMAND_LINE)
    assert [lineup(copy, team) for team in ("Pin Pals", "Alley Cats")] == [
        lineup(season),
        lineup(season, "Alley Cats"),
    ]


def test_in_practice_a_pacer_is_kept_but_in_no_average():
    text = "Date,Bowler,G1,G2,G3\n2026-10-13,Ann,x150,p200,i140"
    imported(text)
    spell = practice_spell(Player.objects.get(), "standard")
    assert (spell.figures.pinfall.pins, [each.totals for each in spell.uncounted]) == (150, [{1: 200}])
    assert imported(text) is None


def test_namesakes_go_to_their_own_teams(season):
    RegistrationFactory(season=season, team=season.teams.get(number=2), position=0, player__name="Ann")
    text = night("Team,Bowler,Score", "Pin Pals,Ann,150", "Alley Cats,Ann,190")
    imported(text, season, said={"namesake:Ann": "two"})
    assert (lineup(season)[0][2], lineup(season, "Alley Cats")[0][2], Player.objects.count()) == (150, 190, 5)


def emptied(season):
    """A copy with the same people and schedule, and no lineups."""
    file = stored_season(season)
    weeks = [
        week._replace(
            closed=False,
            matches=[
                match._replace(
                    closed=False, sides=[side._replace(games=(), extras=()) for side in match.sides]
                )
                for match in week.matches
            ],
        )
        for week in file.facts.weeks
    ]
    return import_season(
        file=replace(file, slug="copy", facts=file.facts._replace(weeks=weeks)), actor=COMMAND_LINE
    )


def exported(season, kind):
    WRITERS[kind](season.games.all(), out := io.BytesIO(), lineups=True)
    return out.getvalue()


@pytest.mark.parametrize("kind", WRITERS)
def test_an_export_of_lineups_imports_to_the_same_standings(kind):
    season = generated_season(teams=6, size=3, weeks=5, pin_level=1, rules={"individual_game_points": 1})
    totals = season.games.filter(status="bowled", rolls=None, number=1).values_list("pk", flat=True)
    odd = [
        {"status": "vacant", "total": None, "player": None},
        {"status": "dummy", "total": None, "player": None},
        {"status": "injured"},
        {"status": "partial", "total": 80, "last_frame": 6},
    ]
    for pk, values in zip(totals[::7], odd, strict=False):
        Game.objects.filter(pk=pk).update(**values)
    touch_season(season.pk)
    assert season.games.filter(status="absent").exists()
    copy = emptied(season)
    imported(exported(season, kind), copy)
    assert standings_json(season_result(copy)) == standings_json(season_result(season))
    assert imported(exported(season, kind), season) is None


def test_a_position_never_erases_a_bowler_who_is_not_in_the_file(season):
    imported(night("Bowler,Score", "Ann,190"), season)
    [fault] = proposed(night("Pos,Bowler,Score", "1,Ben,100"), season, other_conflicts="replace").plan.faults
    assert "already holds Ann’s score" in fault.message
    swapped = night("Pos,Bowler,Score", "1,Ben,100", "2,Ann,190")
    assert [each.stored for each in proposed(swapped, season).plan.conflicts] == ["190 for Ann"]
    assert proposed(swapped, season, other_conflicts="keep").plan.faults
    imported(swapped, season, other_conflicts="replace")
    assert lineup(season) == [("Ben", "bowled", 100), ("Ann", "bowled", 190)]


def test_a_substitute_takes_the_place_of_the_regular_whom_the_file_names(season):
    imported(night("Team,Bowler,Score,Sub For", "Pin Pals,Eve,150,Ben", "Pin Pals,Fay,160,Ann"), season)
    assert lineup(season) == [("Fay", "bowled", 160), ("Eve", "bowled", 150)]


@pytest.mark.parametrize("is_prepared", [False, True])
@pytest.mark.parametrize("score", ["140", ""])
def test_a_row_named_blind_is_the_absence_of_whoever_is_left(season, is_prepared, score):
    if is_prepared:
        ensure_lineups(Match.objects.get())
    before, text = everything(), night("Bowler,Score", "Ben,150", f"BLIND,{score}", "Cat,160", "Dev,170")
    assert proposed(text, season).plan.lacking == []
    batch = imported(text, season)
    assert lineup(season) == [("Ann", "absent", None), ("Ben", "bowled", 150)]
    assert imported(text, season) is None
    undo_import(batch=batch, actor=COMMAND_LINE)
    assert everything() == before


def test_a_blind_who_could_be_either_bowler_leaves_the_match_lacking(season):
    text = night("Team,Bowler,Score", "1,Blind,140", "2,Cat,160", "2,Dev,170")
    [lack] = proposed(text, season).plan.lacking
    assert "this match will still lack scores for Ann (game 1), Ben (game 1)." in lack


@pytest.mark.parametrize(
    ("regular", "written"),
    [
        ("Dottie O’Hara", "Dotty O'Hara"),
        ("Rex Poole Jr.", "Rex Poole"),
        ("Mike", "Michael"),
        ("Bill", "William"),
        ("Gus Poole", "Augustus Poole"),
        ("Mike Kowalski", "Michael K."),
        ("Mike Kowalski", "Mick Kowalsky"),
        ("Bob Poole", "Rob"),
        ("Rex Poole", "Rex Poole-Hall"),
    ],
)
def test_a_name_like_a_missing_regulars_is_asked_about(season, regular, written):
    Player.objects.filter(name="Ann").update(name=regular)
    [naming] = proposed(night("Team,Bowler,Score", f"1,{written},150"), season).plan.questions
    assert [each.name for each in naming.candidates] == [regular]


def test_a_recap_sets_each_teams_lineup():
    season = doubles_season(rules={"games_per_night": 2})
    text = "Week 1\nTeam 1\nBen 150 160 310\nEve 170 141 311\n320 301 621\n"
    text += "Alley Cats\nCat 120 130 250\nDev 200 190 390\n320 320 640"
    assert proposed(text, season).plan.lacking == []
    imported(text, season)
    assert [name for name, *_ in lineup(season)] == ["Ben", "Ben", "Eve", "Eve"]
