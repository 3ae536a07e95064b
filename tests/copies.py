"""Work that many tests need, done once and then copied."""

import copy
import os
from functools import wraps

from django.db import connection, transaction
from filelock import FileLock

from tests.caches import clear_cached_figures


def built_once(build):
    """For a fixture that only adds rows, and that needs no other than `db` and `secretary`.

    Later tests get the same rows, written straight into SQLite, and a copy of its value.
    """
    kept = {}

    @wraps(build)
    def fixture(**fixtures):
        if connection.vendor != "sqlite":
            return build(**fixtures)
        last_ids = tuple(_run("SELECT name, seq FROM sqlite_sequence ORDER BY name"))
        if last_ids in kept:
            with transaction.atomic():
                for statement in kept[last_ids][0]:
                    _run(statement)
        else:
            before = set(_inserts())
            value, after = build(**fixtures), _inserts()
            assert before <= set(after), "It changed a row that it had not made."
            kept[last_ids] = [each for each in after if each not in before], value
        clear_cached_figures()  # Another test had these revisions too.
        return copy.deepcopy(kept[last_ids][1])

    return fixture


def _run(statement):
    with connection.cursor() as cursor:
        return cursor.execute(statement).fetchall()


def _inserts():
    """A statement for each row in the database."""
    statements = []
    for table in connection.introspection.table_names():
        columns = (f'quote("{name}")' for _, name, *_ in _run(f"PRAGMA table_info({table})"))
        rows = _run(f"SELECT {', '.join(columns)} FROM {table}")
        statements += [f"INSERT INTO {table} VALUES ({', '.join(row)})" for row in rows]
    return statements


def folder_for_the_run(tmp_path_factory, name, fill):
    """A folder that the first of a run's processes to ask has filled. The others wait for it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            fill(draft := tmp_path_factory.mktemp(name))
            draft.rename(folder)
    return folder
