import shutil

import pytest

from tests.server import Server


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
