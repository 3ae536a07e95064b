import re
import signal
import socket
from urllib.request import urlopen

import pytest
from django.core.management import CommandError, call_command

from bowlingsite.network import is_listening
from tests.scorer import Scorer


def test_it_serves_survives_a_kill_and_stops_cleanly(site):
    site.options = ["--workers", "2"]
    with site as server:
        assert f"running at {server.url}/" in server.log
        assert urlopen(f"{server.url}/healthz").read() == b"ok\n"
        assert urlopen(f"{server.url}/static/css/site.css").status == 200
        key = (server.data_dir / "secret_key").read_text()

        second_copy = server.manage("serve", "--port", server.port, check=False)
        assert second_copy.returncode == 1
        assert f"Port {server.port} is already in use" in second_copy.stderr

        server.kill()
        server.start()
        assert (server.data_dir / "secret_key").read_text() == key
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert not is_listening(server.port)
        assert server.log.endswith("Stopped.\n")
        assert "Traceback" not in server.log


def test_the_first_run_link_is_printed_until_there_is_an_account(site):
    site.start()
    assert 'type="password"' in Scorer(site.url).open_link(re.search(r"http\S+/link/\S+", site.log)[0]).sheet
    site.manage("createsuperuser", "--noinput", "--username", "ann", "--email", "ann@example.org")
    assert site.restart().log.count("/link/") == 1
    site.stop()
    assert site.process.returncode == 0


def test_lan_prints_the_address_for_phones_and_its_code(site):
    site.options = ["--lan"]
    site.env["BOWLING_SITE_URL"] = "http://desk.local:8000"
    assert "On phones, open http://desk.local:8000/" in site.start().log
    assert "▄" in site.log


def test_a_port_that_another_program_holds(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert "already in use" in site.manage("serve", "--port", site.port, check=False).stderr


@pytest.mark.parametrize("option", ["--port", "--workers"])
def test_a_number_out_of_range(option, db):
    with pytest.raises(CommandError, match=f"{option} must be from 1 to"):
        call_command("serve", option, "70000")
