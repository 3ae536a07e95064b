"""Installs the last commit from its git URL with uv and with pipx, and uses each from another folder.

Run as `python -m tests.installed`. It downloads packages, so it is not part of the test suite.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

from tests.server import ROOT, Server

INSTALLERS = {"uv": ("uv", "tool", "install"), "pipx": ("pipx", "install", "--backend", "uv")}
TYPES = {
    "/": "text/html",
    "/healthz": "text/plain",
    "/admin/login/": "text/html",
    "/seasons/demo/": "text/html",
    "/static/admin/css/base.css": "text/css",
    "/static/css/site.css": "text/css",
    "/static/manifest.webmanifest": "application/manifest+json",
}


def install(installer, folder):
    """Returns the command. All that is installed stays in the folder."""
    places = {"UV_TOOL_DIR": "tools", "UV_TOOL_BIN_DIR": "bin", "PIPX_HOME": "tools", "PIPX_BIN_DIR": "bin"}
    places |= {"PIPX_MAN_DIR": "man", "PIPX_COMPLETION_DIR": "completions"}
    env = os.environ | {name: str(folder / place) for name, place in places.items()}
    # Like pip, use this Python and trust what the system trusts.
    env |= {"UV_PYTHON_DOWNLOADS": "never", "UV_SYSTEM_CERTS": "1"}
    command = [sys.executable, "-m", *installer, "--python", sys.executable, f"git+{ROOT.as_uri()}"]
    subprocess.run(command, check=True, cwd=folder, env=env)
    return shutil.which("bowlingsite", path=folder / "bin")


def fetch(url, content_type):
    with urlopen(url) as response:
        assert response.headers.get_content_type() == content_type, (url, response.headers["Content-Type"])
        return response.read()


def check_the_manual(url):
    """Every page in its contents is there, and so are their pictures."""
    contents = fetch(url, "text/html").decode()
    pictures = set()
    for link in set(re.findall(r'href="(/help/[^"#]+)', contents)):
        page = fetch(urljoin(url, link), "text/html").decode()
        pictures |= set(re.findall(r'<img[^>]* src="([^"]+\.png[^"]*)"', page))
    assert pictures
    for picture in pictures:
        assert fetch(urljoin(url, picture), "image/png").startswith(b"\x89PNG")


def check(command, folder, data_home):
    server = Server(folder, program=[command], env={"XDG_DATA_HOME": str(data_home)})
    server.env.pop("PYTHONPATH", None)
    del server.env["BOWLING_DATA_DIR"]
    server.data_dir = data_home / "bowlingsite"
    if sys.platform != "linux":  # There, its usual folder could be that of a real league.
        server.env["BOWLING_DATA_DIR"] = str(server.data_dir)
    (folder / "game.txt").write_text("Ada: X X X X X X X X X XXX\n")
    assert server.manage("score_file", "game.txt").stdout == "Player Ada scored 300\n"
    server.manage("demo")
    assert (server.data_dir / "bowling.sqlite3").exists()
    assert "all agree" in server.manage("verify").stdout
    with server:
        for path, content_type in TYPES.items():
            assert fetch(server.url + path, content_type), path
        check_the_manual(f"{server.url}/help/")
    assert "Traceback" not in server.log, server.log


def main(scratch):
    for name, installer in INSTALLERS.items():
        folder = scratch / name
        folder.mkdir()
        # The second finds the first one's data, so the demo is generated only once.
        check(install(installer, folder), folder, scratch / "home")
        print(f"Installed by {name} from the git URL: works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
