"""The manual's recipes for a server, run as written but for their names, ports and certificates."""

import http.client
import os
import ssl
import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.daemons import make_certificate, program, running
from tests.docs.manual import blocks
from tests.scorer import Scorer
from tests.server import MANAGE, ROOT, free_port, wait_until

pytestmark = pytest.mark.slow
MANUAL = ROOT / "docs/deployment.md"
CADDYFILE = ROOT / "deploy/Caddyfile"
VISITOR = "127.0.0.77"


def recipe(language, **replaced):
    [text] = blocks(MANUAL, language)
    for old, new in replaced.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def caddy(folder, port, site):
    # With its own certificate and no admin port, it talks to nobody but the site.
    text = recipe("caddyfile", **{"{$DOMAIN} {": "{$DOMAIN} {\n bind 127.0.0.1\n tls cert.pem key.pem"})
    (folder / "Caddyfile").write_text("{\n admin off\n auto_https off\n}\n" + text)
    home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    names = {"DOMAIN": f"localhost:{port}", "SITE": f"127.0.0.1:{site.port}"}
    return running(program("caddy"), "run", port=port, cwd=folder, env=os.environ | home | names)


def nginx(folder, port, site):
    keys = "/etc/letsencrypt/live/scores.example.org"
    changes = {f"{keys}/fullchain.pem": "cert.pem", f"{keys}/privkey.pem": "key.pem", "8000": site.port}
    changes |= {"listen 443": f"listen 127.0.0.1:{port}", "listen 80;": ""}
    temporary = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    top = "daemon off; master_process off; pid pid; events {}"
    (folder / "nginx.conf").write_text(f"{top} http {{ {temporary} {recipe('nginx', **changes)} }}")
    return running(program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr", port=port)


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_https_held_polls_and_visitors_addresses_through_a_proxy(site, tmp_path, proxy):
    def visitor(**headers):
        scorer = Scorer(url, headers={"Origin": url, "X-Forwarded-For": "203.0.113.9", **headers})
        context = ssl.create_default_context(cafile=tmp_path / "cert.pem")
        scorer.connection = http.client.HTTPSConnection(
            "localhost", port, source_address=(VISITOR, 0), context=context
        )
        return scorer

    make_certificate(tmp_path)
    port = free_port()
    url = f"https://localhost:{port}"
    site.env |= {"BOWLING_SITE_URL": url, "BOWLING_TRUSTED_PROXIES": "127.0.0.1", "BOWLING_LOG_REQUESTS": "1"}
    with (
        site,
        proxy(tmp_path, port, site),
        ThreadPoolExecutor() as pool,
    ):
        home = visitor().request("/")
        assert "Secure" in home.headers["Set-Cookie"]
        assert "max-age" in home.headers["Strict-Transport-Security"]
        scorer = visitor().start("Ada")
        watcher = visitor(Prefer="wait=20").open_link(scorer.scoring_link())
        poll = pool.submit(watcher.request, f"{watcher.path}live/?seen={watcher.revision}")
        with pytest.raises(TimeoutError):
            wait_until(poll.done, seconds=1)
        assert scorer.press("X") == 200
        assert "Score 10." in poll.result().text
        assert "too much to send" in scorer.request("/import/", {"file": "a" * (26 << 20)}).text
    assert f"{VISITOR} POST" in site.log
    assert "203.0.113.9" not in site.log


def test_systemd_accepts_the_unit(tmp_path):
    unit = recipe("ini", **{"/srv/bowling/.venv/bin/python": MANAGE[0]})
    (tmp_path / "bowling.service").write_text(unit)
    command = [program("systemd-analyze"), "verify", tmp_path / "bowling.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "bowling.service" in done.stderr) == (0, False), done.stderr


def test_the_manual_shows_the_caddyfile_that_compose_uses():
    assert recipe("caddyfile") == CADDYFILE.read_text("utf-8").expandtabs(4)


def test_the_image_gets_what_the_package_is_built_from_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    hatch = project["tool"]["hatch"]
    wheel = hatch["build"]["targets"]["wheel"]
    needed = {"pyproject.toml", project["project"]["readme"], *wheel["packages"], *wheel["force-include"]}
    needed |= set(hatch["metadata"]["hooks"]["requirements_txt"]["files"])
    rules = [line for line in (ROOT / ".dockerignore").read_text("utf-8").splitlines() if line[:1] != "#"]
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == needed
