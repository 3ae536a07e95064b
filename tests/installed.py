"""Installs the last commit from its git URL, then this folder's wheel, and uses each from another folder.

Run as `python -m tests.installed`. It downloads packages, so it is not part of the test suite.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from tests.server import ROOT, Server

PAGES = (
    "/",
    "/healthz",
    "/seasons/demo/",
    "/admin/login/",
    "/static/css/site.css",
    "/static/admin/css/base.css",
)


def run(*command):
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def check(command, folder):
    server = Server(folder, program=[str(command)], env={"XDG_DATA_HOME": str(folder / "home")})
    server.env.pop("PYTHONPATH", None)
    if sys.platform == "linux":
        del server.env["BOWLING_DATA_DIR"]
        server.data_dir = folder / "home" / "bowlingsite"
    (folder / "game.txt").write_text("Ada: X X X X X X X X X XXX\n")
    assert server.manage("score_file", "game.txt").stdout == "Player Ada scored 300\n"
    server.manage("demo")
    assert (server.data_dir / "bowling.sqlite3").exists()
    assert "all agree" in server.manage("verify").stdout
    with server:
        for path in PAGES:
            assert urlopen(server.url + path).read(), path
    assert "Traceback" not in server.log, server.log


def main(folder):
    run(sys.executable, "-m", "venv", folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = (programs / "pip", "--quiet", "--disable-pip-version-check")
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    sources = {"git URL": f"git+{ROOT.as_uri()}", "wheel": next((folder / "dist").glob("*.whl"))}
    for name, source in sources.items():
        run(*pip, "install", "--no-compile", source)
        check(programs / "bowlingsite", folder / name)
        run(*pip, "uninstall", "--yes", "bowlingsite")
        print(f"Installed from the {name}: works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
