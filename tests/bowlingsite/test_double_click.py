"""The Mac's file under this system's sh, with stand-in Pythons that print what they are given."""

import shutil
import subprocess
import sys

import pytest

from tests.server import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="A Mac's own Pythons would be found")
MAC = "Start on Mac.command"
WORKS = '[ "$1" = -c ] || printf "%s|" "${0##*/}" "$@"'


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Zoë's bowling (1)"
    folder.mkdir()
    shutil.copy(ROOT / MAC, folder)
    (folder / "run.py").touch()
    return folder


def double_click(folder, pythons):
    # Those that fail hide this system's own.
    for name, script in ({f"python3.{minor}": "exit 1" for minor in range(11, 31)} | pythons).items():
        (folder.parent / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder.parent / name).chmod(0o755)
    env = {"PATH": f"{folder.parent}:/usr/bin:/bin"}
    return subprocess.run([folder / MAC], env=env, cwd="/", input="\n", capture_output=True, text=True)


def test_it_starts_the_oldest_python_that_will_do(folder):
    done = double_click(folder, dict.fromkeys(["python3", "python3.10", "python3.13", "python3.15"], WORKS))
    assert (done.stdout, done.returncode) == (f"python3.13|{folder / 'run.py'}|--open|", 0)


@pytest.mark.parametrize(
    ("pythons", "said"),
    [
        ({"python3": WORKS, "python3.9": WORKS}, "https://www.python.org/downloads/"),
        ({"python3.12": '[ "$1" = -c ]'}, "The reason is above"),
    ],
)
def test_a_failure_is_explained_and_waits_to_be_read(folder, pythons, said):
    done = double_click(folder, pythons)
    assert said in done.stdout
    assert done.stdout.endswith("Press Return to close this window.\n")


def test_it_says_when_it_has_been_taken_from_its_folder(folder):
    (folder / "run.py").unlink()
    assert "Put it back" in double_click(folder, {"python3.12": WORKS}).stdout


def test_the_windows_file_is_as_cmd_needs_it():
    lines = (ROOT / "Start on Windows.bat").read_bytes().splitlines(keepends=True)
    assert all(line.isascii() and line.endswith(b"\r\n") for line in lines)
