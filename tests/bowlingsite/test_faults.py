"""Real faults under a real server: a plain page, nothing lost, and recovery with no restart."""

import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.kills import survive_kills
from tests.scorer import Scorer
from tests.stored import connect, pins, sql


def rides_out(server, fault):
    scorer = Scorer(server.url).start("Ada")
    assert scorer.press("7") == 200
    entry = scorer.entry("2")
    with fault:
        reply = scorer.request(f"{scorer.path}sides/1/entries/", entry)
    assert reply.status == 503
    assert "cannot use its database just now" in reply.text
    assert scorer.send(entry) == 200
    assert pins(server) == [7, 2]
    assert scorer.request("/healthz").status == 200
    assert "Traceback" not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="Limiting another process's writes needs Linux.")
def test_a_disk_that_takes_no_writes(site):
    import resource

    @contextmanager
    def full_disk():
        pid = site.process.pid
        workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
        for worker in workers:
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (0, unlimited[1]))
        yield
        for worker in workers:
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, unlimited)

    rides_out(site.start(), full_disk())


def test_a_locked_database(either_site):
    @contextmanager
    def locked():
        with connect(server) as database:
            if "DATABASE_URL" in server.env:
                database.execute("BEGIN; LOCK leagues_roll")
            else:
                database.execute("BEGIN IMMEDIATE")
            yield

    server = either_site
    server.env["BOWLING_DATABASE_WAIT"] = "2"
    with server:
        rides_out(server, locked())


def test_postgresql_stopped_then_read_only(postgresql_site, postgres):
    @contextmanager
    def stopped():
        postgres.stop()
        try:
            assert Scorer(server.url).request("/healthz").status == 503
            refusal = server.manage("verify", check=False).stderr
            assert refusal.startswith("CommandError: The database or its disk cannot be used")
            yield
        finally:
            postgres.start()

    @contextmanager
    def read_only():
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        postgres.execute(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        yield
        postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")

    name = postgresql_site.env["DATABASE_URL"].rpartition("/")[2]
    with postgresql_site as server:
        rides_out(server, stopped())
        sql(server, "DELETE FROM leagues_roll")
        rides_out(server, read_only())
    assert postgres.password not in server.log


def test_kills_lose_nothing_acknowledged(site):
    writes, _ = survive_kills(site, kills=2)
    assert writes >= 2
