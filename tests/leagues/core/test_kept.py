import pytest
from django.core.cache import cache, caches

from leagues.core.queries import kept as module
from leagues.core.queries.kept import kept
from leagues.standings.queries.honours import prepare_honours
from tests.caches import clear_caches, queries_of
from tests.reporting import bowl, bowled_season

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def test_a_result_lasts_until_the_season_or_the_program_changes(monkeypatch):
    season, made = bowled_season(), iter(range(9))
    assert [kept(season, "x", made.__next__) for _ in range(2)] == [0, 0]
    bowl(season, 2)
    season.refresh_from_db()
    assert kept(season, "x", made.__next__) == 1
    monkeypatch.setattr(module, "_PROGRAM", "a newer one")
    assert kept(season, "x", made.__next__) == 2


def test_a_damaged_file_or_a_full_disk_only_costs_time(settings, monkeypatch):
    season = bowled_season()
    kept(season, "x", lambda: "old")
    for path in (settings.DATA_DIR / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    monkeypatch.setattr(caches["disk"], "_dir", "/dev/full/cache")
    assert kept(season, "x", lambda: "new") == "new"
    monkeypatch.undo()
    assert kept(season, "x", lambda: "newer") == "newer"


def reads_games(client, url):
    return any("leagues_game" in query for query in queries_of(lambda: client.get(url)))


def test_after_a_restart_past_seasons_records_need_no_replay(client):
    league = bowled_season(is_archived=True).league
    url = f"/leagues/{league.slug}/history/"
    clear_caches()
    assert reads_games(client, url)
    clear_caches()
    prepare_honours()
    cache.clear()
    assert not reads_games(client, url)


def test_a_seasons_scores_are_written_once_for_each_change(client):
    season = bowled_season()
    url = f"/seasons/{season.slug}/downloads/scores.xlsx"
    assert [reads_games(client, url) for _ in range(2)] == [True, False]
    bowl(season, 2)
    assert reads_games(client, url)
