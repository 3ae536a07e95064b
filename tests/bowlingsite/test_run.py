"""run.py in a scratch project, whose manage.py prints what it is given. pip may not use the network."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.server import ROOT


@pytest.mark.slow
def test_it_installs_once_and_hands_over(tmp_path):
    def run(*arguments):
        command = [sys.executable, tmp_path / "run.py", *arguments]
        env = os.environ | {"PIP_NO_INDEX": "1"}
        return subprocess.run(command, env=env, input="piped", capture_output=True, text=True)

    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "manage.py").write_text("import sys; print(*sys.argv[1:], input()); sys.exit(3)")
    (tmp_path / "requirements.txt").write_text("pip  # Already there.\n")

    first = run("score_file", "-")
    assert (first.stdout, first.returncode) == ("score_file - piped\n", 3)
    assert "Installing" in first.stderr
    second = run("--lan")
    assert (second.stdout, second.stderr) == ("serve --lan piped\n", "")

    (tmp_path / "requirements.txt").write_text("pip<1\n")
    failed = run()
    assert (failed.stdout, failed.returncode) == ("", 1)
    assert "Could not install the libraries" in failed.stderr
