import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import pytest
from django.core.management import CommandError, call_command

from bowlingsite.network import is_listening
from tests.releases.visitor import Visitor
from tests.scorer import Scorer
from tests.server import wait_until

# On Linux this reaches a server that listens on every address, and not one that listens on 127.0.0.1.
AS_A_PHONE = "127.0.0.2"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's loopback network and /proc.")
# It notes where it was led. Other users of a Linux computer can read its arguments.
BROWSER = """
import re, sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

address = sys.argv[1]
if sys.platform == "linux" and "/link/" in address:
    address = "leaked"
elif address.startswith("file:"):
    page = Path(url2pathname(urlsplit(address).path))
    address = "leaked" if page.stat().st_mode & 0o077 else re.search('url=([^"]+)', page.read_text())[1]
print(address, file=Path(__file__).with_name("opened").open("a"))
"""


def test_it_leads_to_the_first_account_survives_a_kill_and_stops_cleanly(site):
    opened, browser = site.folder / "opened", site.folder / "browser.py"
    browser.write_text(BROWSER)
    opened.touch()
    site.env["BROWSER"], site.options = f'"{sys.executable}" "{browser}" %s', ["--open", "--workers", "2"]
    assert f"running at {site.url}/" in site.start().log
    assert urlopen(f"{site.url}/healthz").read() == b"ok\n"
    assert urlopen(f"{site.url}/static/css/site.css").status == 200
    key = (site.data_dir / "secret_key").read_text()
    [link] = wait_until(lambda: opened.read_text().split())
    assert link == re.search(r"http\S+/link/\S+", site.log)[0]

    second_copy = site.manage("serve", "--port", site.port, check=False)
    assert (second_copy.returncode, f"Port {site.port} is already in use" in second_copy.stderr) == (1, True)
    assert "already running" in site.manage("serve", "--port", site.port, "--open").stdout
    for each in (link, opened.read_text().split()[1]):
        assert 'type="password"' in Scorer(site.url).open_link(each).sheet
    Visitor(site.url).join(link.removeprefix(site.url), "ann")

    site.kill()
    assert site.start().log.count("/link/") == 1
    assert wait_until(lambda: opened.read_text().split()[2:]) == [f"{site.url}/"]

    # The administrator has forgotten their password.
    (asking := site.data_dir / "reset password").mkdir()
    site.manage("serve", "--port", site.port, "--open")
    assert "New password for" in Scorer(site.url).open_link(opened.read_text().split()[3]).sheet
    assert not asking.exists()
    assert (site.data_dir / "secret_key").read_text() == key
    site.stop()
    assert (site.process.returncode, is_listening(site.port)) == (0, False)
    assert site.log.endswith("Stopped.\n")
    assert "Traceback" not in site.log


def phones_can_connect(site):
    with socket.socket() as phone:
        return phone.connect_ex((AS_A_PHONE, site.port)) == 0


def once_it_answers(ask):
    def attempt():
        with suppress(OSError, HTTPException):
            return ask()

    return wait_until(attempt)


def workers_of(site):
    children = Path(f"/proc/{site.process.pid}/task/{site.process.pid}/children").read_text().split()
    return [int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def press_ctrl_c_as_on_windows(site):
    """There, the worker hears it first."""
    [worker] = workers_of(site)
    site.process.send_signal(signal.SIGSTOP)
    os.kill(worker, signal.SIGINT)
    wait_until(lambda: ") Z " in Path(f"/proc/{worker}/stat").read_text())
    site.process.send_signal(signal.SIGINT)
    site.process.send_signal(signal.SIGCONT)


@on_linux
def test_phones_are_let_in_and_shut_out_while_it_runs(site):
    site.start()
    admin = Visitor(site.url).join(re.search(r"/link/\S+", site.log)[0], "ann")
    scorer = Scorer(site.url).start("Ann")

    def choose(action, awaited):
        admin.open("/site/phones/", {"action": action})
        once_it_answers(lambda: awaited in admin.open("/site/phones/").text)

    assert not phones_can_connect(site)
    with socket.create_server((AS_A_PHONE, site.port)):
        choose("on", f"Port {site.port} is already in use")

    with ThreadPoolExecutor(1) as thread:
        letting_in, balls = thread.submit(choose, "on", "Phones are let in"), 0
        while balls < 18 and not letting_in.done():
            entry = scorer.entry("1")
            assert once_it_answers(lambda entry=entry: scorer.send(entry)) == 200
            balls += 1
            with suppress(TimeoutError):
                letting_in.result(0.3)
        letting_in.result()
    assert phones_can_connect(site)
    acknowledged = scorer.side("head")
    assert once_it_answers(scorer.reload).side("head") == acknowledged

    choose("off", "Only this computer can open the site")
    assert not phones_can_connect(site)
    press_ctrl_c_as_on_windows(site)
    assert (site.process.wait(30), site.log.endswith("Stopped.\n"), "Traceback" in site.log) == (
        0,
        True,
        False,
    )


@on_linux
def test_lan_lets_phones_in_and_workers_that_keep_dying_are_a_failure(site):
    site.options = ["--lan"]
    site.env["BOWLING_SITE_URL"] = "http://desk.local:8000"
    assert "On phones, open http://desk.local:8000/" in site.start().log
    assert ("▄" in site.log, phones_can_connect(site)) == (True, True)
    while site.process.poll() is None:
        with suppress(OSError):
            for worker in workers_of(site):
                os.kill(worker, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):
            site.process.wait(0.3)
    assert (site.process.returncode, "Stopped." in site.log) == (1, False)


def test_a_port_that_another_program_holds(site):
    with socket.create_server(("127.0.0.1", site.port)):
        site.env["BROWSER"] = "false"
        done = site.manage("serve", "--port", site.port, "--open", check=False)
    assert (done.returncode, done.stdout, "already in use" in done.stderr) == (1, "", True)


@pytest.mark.parametrize("option", ["--port", "--workers"])
def test_a_number_out_of_range(option, db):
    with pytest.raises(CommandError, match=f"{option} must be from 1 to"):
        call_command("serve", option, "70000")
