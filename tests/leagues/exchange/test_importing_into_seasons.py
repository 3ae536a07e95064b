import io
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.lineups import ensure_lineups
from leagues.errors import Refused
from leagues.exchange.score_export import write_csv
from leagues.exchange.services.import_undo import undo_import
from leagues.models import Change, Game, Match, Season
from leagues.rules.match.record import GameRecord
from scoring import Roll
from tests.factories import PlayerFactory, doubles_season
from tests.leagues.exchange.importing import commit, everything, imported, proposed, stored
from tests.seasons import generated_season
from tests.writes import store_records

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def sheet(*rows, day="2026-09-08"):
    return "Date,Bowler,G1,G2,G3,Team\n" + "".join(f"{day},{row}\n" for row in rows)


OTHERS = ("Ben,170,171,172", "Cat,160,161,162", "Dev,180,181,182")
NIGHT = sheet("Ann,150,a140,152", *OTHERS)


@pytest.fixture(params=["no lineups", "lineups"])
def season(request):
    season = doubles_season(weeks=2)
    if request.param == "lineups":
        ensure_lineups(Match.objects.get(week__number=1))
    return season


def bowl_a_ball(name):
    game = Game.objects.get(player__name=name, number=1, date="2026-09-08")
    store_records({game: GameRecord(game.player_id, rolls=(Roll(7),))})


def test_a_night_reaches_the_standings(season):
    assert imported(NIGHT, season).added == 12
    assert stored(player__name="Ann") == [("Ann", 1, 150), ("Ann", 2, None), ("Ann", 3, 152)]
    assert Game.objects.get(player__name="Ann", number=2).status == "absent"
    assert sum(line.won for line in season_result(season).standings()) == 4
    assert imported(NIGHT, season) is None


def test_a_substitute_takes_the_one_open_place(season):
    text = sheet("Ann,150,,", "Sue,,99,98", *OTHERS)
    imported(text, season)
    assert (
        list(Game.objects.filter(player__name="Sue").values_list("position", "is_substitute"))
        == [(1, True)] * 2
    )
    assert season.registrations.get(player__name="Sue").team is None
    assert imported(text, season) is None


def test_a_team_column_places_substitutes_and_borrowed_bowlers(season):
    assert "Team column" in proposed(sheet("Sue,99"), season).plan.faults[0].message
    imported(sheet("Sue,99,,,alley cats", "Ann,150"), season)
    assert Game.objects.get(player__name="Sue").side.team.name == "Alley Cats"


def test_week_numbers_and_moved_matches(season):
    Match.objects.filter(week__number=2).update(date=date(2026, 9, 8))
    assert "two matches" in proposed(sheet("Ann,99"), season).plan.faults[0].message
    imported("Week,Bowler,Score\n2,Ann,99", season)
    assert Game.objects.get(total=99).date == date(2026, 9, 15)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (sheet("Ann,99", day="2026-09-09"), "row 2: the season has no match on 2026-09-09"),
        (sheet("Ann,99", "Ann,98"), "row 3: Ann has a game 4, but that night's matches do not"),
        (
            "Date,Bowler,Game,Score\n2026-09-08,Ann,1,99\n2026-09-08,Ann,1,98",
            "row 3: Ann's game 1 is also in row 2",
        ),
        (sheet("Ann,99", "Ben,99", "Sue,99,,,1"), "row 4: Pin Pals has no place left for Sue in game 1"),
        ("Date,Bowler,Score,Scoring\n2026-09-08,Ann,99,no-tap-9", "row 2: this game is scored no-tap-9, but"),
    ],
)
def test_games_with_no_place(season, text, fault):
    [found] = proposed(text, season).plan.faults
    assert str(found).startswith(fault)


def test_a_closed_match_is_corrected_in_the_log(season):
    Match.objects.update(is_closed=True)
    imported(sheet("Ann,150"), season)
    change = Change.objects.get(action="import")
    assert "Ann, game 1: no score → 150" in change.summary


def test_an_archived_season_is_refused(season):
    proposal = proposed(NIGHT, season)
    Season.objects.update(is_archived=True)
    with pytest.raises(Refused, match="archived"):
        commit(proposal)


def test_a_ball_bowled_since_the_preview_is_not_overwritten(season):
    proposal = proposed(NIGHT, season)
    ensure_lineups(Match.objects.get(week__number=1))
    bowl_a_ball("Ben")
    with pytest.raises(Refused):
        commit(proposal)
    assert proposed(NIGHT, season).plan.undecided[0].stored == "(7)"


@pytest.mark.parametrize("is_closed", [False, True])
def test_undo_restores_exactly_what_was_there(season, is_closed):
    Match.objects.update(is_closed=is_closed)
    before = everything()
    undo_import(batch=imported(sheet("Sue,99,98,97", *OTHERS), season), actor=COMMAND_LINE)
    assert everything() == before
    assert season_result(season).last_week == 0


def test_undo_refuses_to_lose_a_later_ball(season):
    batch = imported(sheet("Ben,170"), season)
    bowl_a_ball("Ben")
    with pytest.raises(Refused, match="changed since"):
        undo_import(batch=batch, actor=COMMAND_LINE)


def test_a_seasons_export_refills_it():
    season = generated_season(teams=5, weeks=4, pin_level=1, substitutes=4)
    out = io.BytesIO()
    write_csv(season.games.all(), out)
    assert imported(out.getvalue(), season) is None
    bowled = season.games.filter(status="bowled").order_by("date", "player", "number")
    before = list(bowled.values_list("player", "side", "number", "total", "is_substitute"))
    season.games.all().delete()
    imported(out.getvalue(), season)
    assert (
        list(bowled.exclude(total=None).values_list("player", "side", "number", "total", "is_substitute"))
        == before
    )


@pytest.mark.django_db(transaction=True)
def test_two_imports_and_a_ball_at_once_all_get_their_turn():
    season = doubles_season(weeks=2)
    ensure_lineups(Match.objects.get(week__number=1))
    text = sheet("Ann,150,151,152", *OTHERS, day="2026-09-15")
    practice = "Date,Bowler,Score\n" + "2026-01-01,Zed,99\n" * 2000
    proposals = [proposed(text, season), proposed(text, season), proposed(practice), proposed(practice)]
    jobs = [*(partial(commit, proposal) for proposal in proposals), partial(bowl_a_ball, "Ben")]
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        batches = list(filter(None, pool.map(run, jobs)))
    assert sorted(batch.added for batch in batches) == [12, 2000]
    assert Game.objects.filter(rolls__pins=7).count() == 1


def test_balls_are_scored_by_the_seasons_variant():
    season = doubles_season(rules={"scoring": "no-tap-9"})
    imported("Date,Bowler,Score\n2026-09-08,Ann,300", season)
    assert imported("Date,Bowler,Frames\n2026-09-08,Ann," + "9 " * 12, season).changed == 1
    assert Game.objects.get(total=300).rolls.count() == 12


def test_a_guest_never_joins_a_season(season):
    guest = PlayerFactory(name="Sue", is_guest=True)
    imported(f"Date,Bowler,Score,Team,guest,bowler_id\n2026-09-08,Sue,99,1,yes,{guest.uid}", season)
    assert not Game.objects.get(total=99).player.is_guest


def test_a_score_is_not_moved_to_another_team(season):
    imported(sheet("Ann,99"), season)
    assert "has a score for Pin Pals" in proposed(sheet("Ann,99,,,2"), season).plan.faults[0].message
