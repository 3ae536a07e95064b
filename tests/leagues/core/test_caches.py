import pytest
from django.core.cache import caches

from leagues.core.queries import caches as module
from leagues.core.queries.caches import Cache, DiskCache
from leagues.standings.queries.honours import prepare_honours
from tests.caches import clear_caches, queries_of
from tests.reporting import bowl, bowled_season

pytestmark = [pytest.mark.django_db]


@pytest.fixture(autouse=True)
def empty_caches():
    clear_caches()


@pytest.mark.parametrize("kind", [Cache, DiskCache])
def test_a_value_lasts_until_its_revision_changes(kind):
    cache, made = kind(), iter(range(9))
    asked = [("x", 1), ("x", 1), ("y", 1), ("x", 2), ("x", 1), ("y", 1)]
    assert [cache.get(*each, made.__next__) for each in asked] == [0, 0, 1, 2, 3, 1]
    assert (cache.latest("x"), cache.latest("z")) == (3, None)


def test_the_name_read_longest_ago_makes_room_by_weight():
    cache = Cache(10, weight=len)
    for name in "abac":
        cache.get(name, 1, lambda name=name: name * 4)
    assert [cache.latest(name) for name in "abc"] == ["aaaa", None, "cccc"]


def test_a_value_on_disk_outlasts_a_restart_but_not_an_upgrade(monkeypatch):
    DiskCache().get("x", 1, lambda: "old")
    assert DiskCache().get("x", 1, lambda: "new") == "old"
    monkeypatch.setattr(module, "_PROGRAM", "a newer one")
    assert DiskCache().get("x", 1, lambda: "new") == "new"


def test_a_damaged_file_or_a_full_disk_only_costs_time(settings, monkeypatch):
    cache = DiskCache()
    cache.get("x", 1, lambda: "old")
    for path in (settings.DATA_DIR / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    monkeypatch.setattr(caches["default"], "_dir", "/dev/full/cache")
    assert cache.get("x", 1, lambda: "new") == "new"
    monkeypatch.undo()
    assert cache.get("x", 1, lambda: "newer") == "newer"


def reads_games(client, url):
    return any("leagues_game" in query for query in queries_of(lambda: client.get(url)))


def test_after_a_restart_past_seasons_records_need_no_replay(client):
    league = bowled_season(is_archived=True).league
    url = f"/leagues/{league.slug}/history/"
    clear_caches()
    assert reads_games(client, url)
    clear_caches()
    prepare_honours()
    clear_caches(on_disk=False)
    assert not reads_games(client, url)


def test_a_seasons_scores_are_written_once_for_each_change(client):
    season = bowled_season()
    url = f"/seasons/{season.slug}/downloads/scores.xlsx"
    assert [reads_games(client, url) for _ in range(2)] == [True, False]
    bowl(season, 2)
    assert reads_games(client, url)
