#!/usr/bin/env python3
"""Set the project up in .venv, then run it.

python run.py [--open] [--port N]   serve the site, and with --open show it in the browser
python run.py test [OPTIONS]        run the tests
python run.py COMMAND ...           run a manage.py command; "help" lists them
"""

# Old Pythons must be able to read this file, to be told that they are too old.
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)
DOWNLOADS = "https://www.python.org/downloads/"
# Building these takes compilers that few people have, and fails only after minutes.
COMPILED = ("granian", "pillow", "psutil", "pydantic-core", "pypdfium2")


def succeeds(*command: str) -> bool:
    """Run a set-up step, leaving standard input and output to the command that was asked for."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def venv_works() -> bool:
    """It stops working when its Python is removed or upgraded, or the folder goes to another computer."""
    try:
        tried = subprocess.run([str(PYTHON), "-c", "import pip"], input=b"", capture_output=True)
    except OSError:
        return False
    return tried.returncode == 0


def make_venv() -> None:
    if venv_works():
        return
    print("Creating .venv", file=sys.stderr, flush=True)
    made = False
    try:
        made = succeeds(sys.executable, "-m", "venv", "--clear", str(VENV))
    finally:
        if not made:
            shutil.rmtree(VENV, ignore_errors=True)
    if not made:
        sys.exit(
            f"Could not create .venv in {ROOT}. That must be a folder that you can write to. "
            "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        )


def lacks_a_wheel(complaint: str) -> bool:
    """pip ends in the same words when it cannot reach the index, but then it has said so first."""
    if re.search("Retrying|Could not fetch URL", complaint):
        return False
    missing = "No matching distribution found for ({})".format("|".join(COMPILED))
    # When what is lacking is a library's own library, pip calls it a conflict.
    return bool(re.search(f"{missing}|ResolutionImpossible", complaint))


def cure_for(platform: str) -> str:
    if platform in ("win-arm64", "win32"):
        return (
            f'Install the "Windows installer (64-bit)" from {DOWNLOADS}windows/ and start again. '
            "That is the x64 Python, which also runs on ARM computers with Windows 11."
        )
    cure = f"If this Python is very new, install the version before it from {DOWNLOADS} and start again."
    return cure + (" The libraries also need macOS 13 or newer." if platform.startswith("macosx") else "")


def install(name: str, requirements: "list[str]", *, is_needed: bool = True) -> None:
    record = VENV / f"{name}.installed"
    wanted = "\n".join(requirements)
    if record.exists() and record.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing the {name}. This takes a minute, once.", file=sys.stderr, flush=True)
    pip = (str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check")
    wheels = ("--prefer-binary", "--only-binary", ",".join(COMPILED))
    done = subprocess.run(
        [*pip, *wheels, *requirements], input=b"", stdout=sys.stderr, stderr=subprocess.PIPE
    )
    sys.stderr.buffer.write(done.stderr)
    if done.returncode and is_needed:
        if not lacks_a_wheel(done.stderr.decode(errors="replace")):
            sys.exit(
                f"Could not install the {name}; pip's reason is above. "
                "Check the network and try again. If it still fails, delete .venv first."
            )
        if not any(VENV.glob("*.installed")):
            shutil.rmtree(VENV, ignore_errors=True)  # Or the next start would keep to this Python.
        platform = sysconfig.get_platform()
        sys.exit(
            f"\nCould not install the {name}: one of them is not made for Python "
            f"{sysconfig.get_python_version()} on this kind of computer ({platform}).\n{cure_for(platform)}"
            + (f"\nDelete {VENV} first, as it keeps to the Python that made it." if VENV.exists() else "")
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
            "This needs Python {}.{} or newer, and this is Python {}.{}. Get it from {}".format(
                *OLDEST_PYTHON, *sys.version_info[:2], DOWNLOADS
            )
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
