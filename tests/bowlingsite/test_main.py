import os
import subprocess
import sys

from tests.server import ROOT


def test_a_name_that_the_output_cannot_hold_does_not_stop_a_command():
    """Windows gives this encoding to output that goes to a file or another program."""
    command = [sys.executable, ROOT / "manage.py", "shell", "-v0", "-c", "print('Zoë Ж')"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert done.stdout.decode("cp1252").strip() == r"Zoë \u0416", done.stderr
