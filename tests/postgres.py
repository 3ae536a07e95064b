"""A throwaway PostgreSQL server.

`python -m tests.postgres COMMAND...` runs a command with DATABASE_URL set to one.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.server import LOOPBACK, free_port

HOW_TO_GET = "Install PostgreSQL (apt install postgresql), or put its initdb on the PATH."


def programs_dir():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


class Postgres:
    def __init__(self):
        self.password = secrets.token_hex(8)
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="bowling-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(self.password)
        access = ("--username=bowling", "--pwfile=password", "--auth=scram-sha-256")
        self._run("initdb", "--pgdata=data", "--encoding=UTF8", "--no-locale", "--no-sync", *access)
        with (self.folder / "data" / "postgresql.conf").open("a") as conf:
            conf.write(f"port={self.port}\nlisten_addresses='{LOOPBACK}'\n")
            conf.write("unix_socket_directories=''\nfsync=off\n")
            # A test's rows are never committed, so a vacuum would have every table planned for as empty.
            conf.write("autovacuum=off\n")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait")

    def stop(self):
        self._run("pg_ctl", "stop", "--pgdata=data", "--mode=fast", "--wait")

    def url(self, name):
        return f"postgres://bowling:{self.password}@{LOOPBACK}:{self.port}/{name}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, template="template1"):
        name = f"site_{secrets.token_hex(4)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [programs_dir() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    if not programs_dir():
        sys.exit(HOW_TO_GET)
    with Postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.new_database()}))
