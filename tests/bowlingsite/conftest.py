import shutil

import pytest

from tests.postgres import HOW_TO_GET, Postgres, programs_dir
from tests.server import Server


@pytest.fixture(scope="session")
def postgres():
    if not programs_dir():
        pytest.skip(HOW_TO_GET)
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def migrated_data(tmp_path_factory):
    blank = Server(tmp_path_factory.mktemp("blank"))
    blank.manage("migrate")
    return blank.data_dir


@pytest.fixture
def site(tmp_path, migrated_data):
    """A server on SQLite, with its tables made, not yet started."""
    server = Server(tmp_path / "site")
    shutil.copytree(migrated_data, server.data_dir)
    yield server
    server.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def new_site(request, tmp_path):
    """Makes servers that are not yet started, each with a blank database of its own."""
    cluster = request.getfixturevalue("postgres") if request.param == "postgresql" else None
    return lambda name: Server(tmp_path / name, database_url=cluster and cluster.new_database())
