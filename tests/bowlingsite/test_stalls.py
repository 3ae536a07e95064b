"""Under a real server, nothing that waits keeps anything else waiting. No test here measures a time."""

import os
import resource
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests import phones
from tests.scorer import Scorer
from tests.server import MANAGE, wait_until
from tests.stored import column, connect, pins, sql

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It finds the server's processes in /proc.")


def family_of(pid):
    children = [
        int(child)
        for path in Path(f"/proc/{pid}/task").glob("*/children")
        for child in path.read_text().split()
    ]
    return [pid, *(each for child in children for each in family_of(child))]


def with_a_league(server):
    """The demo's season, and a scorer for each of a few teams that have yet to bowl."""
    server.manage("demo")
    bowled = (
        "SELECT match_id FROM leagues_side JOIN leagues_game ON side_id = leagues_side.id AND season_id > 0"
    )
    unbowled = f"match_id NOT IN ({bowled})"
    sql(
        server,
        "INSERT INTO leagues_link (secret, kind, sheet_id, side_id) "
        f"SELECT 'side' || id, 'score', sheet_id, id FROM leagues_side WHERE number = 1 AND {unbowled} "
        "ORDER BY id LIMIT 8",
    )
    return [f"/link/{secret}/" for secret in column(server, "SELECT secret FROM leagues_link")]


def test_stalled_uploads_and_idle_connections_stop_nothing_not_even_ctrl_c(site):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))  # As in most shells.
    try:
        site.start()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    uploads = [phones.stalled_upload(site.port) for _ in range(200)]
    idle = [phones.begin(site.port) for _ in range(3000)]
    scorer = Scorer(site.url).start("Ada")
    assert scorer.press("7") == 200
    poll = phones.held_poll(site.port, scorer)
    assert Scorer(site.url).request("/healthz").status == 200
    assert not any(map(phones.has_reply, [*uploads, *idle, poll]))

    site.process.send_signal(signal.SIGINT)
    # Had they kept it running until it was killed, they would get no reply.
    assert phones.reply_to(poll).status == 204
    assert {phones.reply_to(upload).status for upload in uploads} == {408}
    assert site.process.wait(30) == 0
    assert pins(site) == [7]
    assert "ERROR" not in site.log
    for connection in idle:
        connection.close()


def test_while_a_season_is_locked_reads_go_on_and_its_balls_land_afterwards(either_site):
    server = either_site
    links, is_postgresql = with_a_league(server), "DATABASE_URL" in server.env
    with server:
        lanes = [Scorer(server.url).open_link(link) for link in links]
        casual, before = Scorer(server.url).start("Ada"), len(pins(server))
        opened = phones.reply_to(phones.request(server.port, lanes[0], links[0])).headers["location"]
        with connect(server) as database:
            database.execute("BEGIN" if is_postgresql else "BEGIN IMMEDIATE")
            database.execute("UPDATE leagues_competition SET currency = currency")
            entries = [(lane, lane.entry("7")) for lane in lanes]
            waiting = [
                phones.request(server.port, lane, f"{lane.path}sides/1/entries/", entry)
                for lane, entry in entries * 5
            ]
            # Opening a link is a GET, but it writes.
            opening = [phones.request(server.port, Scorer(server.url), link) for link in links * 2]
            for path in ("/healthz", "/seasons/demo/", "/board/", lanes[0].path, "/static/css/site.css"):
                assert lanes[0].request(path).status == 200
            # A pass is used only once, so a page that still has it in its address is a read.
            assert lanes[0].request(opened).status == 200
            if is_postgresql:
                assert casual.press("3") == 200
            assert not any(map(phones.has_reply, waiting))
            database.execute("ROLLBACK")
        assert {phones.reply_to(each).status for each in waiting} == {200}
        assert {phones.reply_to(each).status for each in opening} == {302}
    assert len(pins(server)) == before + len(lanes) + is_postgresql
    assert "Traceback" not in server.log


def test_held_polls_hear_of_balls_on_any_worker_and_of_a_commands_change(either_site):
    server = either_site
    link = with_a_league(server)[0]
    server.options = ["--workers", "2"]
    with server:
        scorer, stranger = Scorer(server.url).open_link(link), Scorer(server.url)
        stranger.path, stranger.sheet = scorer.path, scorer.sheet
        polls = [phones.held_poll(server.port, stranger) for _ in range(40)]
        assert scorer.press("7") == 200
        replies = [phones.reply_to(poll) for poll in polls]
        assert all(scorer.revision in reply.text and "data-head" not in reply.text for reply in replies)

        poll = phones.held_poll(server.port, scorer)
        rename = (
            "from leagues.models import Team; from leagues.core.services.outdating import touch_season; "
            "Team.objects.update(name='Renamed'); [touch_season(t.season_id) for t in Team.objects.all()]"
        )
        server.manage("shell", "-c", rename)
        assert "Renamed" in phones.reply_to(poll).text


def test_revoking_a_link_ends_its_held_polls_and_no_others(site):
    owner = Scorer(site.start().url).start("Ada")
    guest = Scorer(site.url).open_link(owner.scoring_link())
    [link] = column(site, "SELECT id FROM leagues_link WHERE kind = 'score'")
    polls = [phones.held_poll(site.port, each) for each in (owner, guest)]
    owner.request(f"{owner.path}share/", {"revoke": link})
    assert [phones.reply_to(poll).status for poll in polls] == [200, 404]


def test_postgresql_connections_are_bounded(postgresql_site):
    def visit(_):
        scorer = Scorer(server.url).start("Ada")
        poll = phones.held_poll(server.port, scorer)
        assert (scorer.press("7"), scorer.request("/healthz").status) == (200, 200)
        return phones.reply_to(poll).status

    with postgresql_site as server, ThreadPoolExecutor(40) as pool:
        assert set(pool.map(visit, range(80))) == {200}
        others = "datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL"
        assert column(server, f"SELECT count(*) FROM pg_stat_activity WHERE {others}")[0] <= 14 + 3


@linux_only
def test_it_outlives_its_terminal_only_under_nohup(site):
    site.program = ("nohup", *MANAGE)
    scorer = Scorer(site.start().url).start("Ada")
    family = family_of(site.process.pid)
    for pid in family:
        os.kill(pid, signal.SIGHUP)
    assert (scorer.press("7"), scorer.request("/").status) == (200, 200)
    assert family_of(site.process.pid) == family

    site.program = ("env", "--default-signal=HUP", *MANAGE)
    site.restart().process.send_signal(signal.SIGHUP)
    assert site.process.wait(30) == 0


@linux_only
def test_it_recovers_when_the_process_that_makes_pages_is_killed(site):
    def home_page():
        try:
            return Scorer(site.url).request("/").status == 200
        except OSError:
            return False

    site.start()
    wait_until(home_page)
    os.kill(family_of(site.process.pid)[-1], signal.SIGKILL)
    wait_until(home_page)
    family = family_of(site.process.pid)
    site.kill()
    wait_until(lambda: not any(_is_running(pid) for pid in family))


def _is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False
