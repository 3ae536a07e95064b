"""Dumps and loads PostgreSQL databases with its own client programs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from bowlingsite.backups.archive import LEFT_OUT

_SETTING = re.compile(rb"SET (\w+) = ")


def can_dump() -> bool:
    """Whether pg_dump is sure to make a backup that this server can take back, and to do it no harm.

    A newer pg_dump writes what an older server may not know. Through PgBouncer, it would leave its own
    settings on connections that the site goes on to use.
    """
    if _is_pooled() or not all(map(shutil.which, ("pg_dump", "pg_restore", "psql"))):
        return False
    server = connection.connection.info.server_version // 10_000
    return all(f") {server}." in _run(name, "--version") for name in ("pg_dump", "pg_restore"))


def dump(copy: Path) -> None:
    _run("pg_dump", "--format=custom", f"--exclude-table-data={LEFT_OUT}", f"--file={copy}", *_address())


def check(copy: Path) -> None:
    _run("pg_restore", f"--file={os.devnull}", str(copy))


def load(copy: Path) -> None:
    script = copy.with_suffix(".sql")
    _run("pg_restore", "--clean", "--if-exists", "--no-owner", "--no-acl", f"--file={script}", str(copy))
    _drop_unknown_settings(script)
    # Tables added since the backup are not in it, and their foreign keys would block its own clean-up.
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.django_table_names()))
    drop = f"--command=DROP TABLE IF EXISTS {tables} CASCADE"
    all_or_nothing = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    _run("psql", *all_or_nothing, drop, f"--file={script}", "--command=RESET ALL", *_address())


def can_read_dumps() -> bool:
    return bool(shutil.which("pg_restore"))


def as_script(copy: Path) -> Path:
    """A dump as SQL, in a file beside it. This needs no server."""
    script = copy.with_suffix(".sql")
    _run("pg_restore", f"--file={script}", str(copy))
    return script


def has_other_users() -> bool:
    """Whether a site on any machine is using this database: `serve` always keeps a connection open.

    So does PgBouncer, with no site behind it. There, only a query under way counts.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND usename IS NOT NULL AND pid <> pg_backend_pid() AND NOT (%s AND state = 'idle')",
            [_is_pooled()],
        )
        return cursor.fetchone() is not None


def _is_pooled() -> bool:
    """A pooler makes up the process id that it gives a new connection."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return bool(cursor.fetchone()[0] != connection.connection.info.backend_pid)


def _drop_unknown_settings(script: Path) -> None:
    """Blank those at a script's head that a newer pg_restore wrote, such as 17's transaction_timeout."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    with script.open("r+b") as file:
        for line in iter(file.readline, b""):
            if line.startswith(b"COPY "):
                break
            if (setting := _SETTING.match(line)) and setting[1] not in known:
                file.seek(-len(line), os.SEEK_CUR)
                file.write(b"--" + line[2:])


def _address() -> list[str]:
    from psycopg.conninfo import make_conninfo  # Slow to import, and SQLite sites never need it.

    given = connection.settings_dict
    parts = {"dbname": given["NAME"], "user": given["USER"], "host": given["HOST"], "port": given["PORT"]}
    conninfo = make_conninfo(**{name: value for name, value in (parts | given["OPTIONS"]).items() if value})
    return ["--no-password", f"--dbname={conninfo}"]


def _run(name: str, *arguments: str) -> str:
    program = shutil.which(name)
    if not program:
        raise CommandError(
            f"This backup needs PostgreSQL's {name}, which is not on the PATH. "
            "Install its client programs (on Debian: apt install postgresql-client)."
        )
    # Any user of the machine can read a command line, so the password goes in the environment.
    password = connection.settings_dict["PASSWORD"]
    env = {**os.environ, "PGPASSWORD": password} if password else None
    done = subprocess.run(
        [program, *arguments],
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise CommandError(f"PostgreSQL's {name} failed: {done.stderr.strip()}")
    return done.stdout
