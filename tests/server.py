"""The real server, run as a user runs it, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

from bowlingsite.network import LOOPBACK, is_listening

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline, pause = time.monotonic() + seconds, 0.02
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} seconds.")
        time.sleep(pause)
        pause = min(1.2 * pause, 0.2)  # Asking takes the processor from what is awaited.
    return result


class Server:
    """`with Server(folder) as server:` serves `server.url`, with its data and log under `folder`.

    It uses SQLite unless given a `database_url`, and none of the caller's own BOWLING_ variables.
    """

    def __init__(self, folder, *, database_url=None, env=None, options=(), port=None, program=MANAGE):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.port = port or free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.options, self.program = options, program
        self.process = None
        self._log_path = self.folder / f"server-{self.port}.log"
        # Without its bytecode cached, each command would take half as long again to start.
        own = ("BOWLING_", "DJANGO_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        self.env |= {"BOWLING_DATA_DIR": str(self.data_dir), "PYTHONUTF8": "1"}
        self.env |= ({"DATABASE_URL": database_url} if database_url else {}) | (env or {})

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        """All that it has printed, across restarts."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    def spawn(self, *arguments, output=subprocess.DEVNULL):
        """Start a management command on this server's data, without waiting for it."""
        command = [*self.program, *map(str, arguments)]
        return subprocess.Popen(
            command, env=self.env, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )

    def manage(self, *arguments, check=True):
        """Run a management command on this server's data, whether or not it is serving."""
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, input="", capture_output=True, encoding="utf-8"
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def start(self, *, wait=True):
        with self._log_path.open("ab") as log:
            self._log_start = len(self.log)
            self.process = self.spawn("serve", "--port", self.port, *self.options, output=log)
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self):
        try:
            wait_until(lambda: "Ctrl-C" in self.log[self._log_start :] or self.process.poll() is not None)
        except BaseException:
            self.process.kill()
            raise
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.process.kill()

    def kill(self):
        """End it with no warning, and wait until nothing holds its port."""
        self.process.kill()
        self.process.wait()
        wait_until(lambda: not is_listening(self.port))

    def restart(self):
        self.stop()
        return self.start()
