"""run.py in a scratch project, whose manage.py prints what it is given. pip may not use the network."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from run import cure_for, lacks_a_wheel
from tests.server import ROOT


@pytest.mark.slow
def test_it_installs_once_hands_over_and_mends_itself(tmp_path):
    def run(*arguments):
        command = [sys.executable, project / "run.py", *arguments]
        env = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
        return subprocess.run(command, env=env, input="piped", capture_output=True, text=True)

    project = tmp_path / "project"
    project.mkdir()
    shutil.copy(ROOT / "run.py", project)
    (project / "manage.py").write_text("import sys; print(*sys.argv[1:], input()); sys.exit(3)")
    (project / "requirements.txt").write_text("pip  # Already there.\n")

    first = run("score_file", "-")
    assert (first.stdout, first.returncode) == ("score_file - piped\n", 3)
    assert "Installing" in first.stderr
    project = project.rename(tmp_path / "moved (é)")
    second = run("--lan")
    assert (second.stdout, second.stderr) == ("serve --lan piped\n", "")

    (project / "requirements.txt").write_text("pip<1\n")
    failed = run()
    assert (failed.stdout, failed.returncode) == ("", 1)
    assert "Check the network" in failed.stderr

    # As after an upgrade of Python, which looks for its packages under its new number.
    shutil.rmtree(next(project.glob(".venv/**/site-packages")))
    tarfile.open(tmp_path / "granian-9.0.tar.gz", "w:gz").close()
    (project / "requirements.txt").write_text("granian\n")
    no_wheel = run()
    assert "Creating .venv" in no_wheel.stderr
    assert "is not made for Python" in no_wheel.stderr
    assert not (project / ".venv").exists()


@pytest.mark.parametrize(
    ("complaint", "is_the_wheel"),
    [
        ("ERROR: No matching distribution found for granian<3,>=2.8.10", True),
        ("ERROR: ResolutionImpossible: for help visit", True),
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found for psutil<8", False),
        ("ERROR: No matching distribution found for Django<5.3", False),
    ],
)
def test_a_missing_wheel_is_told_from_a_missing_network(complaint, is_the_wheel):
    assert lacks_a_wheel(complaint) == is_the_wheel


@pytest.mark.parametrize(
    ("platform", "cure"),
    [("win-arm64", "x64"), ("win-amd64", "version before"), ("macosx-11.0-arm64", "macOS")],
)
def test_the_cure_suits_the_computer(platform, cure):
    assert cure in cure_for(platform)
