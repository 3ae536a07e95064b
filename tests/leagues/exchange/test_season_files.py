import json
from dataclasses import replace
from uuid import uuid4

import pytest
from django.db import connection, transaction
from hypothesis import assume, given, settings

from leagues.core.queries.facts import load_facts
from leagues.core.queries.games import read_records
from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.errors import Refused
from leagues.exchange.season_file.reader import read_season_file
from leagues.exchange.season_file.writer import export_season
from leagues.exchange.services.season_files import import_season
from leagues.exchange.standings_export import standings_data
from leagues.models import Change, Game, League, Player, Report, Season, Sheet
from leagues.rules.facts import TEAM_TOTALS
from leagues.rules.match.record import GameRecord
from leagues.rules.season.replay import replay
from tests.factories import LeagueFactory, PlayerFactory
from tests.leagues.exchange.season_samples import GAME, SIDE, read, sample, with_value
from tests.leagues.rules.random_seasons import random_file, seeds
from tests.seasons import generated_season
from tests.threads import at_once
from tests.writes import store_records

pytestmark = pytest.mark.django_db


def store(document, **options):
    return import_season(file=read(document), actor=COMMAND_LINE, **options)


def figures(result):
    return [standings_data(result, week) for week in result.weeks]


def document_with_every_optional_key():
    document = sample() | {
        "exported_by": "Bowling Scorekeeper",
        "league_settings": {
            "slug": "thu",
            "time_zone": "Europe/Oslo",
            "public": False,
            "report_hour": 6,
            "paper": "a4",
        },
        "archived": True,
        "report_message": "Fees are due.\nThank you.",
        "award_minimum_games": 12,
    }
    document["rules"] |= {"scoring": "no-tap-9"}
    for bowler in document["bowlers"]:
        bowler["uid"] = str(uuid4())
    document["bowlers"][3] |= {
        "carried_pins": 450,
        "carried_games": 3,
        "carried_points": 2.5,
        "division": "Senior",
        "needs_confirming": True,
    }
    document["teams"][0] |= {
        "carried_won": 3.5,
        "carried_lost": 2,
        "carried_unearned": 0.25,
        "carried_scratch_pins": 9,
        "carried_handicap_pins": 10,
        "carried_games_won": 1.5,
        **{f"carried_earlier_{name}": total for total, name in enumerate(TEAM_TOTALS, 1)},
    }
    document["weeks"][1] |= {"segment": 2, "position_round": True, "closed": True}
    document["weeks"][1]["matches"][0]["closed"] = False
    match = document["weeks"][0]["matches"][0]
    match |= {"date": "2027-03-20", "postponed": True, "closed": True}
    match["sides"] = [
        {
            "team": 1,
            "points_override": {"points": 1.5, "reason": "Protest upheld"},
            "handicap_overrides": [{"bowler": "raj", "handicap": -2, "reason": "Rerated"}],
            "lineup": [
                {
                    "bowler": "zoe",
                    "games": [
                        {"score": "9 S7/ F/", "first_frame": 4, "last_frame": 6},
                        {"score": "9 8", "unfinished": True, "leaves": [[10], [7, 10]]},
                    ],
                },
                {
                    "bowler": "raj",
                    "substitute": True,
                    "replaces": "kim",
                    "games": [
                        {"score": "9- " * 9 + "9-", "scoring": "standard"},
                        {"score": None, "bowler": "sub", "substitute": False, "replaces": None},
                    ],
                },
            ],
        },
        {
            "team": 2,
            "forfeit": True,
            "lineup_before_forfeit": [
                {"bowler": "kim", "games": [0, {"score": None, "bowler": None}]},
                {"games": ["vacant", None]},
            ],
        },
    ]
    return document


def test_export_gives_back_every_optional_key():
    document = document_with_every_optional_key()
    exported = json.loads(export_season(store(document)))
    assert exported.pop("rules").items() >= document.pop("rules").items()
    assert exported == document


@settings(max_examples=15)
@given(seeds)
def test_export_then_import_changes_nothing(seed):
    with transaction.atomic():
        file = random_file(seed)
        text = export_season(import_season(file=file, actor=COMMAND_LINE))
        again = import_season(file=read_season_file(text.encode()), actor=COMMAND_LINE, replace=True)
        assert export_season(again) == text
        assert season_result(again).rulebook.editions == file.facts.rulebook.editions
        assert [week.terms for week in season_result(again).facts.weeks] == [
            w.terms for w in file.facts.weeks
        ]
        assert figures(season_result(again)) == figures(replay(file.facts))
        transaction.set_rollback(True)


@settings(max_examples=15)
@given(seeds)
def test_a_corrected_season_equals_one_entered_right_the_first_time(seed):
    with transaction.atomic():
        file = random_file(seed)
        right = figures(replay(file.facts))
        slips = {}
        for side in (side for match in file.facts.weeks[0].matches for side in match.sides):
            for index, game in enumerate(side.games):
                if game.status == "bowled" and game.total and game.id not in file.rolls:
                    slips[side.team.number, game.position, game.number] = game.total
                    side.games[index] = game._replace(total=game.total // 10)
        assume(slips and file.facts.weeks[0].terms.in_averages)
        season = import_season(file=file, actor=COMMAND_LINE)
        assert figures(season_result(season)) != right
        week_1 = season.games.filter(side__match__week__number=1)
        corrections = {}
        for (team, position, number), total in slips.items():
            game = week_1.get(side__team__number=team, position=position, number=number)
            corrections[game] = GameRecord(game.player_id, total=total, is_substitute=game.is_substitute)
        store_records(corrections)
        assert figures(season_result(season)) == right
        transaction.set_rollback(True)


def test_a_season_is_not_overwritten_unless_asked():
    store(sample())
    with pytest.raises(Refused, match="--replace"):
        store(with_value(GAME, 299))
    assert not Game.objects.filter(total=299).exists()


def test_replacing_keeps_the_season_its_reports_and_its_people():
    season = store(sample())
    season_result(season)
    Report.objects.create(season=season, week=1, content={})
    zoe = Player.objects.get(name="Zoë Müller")
    again = store(with_value(GAME, 299, with_value(("bowlers", 3, "name"), "Someone Else")), replace=True)
    assert (again.pk, again.reports.count()) == (season.pk, 1)
    assert season_result(again).bowler(zoe.pk).high_game == 299
    assert (Player.objects.count(), Sheet.objects.count(), League.objects.count()) == (4, 2, 1)
    assert Change.objects.latest("pk").is_revertible


def test_seasons_of_one_name_share_a_league_but_never_bowlers():
    first, second = store(sample()), store(with_value(("slug",), "next"))
    assert first.league == second.league
    assert Player.objects.count() == 8


def test_a_uid_finds_the_same_person_even_after_a_merge():
    kept = PlayerFactory()
    merged = PlayerFactory(merged_into=kept)
    season = store(with_value(("bowlers", 0, "uid"), str(merged.uid)))
    assert season.registrations.get(code="zoe").player == kept


def test_replacing_can_correct_the_name_of_a_bowler_with_a_uid():
    document = json.loads(export_season(store(sample())))
    store(with_value(("bowlers", 1, "name"), "Rajesh Rao", document), replace=True)
    assert Player.objects.get(uid=document["bowlers"][1]["uid"]).name == "Rajesh Rao"


def test_a_failed_replacement_leaves_the_season_as_it_was():
    season = store(sample())
    before = export_season(season)
    kept = PlayerFactory()
    document = with_value(("bowlers", 0, "uid"), str(kept.uid))
    document["bowlers"][1]["uid"] = str(PlayerFactory(merged_into=kept).uid)
    with pytest.raises(Refused, match=r"bowlers\[1\].uid"):
        store(document, replace=True)
    assert export_season(season) == before


def test_another_league_with_the_same_slug_is_left_alone():
    LeagueFactory(slug="thu")
    file = read(with_value(("league_settings",), {"slug": "thu"}))
    seasons = [import_season(file=replace(file, slug=slug), actor=COMMAND_LINE) for slug in ("one", "two")]
    assert [season.league.slug for season in seasons] == ["thu-2", "thu-2"]


def test_a_private_season_does_not_join_a_public_league():
    LeagueFactory(name="Thursday Pairs")
    with pytest.raises(Refused, match="private"):
        store(with_value(("league_settings",), {"public": False}))
    assert not Season.objects.exists()


def test_stored_games_know_their_night_and_who_substituted():
    document = with_value(
        (*SIDE, "lineup", 0, "bowler"), "sub", with_value((*SIDE[:-2], "date"), "2027-03-09")
    )
    games = store(document).games
    assert {game.date.isoformat() for game in games.all()} == {"2027-03-09"}
    assert {game.player.name for game in games.filter(is_substitute=True)} == {"Sam Spare"}


@pytest.mark.parametrize("teams", [2, 9])
def test_the_queries_that_load_a_season_do_not_grow_with_it(teams, django_assert_num_queries):
    season = generated_season(teams=teams, weeks=teams, bowled=teams - 1, under_way=True)
    with django_assert_num_queries(12):
        load_facts(season)


@pytest.mark.django_db(transaction=True)
def test_an_export_is_of_one_moment_though_a_ball_is_undone_meanwhile():
    season = generated_season(teams=2, size=1, weeks=1, pin_level=1)
    before = export_season(season)
    game, record = next(iter(read_records(season.games.all()).items()))
    undone = {game: replace(record, total=None, rolls=record.rolls[:-1])}
    pending = [lambda: store_records(undone)]
    seen = []

    def undo_before_the_balls_are_read(execute, sql, *rest):
        if pending and "leagues_roll" in sql and any("leagues_registration" in each for each in seen):
            at_once(1, pending.pop())
        seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(undo_before_the_balls_are_read):
        during = export_season(season)
    assert during == before != export_season(season)
