import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date

import pytest
from filelock import FileLock

from leagues.exchange.season_file.writer import export_season
from leagues.management.chores import CHORES
from tests.mail import MailServer
from tests.scorer import Scorer
from tests.seasons import generated_season
from tests.server import Server, wait_until
from tests.site.pages import Page
from tests.stored import column, pins, sql


def start_together(stack, servers):
    for server in servers:
        stack.callback(server.stop)
        server.start(wait=False)
    for server in servers:
        server.wait_until_ready()


def twin_of(server):
    return Server(server.folder, env=server.env)


def check_one_ball_of_two_is_stored(first, second, pool):
    host = Scorer(first.url).start("Ada")
    scorers = [host, Scorer(second.url).open_link(host.scoring_link())]
    winners = []
    for _ in range(20):
        entries = [scorer.reload().entry(key) for scorer, key in zip(scorers, "34", strict=True)]
        statuses = list(pool.map(Scorer.send, scorers, entries))
        assert sorted(statuses) == [200, 409]
        winners.append(3 + statuses.index(200))
    assert pins(first) == winners
    assert column(first, "SELECT total FROM leagues_game") == [sum(winners)]


def check_a_form_sent_to_both_acts_once(first, second, pool):
    browsers = [Scorer(first.url), Scorer(second.url)]
    [before] = column(first, "SELECT count(*) FROM leagues_sheet")
    for _ in range(10):
        form = Page("/", browsers[0].request("/").text).forms[0].values | {"bowler_1": "Ada"}
        browsers[1].cookies = dict(browsers[0].cookies)
        replies = list(pool.map(Scorer.request, browsers, ["/", "/"], [form, form]))
        assert replies[0].headers["Location"] == replies[1].headers["Location"]
    assert column(first, "SELECT count(*) FROM leagues_sheet") == [before + 10]


def test_they_migrate_at_once_and_take_each_write_once(blank_site):
    first, second = blank_site, twin_of(blank_site)
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        start_together(stack, [first, second])
        check_one_ball_of_two_is_stored(first, second, pool)
        check_a_form_sent_to_both_acts_once(first, second, pool)
    assert "Traceback" not in first.log + second.log


def test_they_reach_the_nightly_hour_together_and_do_each_job_once(either_site, db):
    first, mail = either_site, MailServer()
    first.env["BOWLING_SMTP_URL"] = f"smtp://127.0.0.1:{mail.port}?from=league@example.org"
    season = generated_season(teams=2, size=2, weeks=1, first_night=date(2025, 9, 9))
    (first.folder / "season.json").write_text(export_season(season), encoding="utf-8")
    first.manage("import_season", "season.json")
    sql(
        first,
        "INSERT INTO leagues_recipient (league_id, email, secret, site_url, is_from_contacts) "
        "SELECT id, 'ada@example.org', 'a-secret', 'http://localhost', false FROM leagues_league",
    )
    servers = [first, twin_of(first)]
    with ExitStack() as stack:
        mail.start()
        stack.callback(mail.stop)
        start_together(stack, servers)
        finished = "SELECT job FROM leagues_nightlyrun WHERE finished_at IS NOT NULL"
        # Each prepares its own records, and copies to its own second folder.
        wait_until(lambda: len(column(first, finished)) == len(CHORES) - 2)
        wait_until(lambda: column(first, "SELECT status FROM leagues_delivery") == ["sent"])
    assert len(list(first.data_dir.glob("backups/nightly-*.zip"))) == 1
    assert column(first, "SELECT count(*) FROM leagues_report") == [1]
    assert [message["To"] for message in mail.messages] == ["ada@example.org"]
    assert "ERROR" not in first.log + servers[1].log


@pytest.mark.slow
def test_a_new_database_is_not_opened_while_another_process_is_setting_it_up(tmp_path, sqlite_tables):
    site = Server(tmp_path)
    site.data_dir.mkdir()
    with FileLock(site.data_dir / "upgrade.lock"):
        command = site.spawn("verify")
        wait_until((site.data_dir / "site.lock").exists)
        with pytest.raises(TimeoutError):
            wait_until((site.data_dir / "bowling.sqlite3").exists, seconds=1)
        shutil.copy(sqlite_tables / "bowling.sqlite3", site.data_dir)
    assert command.wait() == 0
