from contextlib import ExitStack

import pytest

from tests.bowlingsite.test_two_servers import start_together, twin_of
from tests.daemons import program, running
from tests.scorer import Scorer
from tests.server import Server, free_port
from tests.stored import column, connect, pins

SETTINGS = """
[databases]
* = host=127.0.0.1 port={postgres.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users-{port}
pool_mode = transaction
; The smallest that the manual allows. A server that migrates needs both, so one that waits must hold neither.
default_pool_size = 2
query_wait_timeout = 20
; Each statement gets another connection, as on a busy night.
min_pool_size = 2
server_round_robin = 1
"""


@pytest.fixture
def pooled(postgres, tmp_path):
    port = free_port()
    (postgres.folder / f"users-{port}").write_text(f'"bowling" "{postgres.password}"')
    (postgres.folder / f"{port}.ini").write_text(SETTINGS.format(postgres=postgres, port=port))
    with running(
        program("pgbouncer"), "-q", f"{port}.ini", port=port, cwd=postgres.folder, user=postgres.user
    ):
        url = postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        yield Server(tmp_path / "site", database_url=url, env={"BOWLING_DATABASE_WAIT": "2"})


def test_a_sites_whole_life_behind_pgbouncer(pooled, tmp_path):
    with ExitStack() as stack:
        start_together(stack, [pooled, twin_of(pooled)])
        assert column(pooled, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == [0]
        pooled.manage("demo")
        scorer = Scorer(pooled.url).start("Ada")
        entry = scorer.entry("7")
        with connect(pooled) as database:
            database.execute("BEGIN; LOCK leagues_roll")
            assert scorer.send(entry) == 503
            database.execute("ROLLBACK")
        assert scorer.send(entry) == 200
        assert "row by row" in pooled.manage("backup", "--out", tmp_path / "a.zip").stdout
        scorer.close()  # On a slow machine, the server has dropped the idle connection by now.
        for path in (
            "/seasons/demo/",
            "/seasons/demo/downloads/scores.csv",
            "/seasons/demo/downloads/season.json",
        ):
            assert scorer.request(path).status == 200
        stored = pins(pooled)
        assert scorer.press("2") == 200
    pooled.manage("restore", tmp_path / "a.zip", "--replace")
    assert pins(pooled) == stored
    assert "Traceback" not in pooled.log
