#!/usr/bin/env python3
"""Set the project up in .venv, then run it.

python run.py [--port N] [--lan]    serve the site
python run.py test [OPTIONS]        run the tests
python run.py COMMAND ...           run a manage.py command; "help" lists them
"""

# Old Pythons must be able to read this file, to be told that they are too old.
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)


def succeeds(*command: str) -> bool:
    """Run a set-up step, leaving standard input and output to the command that was asked for."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def make_venv() -> None:
    if PYTHON.exists():
        return
    print("Creating .venv", file=sys.stderr, flush=True)
    made = False
    try:
        made = succeeds(sys.executable, "-m", "venv", "--clear", str(VENV))
    finally:
        if not made:
            shutil.rmtree(VENV, ignore_errors=True)
    if not made:
        sys.exit("Could not create .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")


def install(name: str, requirements: "list[str]", *, is_needed: bool = True) -> None:
    record = VENV / f"{name}.installed"
    wanted = "\n".join(requirements)
    if record.exists() and record.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing the {name}. This takes a minute, once.", file=sys.stderr, flush=True)
    pip = (str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check")
    if not succeeds(*pip, *requirements) and is_needed:
        sys.exit(
            f"Could not install the {name}; pip's reason is above. "
            "Check the network and try again. If it still fails, delete .venv first."
        )
    record.write_text(wanted, encoding="utf-8")


def libraries() -> "list[str]":
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return list(filter(None, (line.partition("#")[0].strip() for line in lines)))


def tools() -> "list[str]":
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["optional-dependencies"]["dev"])


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if WINDOWS:
        # Windows has no true exec. Ctrl-C reaches the child too, so wait for it to finish.
        child = subprocess.Popen(command)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(child.wait())
    os.execv(command[0], command)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "This needs Python {}.{} or newer, and this is Python {}.{}. "
            "Get it from https://www.python.org/downloads/".format(*OLDEST_PYTHON, *sys.version_info[:2])
        )
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return
    make_venv()
    install("libraries", libraries())
    if arguments[:1] == ["test"] or os.environ.get("DATABASE_URL"):
        # Some platforms have no such wheel. There, psycopg uses the system's libpq.
        binary = [each.replace("psycopg", "psycopg[binary]") for each in libraries() if "psycopg" in each]
        install("driver", binary, is_needed=False)
    if arguments[:1] == ["test"]:
        install("tools", tools())
        os.chdir(ROOT)
        hand_over("-m", "pytest", *arguments[1:])
    elif not arguments or arguments[0].startswith("-"):
        hand_over(str(ROOT / "manage.py"), "serve", *arguments)
    else:
        hand_over(str(ROOT / "manage.py"), *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
