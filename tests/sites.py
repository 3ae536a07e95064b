"""Real servers for tests, not yet started. Their tables are copied, as migrating takes seconds."""

import shutil

import pytest
from django.db import connection

from tests.copies import folder_for_the_run
from tests.postgres import HOW_TO_GET, Postgres, programs_dir
from tests.server import Server


@pytest.fixture(scope="session")
def postgres():
    if not programs_dir():
        pytest.skip(HOW_TO_GET)
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def sqlite_tables(tmp_path_factory):
    return folder_for_the_run(tmp_path_factory, "blank", lambda to: Server(to).manage("migrate")) / "data"


@pytest.fixture(scope="session")
def django_db_keepdb(request, django_db_keepdb, django_db_use_migrations, django_db_modify_db_settings):
    """Has pytest-django find the tests' own SQLite database already made."""
    if connection.vendor != "sqlite" or not django_db_use_migrations:
        return django_db_keepdb
    tables = request.getfixturevalue("sqlite_tables") / "bowling.sqlite3"
    shutil.copy(tables, connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session")
def postgresql_tables(postgres, tmp_path_factory):
    url = postgres.new_database()
    Server(tmp_path_factory.mktemp("blank"), database_url=url).manage("migrate")
    return url.rpartition("/")[2]


@pytest.fixture
def site(tmp_path, sqlite_tables):
    """One on SQLite."""
    server = Server(tmp_path / "site")
    shutil.copytree(sqlite_tables, server.data_dir)
    yield server
    server.stop()


@pytest.fixture
def postgresql_site(tmp_path, postgres, postgresql_tables):
    server = Server(tmp_path / "site", database_url=postgres.new_database(template=postgresql_tables))
    yield server
    server.stop()


@pytest.fixture(params=["site", "postgresql_site"], ids=["sqlite", "postgresql"])
def either_site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["sqlite", "postgresql"])
def blank_site(request, tmp_path):
    """One whose database has no tables."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return Server(tmp_path / "blank", database_url=url)
