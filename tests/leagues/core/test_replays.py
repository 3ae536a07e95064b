from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from leagues.core.queries.facts import load_facts
from leagues.core.queries.replays import season_result
from leagues.core.queries.scopes import Scope
from leagues.core.services.actors import COMMAND_LINE
from leagues.core.services.kinds import Kind
from leagues.core.services.lineups import ensure_lineups
from leagues.core.services.outdating import touch_season
from leagues.core.services.scores import fill_game, finish_game
from leagues.core.services.writing import changing
from leagues.models import Game, HandicapOverride, Match
from leagues.rules.match.record import GameRecord
from leagues.standings.queries.live import live_standings
from scoring import BowlingGame
from tests.factories import doubles_season
from tests.seasons import generated_season
from tests.writes import store_records

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def season_with_lineups():
    season = doubles_season()
    ensure_lineups(Match.objects.get(week__season=season))
    return season


def type_totals(games, total):
    store_records({game: GameRecord(game.player_id, total=total) for game in games})


def bowl_without_touching(game, notation):
    record = GameRecord(game.player_id, rolls=BowlingGame.from_notation(notation).rolls)
    game.rolls.bulk_create(fill_game(game, record))


def test_an_unchanged_season_is_replayed_once(django_assert_num_queries):
    season = season_with_lineups()
    first = season_result(season)
    with django_assert_num_queries(1):
        assert season_result(season) is first


def test_a_write_shows_even_through_a_season_fetched_before_it():
    season = season_with_lineups()
    assert season_result(season).last_week == 0
    type_totals(season.games.all(), 150)
    assert [(line.team.name, line.won) for line in season_result(season).standings()] == [
        ("Pin Pals", 4),
        ("Alley Cats", 0),
    ]


def test_a_rolled_back_preview_leaves_the_real_result_cached():
    season = season_with_lineups()
    real = season_result(season)
    with transaction.atomic():
        type_totals(season.games.all(), 150)
        assert season_result(season).last_week == 1
        transaction.set_rollback(True)
    assert season_result(season) is real


def test_a_finished_game_is_all_that_the_next_reader_reads_and_scores():
    season = generated_season(teams=6, weeks=4, bowled=3)
    match = Match.objects.filter(week__season=season, week__number=4).first()
    ensure_lineups(match)
    before = season_result(season)
    type_totals(season.games.filter(side__match=match)[:1], 150)
    after = season_result(season)
    assert [pk for pk, each in after.matches.items() if each is not before.matches[pk]] == [match.pk]
    assert [pk for pk, each in after.matches.items() if each.facts is not before.matches[pk].facts] == [
        match.pk
    ]
    assert after.facts == load_facts(season)


def test_a_last_ball_that_was_rolled_back_is_in_no_later_replay():
    season = season_with_lineups()
    first, second = season.games.all()[:2]
    season_result(season)
    with transaction.atomic():
        with changing(
            Scope(season=season.pk), actor=COMMAND_LINE, action="ball", kind=Kind.KEY_PRESS
        ) as write:
            finish_game(write, first.pk, 300)
        assert season_result(season).facts == load_facts(season)
        transaction.set_rollback(True)
    with changing(Scope(season=season.pk), actor=COMMAND_LINE, action="ball", kind=Kind.KEY_PRESS) as write:
        finish_game(write, second.pk, 100)
    assert season_result(season).facts == load_facts(season)


def test_a_write_among_the_queries_is_not_half_seen():
    season = season_with_lineups()
    pending = [lambda: type_totals(list(season.games.all()), 150)]

    def write_once_the_games_are_read(execute, sql, *rest):
        if "leagues_handicapoverride" in sql and pending:
            pending.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(write_once_the_games_are_read):
        assert season_result(season).last_week == 1


def test_the_games_of_a_bowler_who_is_no_longer_registered_still_count():
    season = season_with_lineups()
    season.registrations.filter(player__name="Ann").delete()
    type_totals(season.games.all(), 150)
    assert {row.bowler.name: row.pins for row in season_result(season).bowlers()}["Ann"] == 450


def test_overrides_reach_the_replay():
    season = season_with_lineups()
    game = season.games.get(player__name="Ann", number=1)
    HandicapOverride.objects.create(side=game.side, player=game.player, handicap=7, reason="Rerated")
    touch_season(season.pk)
    (match,) = season_result(season).matches.values()
    assert match.side(game.side_id).games[0].scores[0].handicap == 7


def test_live_standings_follow_balls_that_the_cached_replay_has_not_seen():
    season = season_with_lineups()
    result = season_result(season)
    assert live_standings(result) is None
    for game in Game.objects.filter(number=1):
        bowl_without_touching(game, "X X 9-" if game.side.number == 2 else "1- 1- 1-")
    assert [(line.team.name, line.won) for line in live_standings(result).year] == [
        ("Alley Cats", 2),
        ("Pin Pals", 0),
    ]
    assert [line.won for line in result.standings()] == [0, 0]


@pytest.mark.django_db(transaction=True)
def test_readers_that_arrive_together_share_one_replay():
    season = season_with_lineups()

    def read(_):
        try:
            return season_result(season)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(read, range(6)))
    assert all(result is results[0] for result in results)
