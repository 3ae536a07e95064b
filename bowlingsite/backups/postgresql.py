"""Dumps and loads PostgreSQL databases with its own client programs."""

import os
import shutil
import subprocess
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def dump(copy: Path) -> None:
    _run("pg_dump", "--format=custom", f"--file={copy}", *_address())


def check(copy: Path) -> None:
    _run("pg_restore", f"--file={os.devnull}", str(copy))


def load(copy: Path) -> None:
    script = copy.with_suffix(".sql")
    _run("pg_restore", "--clean", "--if-exists", "--no-owner", "--no-acl", f"--file={script}", str(copy))
    # Tables added since the backup are not in it, and their foreign keys would block its own clean-up.
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.django_table_names()))
    drop = f"--command=DROP TABLE IF EXISTS {tables} CASCADE"
    all_or_nothing = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    _run("psql", *all_or_nothing, drop, f"--file={script}", *_address())


def has_other_users() -> bool:
    """Whether a site on any machine is using this database: `serve` always keeps a connection open."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND usename IS NOT NULL AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None


def _address() -> list[str]:
    from psycopg.conninfo import make_conninfo  # Slow to import, and SQLite sites never need it.

    given = connection.settings_dict
    parts = {"dbname": given["NAME"], "user": given["USER"], "host": given["HOST"], "port": given["PORT"]}
    conninfo = make_conninfo(**{name: value for name, value in (parts | given["OPTIONS"]).items() if value})
    return ["--no-password", f"--dbname={conninfo}"]


def _run(name: str, *arguments: str) -> None:
    program = shutil.which(name)
    if not program:
        raise CommandError(
            f"On PostgreSQL, backups use its own {name}, which is not on the PATH. "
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
